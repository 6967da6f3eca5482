//! A rule sheet as plain data, from which the text, the Markdown, the study's chapter and the PDF are all set.

use crate::Diagram;
use serde::{Deserialize, Serialize};

/// The complete rules of a game, in English.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleSheet {
    pub title: String,
    /// The author's line on what the game is, or nothing.
    pub about: String,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    /// The letter of the piece that the section is about, if it is about one.
    pub piece: Option<char>,
    pub blocks: Vec<Block>,
    /// The setup, or how the piece moves.
    pub diagram: Option<Diagram>,
}

/// Plain text with no markup. Beyond ASCII it uses only `×`, `°` and the en dash, and whatever the author's names do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Block {
    Paragraph(String),
    List { numbered: bool, items: Vec<Item> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// A name to set in bold before the text, with a colon between.
    pub label: Option<String>,
    pub text: String,
}

impl Item {
    pub(crate) fn plain(text: String) -> Item {
        Item { label: None, text }
    }

    pub(crate) fn labelled(label: String, text: String) -> Item {
        Item { label: Some(label), text }
    }
}

impl Block {
    /// A list, unless there is nothing to list.
    pub(crate) fn list(numbered: bool, items: Vec<Item>) -> Option<Block> {
        (!items.is_empty()).then_some(Block::List { numbered: numbered && items.len() > 1, items })
    }

    pub fn texts(&self) -> Vec<&str> {
        match self {
            Block::Paragraph(text) => vec![text],
            Block::List { items, .. } => items.iter().map(|item| item.text.as_str()).collect(),
        }
    }
}

impl Section {
    pub fn word_count(&self) -> usize {
        self.blocks.iter().flat_map(Block::texts).map(|text| text.split_whitespace().count()).sum()
    }
}
