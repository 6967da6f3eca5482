//! Who the rules are being told to, and of which moment.

use crate::notions::Notions;
use boardwright_rules::{Action, Cells, Effect, Expression, Kind, Occupants, Offset, Piece, Player, Rules};
use std::cell::Cell;

/// The search for short descriptions does this much work for one player, and then gives long ones.
pub const MAX_WORK: usize = 20_000_000;

/// What `origin` and `target` are called depends on what is being described.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// A step is being chosen.
    Choosing,
    /// A piece has gone.
    Gone,
    /// Seeds have been sown.
    Sown,
    /// Something has been put down.
    Placed,
    /// Any move is about to be made.
    Before,
    /// Any step has been taken.
    After,
}

/// Puts rules into words for the player called "you".
#[derive(Clone, Copy)]
pub struct Speaker<'a> {
    pub rules: &'a Rules,
    pub me: Player,
    pub moment: Moment,
    /// Everything that a square can hold.
    pub occupants: Occupants,
    pub work: &'a Cell<usize>,
    pub notions: &'a Notions<'a>,
    /// The direction for which the move being told was written out.
    pub heading: Option<Offset>,
    /// The term whose name is being explained.
    pub defining: Option<&'a Expression>,
    /// The variable of the list whose test is being told.
    pub item: Option<&'a str>,
}

impl<'a> Speaker<'a> {
    pub fn new(rules: &'a Rules, me: Player, work: &'a Cell<usize>, notions: &'a Notions<'a>) -> Speaker<'a> {
        let opponent = Occupants::owned_by(Some(Player::Second));
        let is_solitary = rules.turns.len() == 1 && !(created(rules) | starting(rules)).meets(opponent);
        let occupants = if is_solitary { rules.occupants() & !opponent } else { rules.occupants() };
        Speaker {
            rules,
            me,
            moment: Moment::Choosing,
            occupants,
            work,
            notions,
            heading: None,
            defining: None,
            item: None,
        }
    }

    pub fn at(self, moment: Moment) -> Speaker<'a> {
        Speaker { moment, ..self }
    }

    pub fn mine(&self) -> Occupants {
        self.occupants & Occupants::owned_by(Some(self.me))
    }

    pub fn theirs(&self) -> Occupants {
        self.occupants & Occupants::owned_by(Some(self.me.opponent()))
    }

    /// Whether this player has the turn after every move of the speaker's.
    pub fn is_surely_next(&self, player: Player) -> bool {
        player == self.rules.next(self.me) && (player == self.me || !self.may_move_again())
    }

    pub fn may_move_again(&self) -> bool {
        self.rules.turn(self.me).effects().any(|effect| matches!(effect, Effect::MoveAgain(_)))
    }

    pub fn is_hexagonal(&self) -> bool {
        self.rules.board.cells == Cells::Hexagonal
    }

    /// `square`, `cell` or `point`.
    pub fn cell(&self) -> &'static str {
        match (self.rules.looks.lines.is_empty(), self.is_hexagonal()) {
            (false, _) => "point",
            (_, true) => "cell",
            _ => "square",
        }
    }

    /// A rule's text, after any sentence that its author gave it.
    pub fn beside_sentence(&self, name: &str, text: String) -> String {
        match self.rules.wording.sentences.get(name) {
            Some(own) => format!("{} In full: {text}", boardwright_report::words::sentence(own.trim_end_matches('.'))),
            None => text,
        }
    }

    pub fn marker(&self) -> &str {
        self.rules.marker.as_deref().unwrap_or("wall")
    }

    /// A kind's name as a noun. Simplified Boardgames name pieces by a letter alone.
    pub fn kind(&self, kind: Kind) -> String {
        match &self.rules.kinds[kind].name {
            letter if letter.len() == 1 => format!("{}-piece", letter.to_uppercase()),
            name => name.replace('-', " "),
        }
    }

    /// `your king`, if the occupants are one piece of which there is never a second.
    pub fn unique(&self, occupants: Occupants) -> Option<String> {
        let piece = self.rules.pieces().find(|&piece| Occupants::from(piece) == occupants & self.occupants)?;
        let at_start = self.rules.start.iter().filter(|start| start.1 == piece).count();
        let owner = piece.owner.map_or("the", |owner| if owner == self.me { "your" } else { "the enemy" });
        (at_start == 1 && self.rules.stacks.is_none() && !created(self.rules).contains(Some(piece)))
            .then(|| format!("{owner} {}", self.kind(piece.kind)))
    }
}

fn starting(rules: &Rules) -> Occupants {
    rules.start.iter().map(|start| Some(start.1)).collect()
}

/// The pieces that might be added to the board.
fn created(rules: &Rules) -> Occupants {
    let mut created = Occupants::NONE;
    for (turn, player) in rules.turns.iter().zip(Player::BOTH) {
        let by_actions = turn.moves.iter().map(|rule| match rule.action {
            Action::Go { promotion: Some(promotion), .. } => Piece::owned(promotion.kind, player).into(),
            Action::Drop { piece, .. } => piece.into(),
            Action::Swap => Occupants::ALL,
            _ => Occupants::NONE,
        });
        let by_effects = turn.effects().map(|effect| match effect {
            Effect::Put(occupant, _) => Occupants::one(*occupant),
            Effect::Flip(_) => Occupants::ALL,
            _ => Occupants::NONE,
        });
        created = by_actions.chain(by_effects).fold(created, |all, more| all | more);
    }
    created
}
