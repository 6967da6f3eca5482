//! Words, numbers, quoted texts and punctuation.

use crate::diagnostic::Span;
use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[\s\u{feff}\u{200b}\x1a]+")]
#[logos(skip(r"(#|//)[^\n]*", allow_greedy = true))]
pub(crate) enum Class {
    #[regex(r"[\p{L}_][\p{L}\p{M}0-9_]*(-\p{L}[\p{L}\p{M}0-9_]*)*")]
    Word,
    #[regex(r"[0-9]+(\.[0-9]+)?")]
    Number,
    #[regex(r#"["“”][^"“”\n]*["“”]"#)]
    Text,
    #[regex(r"\.\.|<=|>=|!=|==|[()\[\],:=<>+\-*/|?^×]")]
    Symbol,
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub class: Class,
    /// In lower case, except that a quoted text keeps its case and loses its quotes.
    pub text: String,
    pub span: Span,
    /// How far the token is indented, if it is the first on its line.
    pub indent: Option<usize>,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.class != Class::Text && self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn is_punctuation(&self) -> bool {
        self.class == Class::Symbol
    }
}

pub(crate) fn tokens(source: &str, file: usize) -> Vec<Token> {
    let mut previous_end = 0;
    let token = |(class, range): (Result<Class, ()>, std::ops::Range<usize>)| {
        let class = class.unwrap_or(Class::Unknown);
        let (start, end) = (source.floor_char_boundary(range.start), source.ceil_char_boundary(range.end));
        let gap = &source[previous_end.min(start)..start];
        let indent = gap.rsplit_once('\n').map(|(_, indent)| indent).or((previous_end == 0).then_some(gap));
        previous_end = end;
        let text = match (class, &source[start..end]) {
            (Class::Text, quoted) => quoted.trim_matches(['"', '“', '”']).to_owned(),
            (_, "==") => "=".to_owned(),
            (_, "×") => "x".to_owned(),
            (_, text) => text.to_lowercase(),
        };
        Token { class, text, span: Span { file, start, end }, indent: indent.map(|indent| indent.chars().count()) }
    };
    Class::lexer(source).spanned().map(token).collect()
}
