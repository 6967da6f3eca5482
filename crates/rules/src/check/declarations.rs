//! Names, and the parts of a position: pieces, marks and counters.

use super::evaluate::Scope;
use super::value::Value;
use super::{Checker, Meaning};
use crate::diagnostic::{Fallible, Span};
use crate::syntax::ast::{Expr, Name, PieceDecl, Says};
use crate::{Cells, Counter, Counts, Kind, MAX_KINDS, MAX_PLY_LIMIT, Mark, PieceKind, Player, Squares};

const MAX_MARKS: usize = 16;
const MAX_COUNTERS: usize = 128;
const MAX_SUPPLY: i64 = 1_000_000;

impl<'a> Checker<'a> {
    pub(super) fn declare_names(&mut self) {
        for statement in &self.document.prelude {
            if let Says::Let(name, parameters, body) = &statement.says {
                self.prelude.insert(&name.text, Meaning::Definition { parameters, body, is_option: false });
            }
        }
        let mut letters = Vec::new();
        self.each_statement(|checker, says, _| match says {
            Says::Let(name, parameters, body) => {
                checker.declare(name, Meaning::Definition { parameters, body, is_option: false })
            }
            Says::Option(name, body) => {
                let text = &checker.files[body.span.file].text[body.span.start..body.span.end];
                checker.rules.options.push((name.text.clone(), text.to_owned()));
                checker.declare(name, Meaning::Definition { parameters: &[], body, is_option: true })
            }
            Says::Piece(piece) => checker.declare_piece(piece, &mut letters),
            Says::Marker { name, .. } => match checker.rules.marker.replace(name.text.clone()) {
                Some(_) => Err(name.span.fault("a game can have only one marker for edges")),
                None => checker.declare(name, Meaning::Marker),
            },
            Says::Mark(name, _) if checker.rules.marks.len() == MAX_MARKS => {
                Err(name.span.fault(format!("a game can have at most {MAX_MARKS} marks")))
            }
            Says::Mark(name, _) => {
                checker.rules.marks.push(Mark { name: name.text.clone(), start: Squares::NONE });
                checker.declare(name, Meaning::Mark(checker.rules.marks.len() - 1))
            }
            Says::Counter { name, .. } | Says::Die { name, .. } => checker.declare(name, Meaning::Counter),
            Says::CellNumber { name, .. } => {
                checker.declare_number(name).and_then(|index| checker.declare(name, Meaning::Number(index)))
            }
            _ => Ok(()),
        });
        self.choose_letters(letters);
    }

    fn declare(&mut self, name: &'a Name, meaning: Meaning<'a>) -> Fallible<()> {
        if self.names.contains_key(name.text.as_str()) {
            return Err(name.span.fault(format!("`{}` is declared twice", name.text)));
        }
        self.names.insert(&name.text, (name.span, meaning));
        Ok(())
    }

    fn declare_piece(&mut self, piece: &'a PieceDecl, letters: &mut Vec<Option<char>>) -> Fallible<()> {
        let name = &piece.name;
        if letters.len() == MAX_KINDS {
            return Err(name.span.fault(format!("a game can have at most {MAX_KINDS} kinds of piece")));
        }
        self.declare(name, Meaning::Piece(letters.len()))?;
        self.rules.kinds.push(PieceKind {
            name: name.text.clone(),
            letter: '?',
            neutral: piece.neutral,
            promoted_from: None,
        });
        letters.push(None);
        let Some(given) = &piece.letter else { return Ok(()) };
        let (kinds, unsigned) = (&mut self.rules.kinds, given.text.strip_prefix('+'));
        let letter = unsigned.unwrap_or(&given.text).parse().ok().filter(char::is_ascii_alphabetic);
        let letter = letter.ok_or_else(|| given.span.fault("a piece's letter is one of A to Z"))?.to_ascii_uppercase();
        let (own, holder) = (kinds.len() - 1, letters.iter().position(|&taken| taken == Some(letter)));
        if unsigned.is_some() && holder.is_none() {
            return Err(given.span.fault(format!("no piece above this one is given the letter {letter}")));
        }
        let rival =
            if unsigned.is_some() { kinds.iter().position(|kind| kind.promoted_from == holder) } else { holder };
        if let Some(other) = rival {
            return Err(given.span.fault(format!("`{}` has this letter already", kinds[other].name)));
        }
        (kinds[own].promoted_from, letters[own]) = (holder, Some(letter).filter(|_| unsigned.is_none()));
        Ok(())
    }

    /// A piece that was given no letter takes the first free one in its name.
    fn choose_letters(&mut self, mut letters: Vec<Option<char>>) {
        for (kind, declared) in self.rules.kinds.iter_mut().enumerate() {
            let own = declared.name.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase());
            letters[kind] = letters[kind].or_else(|| own.chain('A'..='Z').find(|&free| !letters.contains(&Some(free))));
            declared.letter = letters[kind].unwrap_or('?');
        }
    }

    pub(super) fn declare_state(&mut self) {
        self.each_statement(|checker, says, span| {
            match says {
                Says::Game(name) => checker.rules.name = name.clone(),
                Says::About(about) => checker.rules.about = about.clone(),
                Says::Fen => (checker.rules.uses_fen, checker.rules.uses_sfen) = (true, false),
                Says::Sfen => (checker.rules.uses_fen, checker.rules.uses_sfen) = (false, true),
                Says::PlayerName(player, name) => checker.name_player(*player, name)?,
                Says::Limit(plies) => {
                    checker.rules.limit_is_written = true;
                    checker.rules.ply_limit =
                        checker.bounded(plies, Scope::FIRST, "the limit", [1, MAX_PLY_LIMIT.into()])? as u32;
                }
                Says::Marker { .. } if checker.rules.board.cells == Cells::Hexagonal => {
                    return Err(span.fault("only square cells can have markers on their edges"));
                }
                Says::Marker { name, supply: Some(supply), each } => {
                    checker.declare_counter(name, Counts::Markers, Some(supply), *each)?;
                }
                Says::Counter { name, start, each, unwritten } => {
                    checker.declare_counter(name, Counts::Tally { written: !unwritten }, start.as_ref(), *each)?
                }
                Says::Die { name, faces, weights } => {
                    checker.declare_counter(name, Counts::Tally { written: true }, None, false)?;
                    checker.declare_die(faces, weights.as_ref())?
                }
                Says::Piece(PieceDecl { name, in_hand: Some(count), .. }) => {
                    if let Some(&(_, Meaning::Piece(kind))) = checker.names.get(name.text.as_str()) {
                        checker.declare_counter(name, Counts::Hand(kind), Some(count), true)?;
                    }
                }
                _ => {}
            }
            Ok(())
        });
        self.check_player_names();
    }

    fn declare_counter(&mut self, name: &Name, counts: Counts, start: Option<&'a Expr>, each: bool) -> Fallible<()> {
        if self.rules.counters.len() >= MAX_COUNTERS {
            return Err(name.span.fault(format!("a game can have at most {MAX_COUNTERS} counters")));
        }
        let range = [if counts.is_tally() { -MAX_SUPPLY } else { 0 }, MAX_SUPPLY];
        for owner in if each { Player::BOTH.map(Some).to_vec() } else { vec![None] } {
            let scope = Scope::of(owner.unwrap_or(Player::First));
            let start = start.map_or(Ok(0), |start| self.bounded(start, scope, "the number at the start", range));
            self.rules.counters.push(Counter {
                name: name.text.clone(),
                owner,
                counts,
                start: *start.as_ref().unwrap_or(&0),
            });
            start?;
        }
        Ok(())
    }

    pub(super) fn find_counter(&self, me: Player, test: impl Fn(&Counter) -> bool) -> Option<usize> {
        self.rules.counters.iter().position(|counter| test(counter) && counter.owner.is_none_or(|owner| owner == me))
    }

    pub(super) fn counter_named(&self, name: &str, me: Player, span: Span) -> Fallible<usize> {
        let counter = self.find_counter(me, |counter| counter.counts.is_tally() && counter.name == name);
        counter.ok_or_else(|| span.fault(format!("the counter `{name}` has no value yet")))
    }

    /// The counter for one player's pieces of a kind in hand. Hands that no statement fills start empty.
    pub(super) fn hand(&mut self, kind: Kind, me: Player) -> usize {
        self.find_counter(me, |counter| counter.counts == Counts::Hand(kind)).unwrap_or_else(|| {
            let (name, counts) = (&self.rules.kinds[kind].name, Counts::Hand(kind));
            let hands = Player::BOTH.map(|owner| Counter { name: name.clone(), owner: Some(owner), counts, start: 0 });
            self.rules.counters.extend(hands);
            self.rules.counters.len() - 2 + me.index()
        })
    }

    /// The counter that `… in hand` means.
    pub(super) fn supply(&mut self, what: &Value, me: Player, span: Span) -> Fallible<usize> {
        match what {
            Value::Pieces(kinds, owner) if let [kind] = kinds[..] => Ok(self.hand(kind, owner.unwrap_or(me))),
            Value::Marker(owner) => {
                self.find_counter(*owner, |counter| counter.counts == Counts::Markers).ok_or_else(|| {
                    span.fault("this marker never runs out")
                        .hint("give it a supply, as in `marker wall on edges, 10 each`")
                })
            }
            other => Err(other.mismatch("one kind of piece", span)),
        }
    }
}
