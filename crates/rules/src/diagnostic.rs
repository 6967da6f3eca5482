//! Errors and warnings that point into a file.

use crate::{Example, Source};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::fmt;

/// No more than this many errors, and as many warnings, are reported at once.
const MAX_REPORTED: usize = 20;
/// Reading stops after this many faults, since the rest would not be shown.
pub(crate) const MAX_FAULTS: usize = 5 * MAX_REPORTED;
/// The most characters of a line shown on each side of a fault's start.
const CONTEXT: usize = 200;

/// Why a game could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file could not be found or read, or an option was wrong.
    #[error("{0}")]
    Unavailable(String),
    /// The rules have faults. Each displays with its source line.
    #[error("{}", .0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))]
    Invalid(Vec<Diagnostic>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// A fault at a place in a file. It displays with the line and a caret.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub hint: Option<String>,
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// How many characters of the line the caret is under.
    pub length: usize,
    rendered: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

/// A range of bytes in one of the files being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn through(self, last: Span) -> Span {
        Span { end: last.end.max(self.start), ..self }
    }

    pub fn fault(self, message: impl Into<String>) -> Fault {
        Fault { span: self, message: message.into(), hint: None, is_inherited: false }
    }
}

/// A diagnostic before it is rendered. An empty message marks a consequence of a fault already reported.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fault {
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
    /// It arose in a bundled game, and stands at the line of the variant that caused it. One line may cause several.
    pub is_inherited: bool,
}

pub(crate) type Fallible<T> = Result<T, Fault>;

impl Fault {
    pub fn hint(self, hint: impl Into<String>) -> Fault {
        Fault { hint: Some(hint.into()), ..self }
    }

    /// Offers the known name that is nearest to a misspelled one, if any is near.
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Fault {
        match nearest(typed, known) {
            Some(name) => self.hint(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    fn render(self, severity: Severity, files: &[Source]) -> Diagnostic {
        let Source { name, text, .. } = &files[self.span.file];
        let start = self.span.start.min(text.trim_end().len());
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let line = 1 + text[..line_start].matches('\n').count();
        let column = 1 + text[line_start..start].chars().count();

        let shown_start = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(line_start);
        let shown_end = text.floor_char_boundary(start + CONTEXT).min(line_end);
        let caret = start - shown_start..self.span.end.clamp(start, shown_end) - shown_start;
        let length = text[start..].char_indices().take_while(|&(at, _)| at < caret.len()).count();
        let snippet = Snippet::source(&text[shown_start..shown_end]).line_start(line).path(name.as_str());
        let level = if severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let report = level
            .primary_title(self.message.as_str())
            .element(snippet.annotation(AnnotationKind::Primary.span(caret)))
            .elements(self.hint.as_deref().map(|hint| Level::HELP.message(hint)));
        let rendered = Renderer::plain().render(&[report]);
        let Fault { message, hint, .. } = self;
        Diagnostic { severity, message, hint, file: name.clone(), line, column, length, rendered }
    }
}

impl Example {
    /// The error of its not being true.
    pub fn failure(&self, message: String, hint: Option<String>) -> Diagnostic {
        let start = self.at.line - 1;
        let source = Source::from_text(&self.at.file, &("\n".repeat(start) + &self.text));
        let span = Span { file: 0, start, end: start + self.text.len() };
        Fault { hint, ..span.fault(message) }.render(Severity::Error, &[source])
    }
}

/// Renders faults in file order, one for each place.
pub(crate) fn render(mut faults: Vec<Fault>, severity: Severity, files: &[Source]) -> Vec<Diagnostic> {
    faults.retain(|fault| !fault.message.is_empty());
    faults.sort();
    faults.dedup_by(|later, earlier| later.span == earlier.span && !later.is_inherited);
    faults.into_iter().take(MAX_REPORTED).map(|fault| fault.render(severity, files)).collect()
}

/// The known name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = (typed.chars().count() / 3).clamp(1, 3);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= tolerance && name.len() < 100)
        .map(|name| (strsim::osa_distance(&typed.to_lowercase(), name), name))
        .filter(|&(distance, name)| distance <= tolerance && distance < name.len())
        .min()
        .map(|(_, name)| name)
}
