//! The format's types of piece: those with names, the slots for custom pieces, and the king.

use crate::ini;
use std::sync::LazyLock;

pub(crate) const TABLES: &str = include_str!("pieces.ini");
const CUSTOM_SLOTS: usize = 25;

/// Each type's key, and its Betza notation unless the variant gives that.
static TYPES: LazyLock<Vec<(String, Option<&str>)>> = LazyLock::new(|| {
    let named = ini::table(TABLES, "types").into_iter().map(|(key, betza)| (key.to_owned(), Some(betza)));
    let custom = (1..=CUSTOM_SLOTS).map(|slot| (format!("customPiece{slot}"), None));
    named.chain(custom).chain([("king".to_owned(), Some("K"))]).collect()
});

/// Settings refer to a type, and go on doing so when a later section gives its letter to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Type(usize);

impl Type {
    pub fn all() -> impl Iterator<Item = Type> {
        (0..TYPES.len()).map(Type)
    }

    pub fn key(self) -> &'static str {
        &TYPES[self.0].0
    }

    pub fn betza(self) -> Option<&'static str> {
        TYPES[self.0].1
    }

    pub fn is(self, key: &str) -> bool {
        self.key() == key
    }

    /// The key of the region that the piece may not leave, for `White` or `Black`.
    pub fn mobility_key(self, colour: &str) -> String {
        let (initial, rest) = self.key().split_at(1);
        format!("mobilityRegion{colour}{}{rest}", initial.to_uppercase())
    }
}
