//! Chapters, and the figures that they are made of.

use crate::Html;
use askama::Template;

#[derive(Template)]
#[template(path = "chapter.html")]
pub struct Chapter {
    /// What links to it name, or nothing.
    pub id: String,
    pub title: String,
    introduction: String,
    figures: Vec<Figure>,
}

impl Chapter {
    pub fn new(id: &str, title: &str, introduction: impl Into<String>, figures: Vec<Figure>) -> Chapter {
        Chapter { id: id.into(), title: title.into(), introduction: introduction.into(), figures }
    }
}

/// A card, half as wide as the page unless it is told otherwise.
#[derive(Template)]
#[template(path = "figure.html")]
pub struct Figure {
    title: String,
    caption: String,
    body: Html,
    layout: Layout,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Half,
    Wide,
    /// Wide, and closed until it is asked for.
    Folded,
}

impl Figure {
    pub fn new(title: impl Into<String>, caption: impl Into<String>, body: impl Into<Html>) -> Figure {
        Figure { title: title.into(), caption: caption.into(), body: body.into(), layout: Layout::Half }
    }

    pub fn wide(self) -> Figure {
        Figure { layout: Layout::Wide, ..self }
    }

    pub fn folded(self) -> Figure {
        Figure { layout: Layout::Folded, ..self }
    }
}

/// The text of a file.
#[derive(Template)]
#[template(source = r#"<pre class="table" tabindex="0">{{ self.0 }}</pre>"#, ext = "html")]
pub struct Listing<'a>(pub &'a str);

/// Something to think about, with its answer folded away beneath.
#[derive(Template)]
#[template(
    source = r#"<div>{{ question }}</div>{% if let Some(board) = board %}{{ board|safe }}{% endif %}<details class="answer"><summary>Show the answer</summary><p>{{ words }}</p>{{ answer }}</details>"#,
    ext = "html"
)]
pub struct Riddle {
    pub question: Html,
    /// A board to try it on, which takes the question's place.
    pub board: Option<View>,
    pub words: String,
    pub answer: Html,
}

/// A place that the page's script draws in: the name of a view, and which of its kind.
#[derive(Template)]
#[template(source = r#"<div data-view="{{ self.0 }}" data-index="{{ self.1 }}"></div>"#, ext = "html")]
pub struct View(pub &'static str, pub usize);

/// Small boards side by side.
#[derive(Template)]
#[template(path = "gallery.html")]
pub struct Gallery(pub Vec<Exhibit>);

/// A board with words beneath.
pub struct Exhibit {
    pub view: View,
    pub heading: String,
    pub text: String,
}
