//! The shell of every page: one HTML file, with its style, script and data inside it.

use crate::Script;
use askama::Template;

/// The colours, type and layout of every page, and its charts.
pub const STYLE: &str =
    concat!(include_str!("../web/page.css"), include_str!("../web/players.css"), include_str!("../web/charts.css"));

/// A page follows its reader's system, unless it is shown in one of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Light,
    Dark,
}

impl Theme {
    /// A stored page in this theme. A page cannot be told its theme, as it may run no script, so the question that its
    /// style asks of the system is answered for it. The style comes before any text of the user's.
    pub fn apply(self, page: &str) -> String {
        let Some((style, rest)) = page.split_once("</style>") else { return page.to_owned() };
        let (name, answer) = match self {
            Theme::Light => ("light", "(max-width: 0)"),
            Theme::Dark => ("dark", "(min-width: 0)"),
        };
        let style = style.replace("(prefers-color-scheme: dark)", answer);
        format!("{style}:root {{ color-scheme: {name}; }}\n</style>{rest}")
    }
}

/// Markup. Only a template makes it, so any text in it has been escaped.
#[derive(Clone, Default)]
pub struct Html(String);

impl<T: Template> From<T> for Html {
    fn from(template: T) -> Html {
        Html(template.to_string())
    }
}

impl std::fmt::Display for Html {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl askama::filters::HtmlSafe for Html {}

/// It displays as the whole file.
#[derive(Default, Template)]
#[template(path = "page.html")]
pub struct Page {
    pub title: String,
    /// It ends the title, and tells a page that may be replaced from one that Boardwright did not write.
    pub product: &'static str,
    /// The id and the name of each part that the bar at the top leads to.
    pub contents: Vec<(String, String)>,
    /// A headline and a sentence above everything else.
    pub warning: Option<[&'static str; 2]>,
    pub style: String,
    pub body: Html,
    /// A page without one may run none.
    pub script: Option<Script>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Chapter, Figure, Table};

    const NAME: &str = "</script><b>";

    #[test]
    fn a_name_stays_text_wherever_it_stands() {
        let figure = Figure::new(NAME, NAME, Table::new([NAME], [vec![Cell::new(NAME).noting(NAME)]]));
        let page = Page {
            title: NAME.into(),
            contents: vec![(NAME.into(), NAME.into())],
            body: Chapter::new(NAME, NAME, NAME, vec![figure]).into(),
            script: Some(Script::new(&[], &NAME)),
            ..Page::default()
        };
        let text = page.to_string();
        assert!(!text.contains("<b>") && text.contains("script-src"));
        assert_eq!(text.matches("</script>").count(), 2);
    }

    #[test]
    fn a_page_without_a_script_allows_none() {
        assert!(!Page::default().to_string().contains("script"));
    }
}
