//! The meaning of each term that the other sections use.

use crate::sheet::{Block, Item, Section};
use crate::speaker::Speaker;
use boardwright_report::words::{list, plural};
use boardwright_rules::analysis::possible_occupants;
use boardwright_rules::{Action, Counts, Effect, Occupants, Player, Set, View};

/// Each term's heading, the words that show it is used, and its meaning.
const TERMS: [(&str, &[&str], &str); 16] = [
    (
        "Your ranks",
        &["your first", "your last", "nd rank", "rd rank", "th rank"],
        "They are counted from your own side.",
    ),
    (
        "Compass",
        &[" north", " south", " east", " west", "-east", "-west", " above", " below"],
        "North (above) is towards the higher ranks, and east towards the later files, for both players.",
    ),
    ("Dark squares", &["dark square", "light square"], "The board is chequered, and a1 is dark."),
    ("Orthogonally", &["orthogonally"], "Along a rank or a file."),
    ("Outward", &["outward"], "Turning 45° to either side of the last step."),
    ("Leap", &["leap"], "Only the square where it lands matters: nothing in between can block it."),
    ("Like a king", &["like a king", "like a chess king"], "One square in any direction."),
    (
        "Like a knight",
        &["like a knight", "like a chess knight"],
        "Two squares along a rank or file and one across, whatever is in between.",
    ),
    ("Like a bishop", &["like a bishop", "like a chess bishop"], "Any distance diagonally, over empty squares only."),
    (
        "Like a rook",
        &["like a rook", "like a chess rook"],
        "Any distance along a rank or file, over empty squares only.",
    ),
    (
        "Like a queen",
        &["like a queen", "like a chess queen"],
        "Any distance along a rank, file or diagonal, over empty squares only.",
    ),
    (
        "Attacked",
        &["attacked"],
        "A square or piece is attacked if your opponent could capture a piece of yours there by landing on it, even with a move that is otherwise forbidden. \"Attacked by you\" is the reverse.",
    ),
    ("Path", &[" path from"], "Any number of such steps, even none. Only what the rule names can block it."),
    (
        "Straight on",
        &["straight on", "straight ahead", "straight behind", "° to the"],
        "The way that the last step went, or else the way that the move began. Back, left and right are taken from it.",
    ),
    ("Flip", &["flip "], "Change a piece for the other player's piece of the same kind."),
    ("Mark", &[" mark"], "A note kept of a square. It stays there when pieces come and go, and is in nobody's way."),
];

pub fn blocks(speaker: &Speaker, sections: &[Section]) -> Vec<Block> {
    let texts = sections.iter().skip(1).flat_map(|section| &section.blocks).flat_map(Block::texts);
    let text = texts.collect::<Vec<_>>().join(" ").to_lowercase();
    let fixed = TERMS.into_iter().map(|(heading, signs, meaning)| {
        (
            heading,
            signs,
            if speaker.cell() == "point" { meaning.replace("square", "point") } else { meaning.to_owned() },
        )
    });
    let used = for_this_game(speaker)
        .into_iter()
        .chain(fixed)
        .filter(|(_, signs, _)| signs.iter().any(|sign| text.contains(sign)));
    let mut items: Vec<Item> = used.map(|(heading, _, meaning)| Item::labelled(heading.into(), meaning)).collect();
    items.sort_by(|a, b| a.label.cmp(&b.label));
    Block::list(false, items).into_iter().collect()
}

/// The terms whose meaning depends on the board and on what the game keeps.
fn for_this_game(speaker: &Speaker) -> [(&'static str, &'static [&'static str], String); 6] {
    let (rules, cells) = (speaker.rules, plural(speaker.cell()));
    let [first, second] = Player::BOTH.map(|player| rules.called(player));
    let forward = match (rules.turns.len(), rules.board.view) {
        (1, _) => "Along a file, towards the higher ranks.",
        (_, View::Transposed) => &format!(
            "For {first}, forward is towards the higher ranks and right towards the later files. For {second} it is the \
             other way about."
        ),
        _ if speaker.is_hexagonal() => "Along a file, towards your opponent's side. Sideways is along a rank.",
        _ => "Straight towards your opponent's side. \"Diagonally forward\" means either way.",
    };
    let image = match rules.board.view {
        View::Mirrored => "on the same file with the ranks reversed",
        View::Rotated => "where it would be if the board were turned round",
        View::Transposed => "with its file and rank exchanged, so that c1 becomes a3",
    };
    let replaces = rules.turns.iter().any(|turn| {
        let is_free = |squares: &Set| possible_occupants(squares) == Occupants::EMPTY;
        turn.moves.iter().any(|rule| matches!(&rule.action, Action::Drop { squares, .. } if !is_free(squares)))
            || turn.effects().any(|effect| matches!(effect, Effect::Put(Some(_), squares) if !is_free(squares)))
    });
    let hands = rules.counters.iter().any(|counter| !matches!(counter.counts, Counts::Tally { .. }));
    let kept =
        [Some("pieces".into()), rules.marker.as_deref().map(plural), (!rules.marks.is_empty()).then(|| "marks".into())];
    let kept = list(kept.into_iter().flatten().chain(hands.then(|| "supplies".into())), "and");
    let is_fleeting =
        |&mark: &usize| rules.turns.iter().all(|turn| turn.before.contains(&Effect::SetMark(mark, Set::NOTHING)));
    let fleeting = (0..rules.marks.len()).filter(is_fleeting).map(|mark| rules.marks[mark].name.as_str());
    let fleeting = match list(fleeting, "or") {
        names if names.is_empty() => names,
        names => format!(" The {names} mark counts only if it changes the legal moves."),
    };
    let extras = if rules.marks.is_empty() && rules.declared_counters().is_empty() && rules.marker.is_none() {
        ""
    } else {
        " Whatever else is on the board moves likewise, and the players exchange supplies and counts."
    };
    [
        ("Square brackets", &["["], format!("They give {second}'s squares where they differ.")),
        (
            "Forward",
            &["forward", "backward", "behind", "in front", "sideways", "front edge", "back edge"],
            forward.into(),
        ),
        (
            "Group",
            &["group of", "whose group"],
            format!(
                "All the {cells} of that sort that are joined to one another {}. One alone is a group too.",
                if speaker.cell() == "point" { "orthogonally" } else { "by shared edges" }
            ),
        ),
        (
            "Position",
            &["the position"],
            format!("Two positions are the same if they have the same {kept} in the same places.{fleeting}"),
        ),
        ("Swap sides", &["swap sides"], format!("Every piece changes owner, and is placed {image}.{extras}")),
        (
            "Put",
            if replaces && rules.stacks.is_none() { &["put a"] } else { &[] },
            "A piece that is put on an occupied square replaces what was there.".into(),
        ),
    ]
}
