//! Records of Hex that leave out `GM`, as Little Golem's do, and so would pass for Go.

use super::GameType;
use super::scan::{Property, Tree};

fn is_move(property: &Property) -> bool {
    ["B", "W"].contains(&property.name.as_str())
}

/// An event such as `hex.ch.23.1.1`, a swap, or a cell with a number in its name.
fn tells_of_hex(property: &Property) -> bool {
    let value = property.value.trim().to_ascii_lowercase();
    let names_cell = matches!(value.as_bytes(), [b'a'..=b'z', b'1'..=b'9', ..]);
    property.name == "EV" && value.starts_with("hex.") || is_move(property) && (value.starts_with("swap") || names_cell)
}

/// Makes such a record an ordinary one of Hex, and leaves any other as it is.
pub(super) fn number(tree: &mut Tree) {
    let properties = || tree.nodes.iter().flat_map(|node| &node.properties);
    if properties().any(|property| property.name == "GM") || !properties().any(tells_of_hex) {
        return;
    }
    // Little Golem calls the first player Black in `PB` and `RE`, but writes that player's moves as `W`.
    if properties().find(|property| is_move(property)).is_some_and(|first| first.name == "W") {
        for property in tree.nodes.iter_mut().flat_map(|node| &mut node.properties).filter(|own| is_move(own)) {
            property.name = if property.name == "W" { "B" } else { "W" }.into();
        }
    }
    let number = Property { name: "GM".into(), value: (GameType::Hex as u8).to_string(), line: tree.line };
    tree.nodes[0].properties.push(number);
}
