//! How numbers on cells and stacks are shown.

use boardwright_engine::Position;
use boardwright_rules::{Rules, Square};
use serde::{Deserialize, Serialize};

/// One of the rules' numbers on cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumberLook {
    pub name: String,
    pub drawn_as: DrawnAs,
    pub most: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DrawnAs {
    /// In a pit.
    Seeds,
    /// On the piece that it goes with.
    Face,
    /// As a height that pieces stand on.
    Level,
}

impl NumberLook {
    pub fn all(rules: &Rules) -> Vec<NumberLook> {
        let look = |index: usize| {
            let number = &rules.numbers[index];
            let has_piece = |own: &(Square, u32)| rules.start.iter().any(|start| start.0 == own.0);
            let drawn_as = match !number.start.is_empty() && number.start.iter().all(has_piece) {
                _ if rules.is_sown(index) => DrawnAs::Seeds,
                true => DrawnAs::Face,
                false => DrawnAs::Level,
            };
            NumberLook { name: number.name.clone(), drawn_as, most: number.most }
        };
        rules.declared_numbers().map(look).collect()
    }
}

/// What [`contents`](super::contents) says of one square's numbers and stack.
pub(super) fn entries(position: &Position, square: Square) -> impl Iterator<Item = (String, String)> {
    let rules = position.game().rules();
    let numbers = rules.declared_numbers().map(move |index| (index, position.number_on(index, square)));
    let numbers = numbers
        .filter(|&(_, value)| value > 0)
        .map(move |(index, value)| (format!("{square}#{index}"), value.to_string()));
    let stack = rules.stacks.as_ref().map(|_| position.stack(square)).filter(|stack| stack.len() > 1);
    numbers
        .chain(stack.map(|stack| (format!("{square}="), stack.into_iter().map(|piece| rules.letter(piece)).collect())))
}

/// A square's numbers and the height of its stack, for a picture that has room only for figures. It is often empty.
pub(super) fn figures(position: &Position, square: Square) -> String {
    let numbers = position.game().rules().declared_numbers().map(|index| position.number_on(index, square));
    let numbers = Some(Vec::from_iter(numbers)).filter(|all| all.iter().any(|&value| value > 0)).unwrap_or_default();
    let height = Some(position.stack(square).len() as u32).filter(|&height| height > 1);
    Vec::from_iter(numbers.into_iter().chain(height).map(|value| value.to_string())).join("/")
}
