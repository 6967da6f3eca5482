//! Castling.

use super::{Writer, either};
use crate::Fallible;
use crate::army::Kind;
use crate::betza::Gait;
use crate::variant::coloured;
use boardwright_rules::{Offset, Player, Square, Squares};

/// Where the bundled chess has its throne.
const E_FILE: i32 = 4;
const MARK: &str = "This mark is on the rooks that may still castle.";

/// One way to castle, by its files, which count from 0.
#[derive(Clone, Copy)]
struct Right<'a> {
    player: Player,
    king: (&'a Kind, i32),
    rook: (&'a Kind, i32),
}

impl Right<'_> {
    /// 1 on the king's side, and -1 on the queen's.
    fn way(&self) -> i32 {
        (self.rook.1 - self.king.1).signum()
    }
}

impl<'a> Writer<'a> {
    pub(super) fn castling(&mut self) -> Fallible<()> {
        let rights = self.rights()?;
        let Some(&Right { king: (king, throne), .. }) = rights.first() else {
            self.out.requirements.extend((self.board.width > E_FILE as usize).then_some("castling needs"));
            return Ok(());
        };
        let is_alike = |one: &Right, other: &Right| {
            let same = |one: (&Kind, i32), other: (&Kind, i32)| (one.0.piece, one.1) == (other.0.piece, other.1);
            same(one.king, other.king) && (one.way() != other.way() || same(one.rook, other.rook))
        };
        let is_even = rights.iter().all(|one| rights.iter().all(|other| is_alike(one, other)));
        self.variant.refuse_if(!is_even, "castling", "the players would castle in different ways")?;
        let has_other_king = !king.piece.is("king") && self.army.defined_by("king").is_some();
        self.variant.refuse_if(has_other_king, "castlingKingPieceWhite", "it is not the king")?;
        let has_royal_rook = rights.iter().any(|right| right.rook.0.is_royal);
        self.variant.refuse_if(has_royal_rook, "castling", "the rook is royal")?;
        self.castler = Some(king);

        let rooks = either(&self.kinds(|kind| rights.iter().any(|right| right.rook.0.piece == kind.piece)));
        let marked: Squares =
            rights.iter().flat_map(|right| self.on_castling_rank(right.player, right.rook.1)).collect();
        let is_in_corner = |right: &Right| [0, self.board.width as i32 - 1].contains(&right.rook.1);
        self.out.say(format!("let throne = {}", self.my_files(throne, throne)));
        let is_usual = marked.len() == 4 && rights.iter().all(is_in_corner) && !self.has_holes();
        if is_usual {
            let in_line = format!("(east+ | west+) from (my {} and throne)", king.name);
            self.out.say(format!("let castling-rooks = my {rooks} and (file 1 or file width) and ({in_line})"));
            self.out.note(MARK).say("mark castling on castling-rooks or their castling-rooks");
        } else {
            let corners = self.fixed(marked).replace(['(', ')'], "");
            self.out.note(MARK).say(format!("mark castling on {corners}"));
        }
        let conditions = format!("corner on (castling and my {rooks}) and not between on occupied");
        self.out.say(match self.danger(king)? {
            Some(danger) => format!("let may-castle(corner, between, route) = {conditions} and not route on {danger}"),
            None => format!("let may-castle(corner, between) = {conditions}"),
        });
        for (way, name) in [(1, "castle-short"), (-1, "castle-long")] {
            if let Some(&right) = rights.iter().find(|right| right.way() == way) {
                self.castle(name, right)?;
            }
        }
        if (is_usual || throne == E_FILE)
            && king.name == "king"
            && rooks == "rook"
            && self.variant.number("castlingRank") == 1
        {
            self.out.requirements.push("castling needs");
        }
        Ok(())
    }

    fn castle(&mut self, name: &str, right: Right) -> Fallible<()> {
        let (Right { king: (king, throne), rook: (rook, corner), .. }, way) = (right, right.way());
        let key = if way > 0 { "castlingKingsideFile" } else { "castlingQueensideFile" };
        let (goal, direction) = (self.variant.number(key) as i32 - 1, if way > 0 { "east" } else { "west" });
        let distance = (goal - throne) * way;
        let is_a_move_too =
            king.moves.can_cover(Offset::new(goal - throne, 0)) || king.moves.can_cover(Offset::new(throne - goal, 0));
        let onto_rook = is_a_move_too && distance == 1;
        let passes_hole = self.army.start.holes.iter().any(|hole| {
            hole.rank() + 1 == self.variant.number("castlingRank") as i32
                && (1..=(corner - throne) * way).contains(&((hole.file() - throne) * way))
        });
        let is_short_of_rook = (corner - goal) * way > 0 || onto_rook;
        self.variant.refuse_if(
            distance < 1 || !is_short_of_rook || passes_hole,
            key,
            "the king must go towards the rook, and stop short of it",
        )?;
        self.variant.refuse_if(is_a_move_too && !onto_rook, key, "the king could go there without castling")?;
        let captures_do_more = self.flag("capturesToHand") || self.flag("blastOnCapture");
        self.variant.refuse_if(
            onto_rook && captures_do_more,
            key,
            "the king goes one square, in a game of pockets or blasts",
        )?;
        self.castles_onto_rook |= onto_rook;

        let (at_corner, at_goal, beside_goal) =
            (self.my_files(corner, corner), self.my_files(goal, goal), self.my_files(goal - way, goal - way));
        let between =
            if corner - way == throne { "nothing".to_owned() } else { self.my_files(throne + way, corner - way) };
        // A hopper may attack the king's goal only until the king is there, which is enough to stop it.
        let hops = self.army.kinds.iter().any(|kind| kind.moves.has(Gait::Hop)) && king.piece.is("king");
        let route = if king.is_royal {
            format!(", {}", self.my_files(throne, if hops { goal } else { goal - way }))
        } else {
            String::new()
        };
        let from = if self.is_sole_castler(king) { "" } else { "[throne] " };
        let (path, landing) = match distance {
            _ if onto_rook => {
                (format!("{direction}+ [{at_corner} and mine]"), format!(" then put {} on {at_goal}", king.name))
            }
            1 | 2 => (format!("{} [empty]", vec![direction; distance as usize].join(" ")), String::new()),
            _ => (format!("{direction}^{distance} [empty]"), String::new()),
        };
        let action = format!("{} goes {from}{path} if may-castle({at_corner}, {between}{route})", king.name);
        let mut text =
            format!("move {name}: {action} then remove {at_corner}{landing} then put {} on {beside_goal}", rook.name);
        if self.flag("oppositeCastling") {
            text += &format!(" then unmark castling on {}", at_corner.replace("my", "their"));
        }
        if onto_rook {
            self.out.note("The king is moved onto the rook, which tells this from its usual step.");
        }
        self.out.say(text);
        Ok(())
    }

    /// Whether a player has only one such piece, and keeps it while the game lasts.
    pub(super) fn is_sole_castler(&self, king: &Kind) -> bool {
        king.is_royal && king.owners.iter().all(|&player| self.army.start.squares(player, king.piece).len() == 1)
    }

    /// The squares that a royal piece may not castle from or over.
    fn danger(&self, king: &Kind) -> Fallible<Option<String>> {
        let is_plain =
            |kind: &Kind| kind.moves.atoms.iter().all(|atom| matches!(atom.gait, Gait::Leap | Gait::Ride(None)));
        let is_pseudo_royal = king.is_royal && !king.piece.is("king");
        self.variant.refuse_if(
            is_pseudo_royal && !self.army.kinds.iter().all(is_plain),
            "castling",
            "a commoner castles among lame, limited or hopping pieces",
        )?;
        let rides_along_rank = |kind: &Kind| {
            kind.moves
                .atoms
                .iter()
                .any(|atom| atom.captures && atom.gait != Gait::Leap && atom.steps.iter().any(|step| step.dy == 0))
        };
        let riders = self.kinds(rides_along_rank);
        Ok(king.is_royal.then(|| {
            if self.flag("blastOnCapture") && !riders.is_empty() {
                format!(
                    "((attacked or (ride(sideways) [throne] ride(again) from their {})) and not sheltered)",
                    either(&riders)
                )
            } else if self.flag("blastOnCapture") {
                "(attacked and not sheltered)".to_owned()
            } else if self.flag("flyingGeneral") && self.has_two_kings() {
                "(attacked or (ride(orthogonal) from their king) and not throne)".to_owned()
            } else {
                "attacked".to_owned()
            }
        }))
    }

    fn on_castling_rank(&self, player: Player, file: i32) -> Option<Square> {
        self.rank(player, self.variant.number("castlingRank")).iter().find(|square| square.file() == file)
    }

    fn my_files(&self, one: i32, other: i32) -> String {
        let files = one.min(other)..=one.max(other);
        format!("my {}", self.fixed(files.flat_map(|file| self.on_castling_rank(Player::First, file)).collect()))
    }

    /// The rights in the starting FEN whose king and rook are in place.
    fn rights(&self) -> Fallible<Vec<Right<'a>>> {
        let mut rights = Vec::new();
        let file_in = |key| self.variant.number(key) as i32 - 1;
        for letter in self.army.start.rights.chars().filter(|&letter| self.flag("castling") && letter != '-') {
            let player = Player::BOTH[usize::from(letter.is_lowercase())];
            let find = |key: &str, file| {
                let &(owner, piece) = self.army.start.pieces.get(&self.on_castling_rank(player, file)?)?;
                let is_listed = owner == player && self.variant.types(&coloured(key, player)).contains(&piece);
                self.army.kind(piece).filter(|_| is_listed).map(|kind| (kind, file))
            };
            let (rook_at, width) = (|file| find("castlingRookPieces", file), self.board.width as i32);
            let rook = match letter.to_ascii_uppercase() {
                'K' => (0..=file_in("castlingRookKingsideFile")).rev().find_map(rook_at),
                'Q' => (file_in("castlingRookQueensideFile")..width).find_map(rook_at),
                _ => return Err(self.variant.refusal("startFen", "the rights to castle are K, Q, k and q")),
            };
            let king = match (0..width).filter_map(|file| find("castlingKingPiece", file)).collect::<Vec<_>>()[..] {
                [only] => Some(only),
                _ => find("castlingKingPiece", file_in("castlingKingFile")),
            };
            rights.extend(king.zip(rook).map(|(king, rook)| Right { player, king, rook }));
        }
        Ok(rights)
    }
}
