//! Statements other than moves.

use super::ast::{Expr, Form, Name, Result, Says, Show, Statement};
use super::cursor::Cursor;
use super::lexer::Class;
use crate::check::unsupported;
use crate::diagnostic::{Fallible, Span};
use crate::{Force, Player, Square};

pub(super) const KEYWORDS: &[&str] = &[
    "game",
    "about",
    "extends",
    "without",
    "option",
    "let",
    "players",
    "board",
    "piece",
    "neutral",
    "marker",
    "mark",
    "counter",
    "start",
    "move",
    "step",
    "compulsory",
    "fallback",
    "promote",
    "before",
    "after",
    "forbid",
    "win",
    "lose",
    "draw",
    "end",
    "score",
    "bonus",
    "require",
    "limit",
    "positions",
    "rule",
    "prefer",
    "avoid",
    "reward",
    "worth",
    "format",
];

/// These begin statements too. They may also be names, so a line that is indented never begins with one.
pub(super) const OTHER_OPENINGS: &[&str] =
    &["show", "hide", "explain", "example", "longest", "named", "number", "stacks", "die", "shuffle"];

impl Cursor<'_> {
    /// One statement as written, which may say several things, as `piece pawn, king` does.
    pub fn statement(&mut self) -> Fallible<Vec<Statement>> {
        let start = self.here();
        let says = match self.peek().filter(|token| token.class == Class::Word).map_or("", |token| &token.text) {
            "first" | "second" => self.separated(&[",", "and"], Cursor::player_name)?,
            "move" | "step" | "compulsory" | "fallback" | "longest" | "named" => {
                vec![Says::Move(self.whole_move()?.into())]
            }
            _ => self.keyword_statement()?,
        };
        let span = start.through(self.previous());
        Ok(says.into_iter().map(|says| Statement { span, says, replaces: false }).collect())
    }

    fn keyword_statement(&mut self) -> Fallible<Vec<Says>> {
        let keyword = self.take(Class::Word, "a statement such as `board`, `piece` or `move`")?;
        Ok(match keyword.text.as_str() {
            "without" => self.separated(&[","], |cursor| cursor.label("a name").map(Says::Without))?,
            "piece" => self.piece_declarations(false)?,
            "neutral" => self.expect("piece").and_then(|()| self.piece_declarations(true))?,
            "start" => self.setup()?,
            "die" => self.separated(&[","], Cursor::die)?,
            "show" => self.separated(&[","], Cursor::show)?,
            "hide" => self.separated(&[","], |cursor| Ok(Says::Show(Show::Hide(cursor.name("a counter")?))))?,
            "worth" => {
                self.separated(&[","], |cursor| Ok(Says::Worth(cursor.name("a piece")?, cursor.arithmetic()?)))?
            }
            _ => vec![self.single(&keyword)?],
        })
    }

    fn single(&mut self, keyword: &Name) -> Fallible<Says> {
        Ok(match keyword.text.as_str() {
            "game" => Says::Game(self.take(Class::Text, "the game's name in quotes")?.text),
            "about" => Says::About(self.take(Class::Text, "a line about the game, in quotes")?.text),
            "extends" => Says::Extends(self.label("a bundled game, or a file's name in quotes")?),
            "option" => Says::Option(self.name("the option's name")?, self.value_after("=")?),
            "let" => Says::Let(self.name("a name to define")?, self.parameters()?, self.value_after("=")?),
            "players" => Says::Players(self.arithmetic()?),
            "board" => Says::Board(self.board()?),
            "marker" => self.marker()?,
            "mark" => Says::Mark(self.name("the mark's name")?, self.after("on", Cursor::squares)?),
            "counter" => Says::Counter {
                name: self.name("the counter's name")?,
                start: self.after("=", Cursor::arithmetic)?,
                each: self.eat("each"),
                unwritten: self.eat_phrase(&[",", "unwritten"]),
            },
            "number" => Says::CellNumber { name: self.name("the number's name")?, most: self.up_to()? },
            "stacks" => Says::Stacks {
                of: self.after("of", Cursor::atom)?,
                most: self.up_to()?.ok_or_else(|| self.unexpected("`up to` and the greatest height"))?,
            },
            "shuffle" => Says::Shuffle {
                squares: self.squares()?,
                each: self.eat("each"),
                test: self.after("provided", Cursor::expression)?,
            },
            "promote" => Says::Promote {
                piece: self.name("a piece")?,
                on_leaving: self.eat_phrase(&["from", "or"]),
                zone: self.value_after("on")?,
                choices: self.expect("to").and_then(|()| self.pieces())?,
            },
            "explain" => self.sentence()?,
            "example" => self.example()?,
            "before" => Says::Before(self.heading()?, self.separated(&["then"], Cursor::clause)?),
            "after" if self.eat_phrase(&["each", "step"]) => {
                Says::AfterStep(self.heading()?, self.separated(&["then"], Cursor::clause)?)
            }
            "after" => Says::After(self.heading()?, self.separated(&["then"], Cursor::clause)?),
            "forbid" => self.named_condition(keyword.span).map(|(name, when)| Says::Forbid(name, when))?,
            "win" => self.ending(keyword.span, Result::Win)?,
            "lose" => self.ending(keyword.span, Result::Lose)?,
            "draw" => self.ending(keyword.span, Result::Draw)?,
            "end" => self.ending(keyword.span, Result::ByScore)?,
            "rule" => self.maxim(Force::Play)?,
            "prefer" => self.maxim(Force::Prefer)?,
            "avoid" => self.maxim(Force::Avoid)?,
            "format" => self.format()?,
            "reward" => Says::Reward(self.expression()?),
            "score" => Says::Score(self.expression()?),
            "bonus" => {
                let points = self.arithmetic()?;
                self.expect("to")?;
                Says::Bonus { points, to_first: self.eat("first") || self.expect("second").map(|()| false)? }
            }
            "require" => Says::Require(self.take(Class::Text, "the reason in quotes")?, self.value_after(":")?),
            "limit" => self.arithmetic().and_then(|plies| self.expect("plies").map(|()| Says::Limit(plies)))?,
            "positions" if self.eat_phrase(&["in", "sfen"]) => Says::Sfen,
            "positions" => self.expect("in").and_then(|()| self.expect("fen")).map(|()| Says::Fen)?,
            other => {
                let unknown = keyword.span.fault(format!("no statement begins with `{other}`"));
                let unknown = unknown.hint("to carry on the statement above, indent this line");
                return Err(unsupported(other, keyword.span)
                    .unwrap_or(unknown.suggest(other, KEYWORDS.iter().chain(OTHER_OPENINGS).copied())));
            }
        })
    }

    /// `first is "Black"`
    fn player_name(&mut self) -> Fallible<Says> {
        let player = if self.eat("first") { Player::First } else { self.expect("second").map(|()| Player::Second)? };
        self.expect("is")?;
        Ok(Says::PlayerName(player, self.take(Class::Text, "the player's name in quotes")?))
    }

    pub fn value_after(&mut self, word: &str) -> Fallible<Expr> {
        self.expect(word)?;
        self.expression()
    }

    fn heading(&mut self) -> Fallible<Name> {
        let name = self.label("a name for these effects")?;
        self.expect(":").map(|()| name)
    }

    fn parameters(&mut self) -> Fallible<Vec<Name>> {
        if !self.eat("(") {
            return Ok(Vec::new());
        }
        let names = self.separated(&[","], |cursor| cursor.name("a parameter's name"))?;
        self.expect(")").map(|()| names)
    }

    fn ending(&mut self, keyword: Span, result: Result) -> Fallible<Says> {
        self.named_condition(keyword).map(|(name, when)| Says::Ending(name, result, when))
    }

    /// `[NAME] when CONDITION`. With no name, the statement's own words are its name.
    fn named_condition(&mut self, keyword: Span) -> Fallible<(Name, Expr)> {
        let name = if self.at("when") { None } else { Some(self.label("a name or `when`")?) };
        self.eat(":");
        let condition = self.value_after("when")?;
        let span = keyword.through(condition.span);
        let words = || self.source_text(span).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        Ok((name.unwrap_or_else(|| Name { text: words(), span }), condition))
    }

    fn up_to(&mut self) -> Fallible<Option<Expr>> {
        self.eat(",");
        self.eat_phrase(&["up", "to"]).then(|| self.arithmetic()).transpose()
    }

    /// `pips = 0..2 weighted (1, 2, 1)`
    fn die(&mut self) -> Fallible<Says> {
        let name = self.name("the die's name")?;
        self.expect("=").map_err(|fault| fault.hint("a die is written like `die pips = 1..6`"))?;
        Ok(Says::Die { name, faces: self.owned()?, weights: self.after("weighted", Cursor::owned)? })
    }

    fn marker(&mut self) -> Fallible<Says> {
        let name = self.name("the marker's name")?;
        self.expect("on").and_then(|()| self.expect("edges"))?;
        let supply = self.after(",", Cursor::arithmetic)?;
        let each = supply.is_some() && self.eat("each");
        if supply.is_some() && !each && !self.eat_phrase(&["in", "all"]) {
            return Err(self.unexpected("`each` or `in all`"));
        }
        Ok(Says::Marker { name, supply, each })
    }

    fn setup(&mut self) -> Fallible<Vec<Says>> {
        if let Ok(diagram) = self.take(Class::Text, "a diagram") {
            return Ok(vec![Says::Diagram(diagram)]);
        }
        self.separated(&[","], |cursor| {
            let is_stack = cursor.peek().is_some_and(|token| token.class == Class::Number || token.is("("));
            let first = cursor.owned()?;
            let (height, piece) =
                if is_stack && !cursor.at("on") { (Some(first), cursor.owned()?) } else { (None, first) };
            let values = cursor.after("=", Cursor::arithmetic)?;
            cursor.expect("on")?;
            Ok(match (values, cursor.squares()?) {
                (Some(values), squares) => Says::StartNumber { name: piece, values, squares },
                (None, squares) => Says::Start { piece, height, squares },
            })
        })
    }

    /// A set of squares, which here may be a list with commas.
    pub fn squares(&mut self) -> Fallible<Expr> {
        let mut parts = vec![self.expression()?];
        while self.at(",") && self.ahead(1).is_some_and(|token| Square::parse(&token.text).is_some()) {
            self.advance();
            parts.push(self.expression()?);
        }
        self.group(parts, Form::Choice)
    }
}
