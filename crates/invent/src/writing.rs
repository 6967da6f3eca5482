//! A design as a rules file that a person could have written.

use crate::design::{Design, Goal, PieceDesign, Role};
use crate::{Limits, Original};
use boardwright_rules::{Checked, Source, Square};

/// The endings that only stop a game which has not been won.
pub const BLOCKED: &str = "blocked";
pub const TOO_LONG: &str = "too-long";

impl Limits {
    /// A game is given up as a draw after this many plies.
    pub(crate) fn longest_game(&self) -> usize {
        (2 * self.length.end().min(&300)).next_multiple_of(20)
    }
}

/// The text with nothing that would end a quotation.
pub fn quotable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || "\"“”".contains(letter), "'")
}

impl Design {
    /// `None` if the rules are faulty, or have a part that can never come into play.
    pub fn checked(&self, limits: &Limits) -> Option<Checked> {
        let (source, original) = (Source::from_text("design.bw", &self.text(limits)), limits.original.as_ref());
        let source = original.and_then(Original::parent).into_iter().fold(source, Source::extending);
        let warnings = original.map_or(0, |original| original.warnings);
        source.check(&[]).ok().filter(|checked| checked.warnings.len() <= warnings)
    }

    pub fn text(&self, limits: &Limits) -> String {
        let original = limits.original.as_ref();
        let names = self.names(original);
        let heading = format!("game \"{}\"\nabout \"{}\"", self.title(original), self.about(original, &names));
        let declarations =
            self.pieces.iter().zip(&names).filter_map(|(piece, (name, letter))| declaration(piece, name, *letter));
        let pieces = declarations.collect::<Vec<_>>().join("\n");
        let mut paragraphs = match original {
            Some(original) => {
                vec![heading, original.preamble.clone(), pieces, self.starts(&names, Some(&original.design))]
            }
            None => {
                let board =
                    format!("board {} x {}{}", self.width, self.height, if self.rotated { ", rotated" } else { "" });
                vec![
                    heading,
                    board,
                    pieces,
                    self.starts(&names, None),
                    self.promotion_line(&names),
                    self.endings(limits),
                ]
            }
        };
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n\n") + "\n"
    }

    fn about(&self, original: Option<&Original>, names: &[(String, char)]) -> String {
        let Some(original) = original else {
            let aim = |goal: &Goal| match goal {
                Goal::KingTaken => "take the king",
                Goal::PawnArrives => "bring a pawn to the last rank",
                Goal::KingArrives => "bring your own to the last rank",
                Goal::KingInCentre => "bring your own to the centre",
                Goal::PawnsTaken => "take every pawn",
            };
            return format!(
                "An evolved relative of chess: {}.",
                self.goals.iter().map(aim).collect::<Vec<_>>().join(", or ")
            );
        };
        let changed = self.pieces.iter().zip(names).filter(|(piece, _)| !piece.gaits.is_empty());
        let changes = changed
            .map(|(piece, (name, _))| format!("a {} {name}", if piece.kind().is_some() { "changed" } else { "new" }));
        let changes: Vec<String> =
            changes.chain((self.ranks != original.design.ranks).then(|| "another setup".into())).collect();
        format!("An evolved variant of {}, with {}.", original.title, changes.join(" and "))
    }

    /// The whole setup, or where it differs from the original's.
    fn starts(&self, names: &[(String, char)], original: Option<&Design>) -> String {
        let before = |file: usize, rank: usize| original.and_then(|original| original.ranks[rank][file]);
        let line = |(piece, name): (Option<usize>, &str)| {
            let squares = self.squares().filter(|&(file, rank, now)| now == piece && before(file, rank) != now);
            let squares: Vec<Square> =
                squares.filter_map(|(file, rank, _)| Square::new(file as i32, rank as i32)).collect();
            let rank = squares.first()?.rank();
            let place = match squares.len() == self.width && squares.iter().all(|square| square.rank() == rank) {
                true => format!("rank {}", rank + 1),
                false => squares.iter().map(Square::to_string).collect::<Vec<_>>().join(" "),
            };
            Some(format!("start {name} on {place}"))
        };
        let pieces = names.iter().enumerate().map(|(piece, (name, _))| (Some(piece), name.as_str()));
        pieces.chain([(None, "nothing")]).filter_map(line).collect::<Vec<_>>().join("\n")
    }

    fn promotion_line(&self, names: &[(String, char)]) -> String {
        match self.pieces[self.promotion].role == Role::Officer && !self.goals.contains(&Goal::PawnArrives) {
            true => format!("promote pawn on last rank to {}", names[self.promotion].0),
            false => String::new(),
        }
    }

    fn endings(&self, limits: &Limits) -> String {
        let middle = |round_up: usize| {
            let [file, rank] = [self.width, self.height].map(|side| ((side - 1 + round_up) / 2) as i32);
            Square::new(file, rank).map_or(String::new(), |square| square.to_string())
        };
        let centre = if middle(0) == middle(1) { middle(0) } else { format!("{}..{}", middle(0), middle(1)) };
        let wins = self.goals.iter().map(|goal| {
            let when = match goal {
                Goal::KingTaken => "no their king".into(),
                Goal::PawnArrives => "my pawn on last rank".into(),
                Goal::KingArrives => "my king on last rank".into(),
                Goal::KingInCentre => format!("my king on {centre}"),
                Goal::PawnsTaken => "no their pawn".into(),
            };
            format!("win {} when {when}", goal.name())
        });
        let others = [
            ("lose", BLOCKED, "no moves".into()),
            ("draw", TOO_LONG, format!("after {} plies", limits.longest_game())),
        ];
        let needed = others.into_iter().filter(|(_, name, _): &(_, _, String)| !self.needless.contains(*name));
        wins.chain(needed.map(|(verdict, name, when)| format!("{verdict} {name} when {when}")))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

/// `None` for a piece of the original's that has not changed.
fn declaration(piece: &PieceDesign, name: &str, letter: char) -> Option<String> {
    let gaits: Vec<String> = piece.gaits.iter().map(|gait| gait.text()).collect();
    let lead = match piece.role {
        Role::Kept(_) => format!("move {name}-new-move: {name} goes"),
        _ => format!("piece {name} {letter} goes"),
    };
    let line = format!("{lead} {}", gaits.join(" | "));
    (!gaits.is_empty())
        .then(|| if line.len() <= 100 { line } else { format!("{lead}\n      {}", gaits.join("\n    | ")) })
}
