//! The rules as a domain theory: clauses in Prolog's syntax, with a predicate for each set, path, condition and number.

use boardwright_rules::analysis::Term;
use boardwright_rules::{Action, Cond, Effect, MoveRule, Number, Path, Piece, Player, Recall, Rules, Set, Verdict};
use rustc_hash::FxHashMap;

const PREFACE: &str = "\
% A position is given by facts: on(Square, Owner, Piece), marked(Mark, Square), walled(Side, Square),
% counter(Owner, Name, Value), ply(N), recalls(What, N) and stuck(Player). During a step there are also
% origin(Square), target(Square) and passed(Square).
%
% step(Player, Move, Stage, Priority, From, To) offers a step; only those of the first priority that has any are legal.
% effect(Player, Move, Order, Change) is what follows it, and banned(Player, Move) forbids the position that results.
% ends(Player, Ending, Verdict) is tried in order after that player's move.
:- dynamic on/3, marked/2, walled/2, counter/3, ply/1, recalls/2, stuck/1, origin/1, target/1, passed/1.
:- dynamic step/6, effect/4, banned/2, ends/3.
:- style_check(-discontiguous), style_check(-singleton).

next(A, Right, Up, B) :- square(A, F, R), G is F + Right, S is R + Up, square(B, G, S).
square(A) :- square(A, _, _).
blank(A) :- square(A), \\+ on(A, _, _).
";

struct Theory<'a> {
    rules: &'a Rules,
    definitions: String,
    /// The name of the predicate with these bodies.
    names: FxHashMap<Vec<String>, String>,
}

/// SWI-Prolog runs it as it stands.
pub fn theory(rules: &Rules) -> String {
    let mut theory = Theory { rules, definitions: String::new(), names: FxHashMap::default() };
    let mut clauses =
        Vec::from_iter(rules.board.squares.iter().map(|at| format!("square({at}, {}, {}).", at.file(), at.rank())));
    clauses.extend(rules.start.iter().map(|&(square, piece)| format!("start({square}, {}).", theory.piece(piece))));
    for &player in rules.players() {
        let turn = rules.turn(player);
        clauses.push(format!("\n% The {player} player's turn."));
        for rule in &turn.moves {
            clauses.extend(theory.move_clauses(player, rule));
        }
        for (when, effects) in [("before", &turn.before), ("after", &turn.after)] {
            clauses.extend(theory.effects(player, &format!("every({when})"), effects));
        }
        clauses.extend(turn.bans.iter().map(|ban| format!("banned({player}, _) :- {}.", theory.cond(&ban.when))));
        for ending in &turn.endings {
            let verdict = match ending.verdict {
                Verdict::Win(winner) => format!("win({winner})"),
                Verdict::Draw => "draw".into(),
                Verdict::ByScore => "by_score".into(),
            };
            let name = quoted(&rules.ending_names[ending.name]);
            clauses.push(format!("ends({player}, {name}, {verdict}) :- {}.", theory.cond(&ending.when)));
        }
    }
    let margin = |scoring: &boardwright_rules::Scoring| {
        format!("\nmargin(M) :- {}(N), M is N + {}.", theory.number(&scoring.margin), scoring.bonus)
    };
    clauses.extend(rules.scoring.as_ref().map(margin));
    format!(
        "% The rules of {}.\n%\n{PREFACE}\n{}\n\n% What they are made of.\n{}",
        quoted(&rules.name),
        clauses.join("\n"),
        theory.definitions
    )
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'").replace(char::is_control, " "))
}

impl Theory<'_> {
    fn piece(&self, Piece { kind, owner }: Piece) -> String {
        format!(
            "{}, {}",
            owner.map_or("neutral".into(), |owner| owner.to_string()),
            quoted(&self.rules.kinds[kind].name)
        )
    }

    fn counter(&self, index: usize) -> String {
        let counter = &self.rules.counters[index];
        format!("{}, {}", counter.owner.map_or("shared".into(), |owner| owner.to_string()), quoted(&counter.name))
    }

    fn move_clauses(&mut self, player: Player, rule: &MoveRule) -> Vec<String> {
        let name = quoted(&self.rules.move_names[rule.name]);
        let (ends, body) = match &rule.action {
            Action::Go { kind, path, .. } => {
                let again = if rule.stage > 0 { "origin(A), " } else { "" };
                (
                    "A, B".into(),
                    format!(
                        "{again}on(A, {}), {}, A \\== B",
                        self.piece(Piece::owned(*kind, player)),
                        self.path(path, "A", "B")
                    ),
                )
            }
            Action::Drop { piece, squares, .. } => (format!("drop({}), B", self.piece(*piece)), self.set(squares, "B")),
            Action::Build { side, squares } => (format!("build({}), B", side.letter()), self.set(squares, "B")),
            Action::Pass => ("pass, none".into(), "true".into()),
            Action::Swap => ("swap, none".into(), "true".into()),
        };
        let guard = if rule.guard == Cond::ALWAYS { String::new() } else { self.cond(&rule.guard) + ", " };
        let priority = format!("{:?}", rule.priority).to_lowercase();
        let mut clauses = vec![format!("step({player}, {name}, {}, {priority}, {ends}) :- {guard}{body}.", rule.stage)];
        clauses.extend(self.effects(player, &name, &rule.effects));
        clauses.extend(
            (rule.ban != Cond::NEVER).then(|| format!("banned({player}, {name}) :- {}.", self.cond(&rule.ban))),
        );
        clauses
    }

    fn effects(&mut self, player: Player, name: &str, effects: &[Effect]) -> Vec<String> {
        let clause = |(order, effect): (usize, &Effect)| {
            let (change, body) = match effect {
                Effect::Put(Some(piece), squares) => {
                    (format!("put(A, {})", self.piece(*piece)), self.set(squares, "A"))
                }
                Effect::Put(None, squares) => ("remove(A)".into(), self.set(squares, "A")),
                Effect::Flip(squares) => ("flip(A)".into(), self.set(squares, "A")),
                Effect::SetMark(mark, squares) => {
                    (format!("mark({}, A)", quoted(&self.rules.marks[*mark].name)), self.set(squares, "A"))
                }
                Effect::Wall(side, squares) => (format!("wall({}, A)", side.letter()), self.set(squares, "A")),
                Effect::SetCounter(index, number) => {
                    (format!("count({}, N)", self.counter(*index)), self.number(number) + "(N)")
                }
                Effect::MoveAgain(cond) => ("move_again".into(), self.cond(cond)),
            };
            format!("effect({player}, {name}, {order}, {change}) :- {body}.")
        };
        effects.iter().enumerate().map(clause).collect()
    }

    /// Names a predicate with a clause for each body, in which a null character stands for the predicate.
    fn define(&mut self, term: Term, bodies: Vec<String>) -> String {
        let (kind, arguments) = match term {
            Term::Set(_) => ("set", "(A)"),
            Term::Path(_) => ("path", "(A, B)"),
            Term::Cond(_) => ("holds", ""),
            Term::Number(_) => ("number", "(N)"),
        };
        let key = [vec![kind.to_owned()], bodies].concat();
        if let Some(name) = self.names.get(&key) {
            return name.clone();
        }
        let name = format!("{kind}{}", self.names.len() + 1);
        // Tabling ends the recursion of a repeat, and makes one answer of many ways to one square.
        if matches!(term, Term::Set(_) | Term::Path(_)) {
            self.definitions += &format!(":- table {name}/{}.\n", arguments.split(',').count());
        }
        for body in key[1..].iter().map(String::as_str).chain((key.len() == 1).then_some("fail")) {
            self.definitions += &format!("{name}{arguments} :- {}.\n", body.replace('\0', &name));
        }
        self.names.insert(key, name.clone());
        name
    }

    /// A goal that holds of each square of a set.
    fn set(&mut self, set: &Set, square: &str) -> String {
        let mut bodies = match set {
            &Set::EVERYWHERE => return format!("square({square})"),
            Set::Holding(held) => {
                let on = |piece| format!("on({square}, {})", self.piece(piece));
                let mut goals: Vec<_> =
                    self.rules.pieces().filter(|&piece| held.contains(Some(piece))).map(on).collect();
                goals.extend(held.contains(None).then(|| format!("blank({square})")));
                match goals.len() {
                    1 => return goals.remove(0),
                    _ if square != "A" => return self.set(set, "A").replace("(A)", &format!("({square})")),
                    _ => goals,
                }
            }
            Set::Fixed(squares) => {
                vec![format!("member(A, [{}])", Vec::from_iter(squares.iter().map(|at| at.to_string())).join(", "))]
            }
            Set::Marked(mark) => return format!("marked({}, {square})", quoted(&self.rules.marks[*mark].name)),
            Set::Walled(side) => return format!("walled({}, {square})", side.letter()),
            Set::Origin | Set::Target | Set::Passed => {
                return format!("{}({square})", format!("{set:?}").to_lowercase());
            }
            Set::Not(inner) => vec![format!("square(A), \\+ {}", self.set(inner, "A"))],
            Set::And(a, b) => vec![format!("{}, {}", self.set(a, "A"), self.set(b, "A"))],
            Set::Or(a, b) => vec![self.set(a, "A"), self.set(b, "A")],
            Set::Reach(start, path) => vec![format!("{}, {}", self.set(start, "B"), self.path(path, "B", "A"))],
            Set::Along(start, path) => {
                let (starts, is_start) = (self.set(start, "B"), self.set(start, "A"));
                let body = |(before, after)| {
                    format!(
                        "{starts}, {}, \\+ {is_start}, {}",
                        self.path(&before, "B", "A"),
                        self.path(&after, "A", "_")
                    )
                };
                cuts(path).into_iter().map(body).collect()
            }
            Set::If(cond, yes, no) => {
                let cond = self.cond(cond);
                vec![format!("{cond}, {}", self.set(yes, "A")), format!("\\+ {cond}, {}", self.set(no, "A"))]
            }
        };
        bodies.dedup();
        format!("{}({square})", self.define(Term::Set(set), bodies))
    }

    /// A goal that holds of each pair of squares that a path joins.
    fn path(&mut self, path: &Path, from: &str, to: &str) -> String {
        let bodies = match path {
            Path::Step(offset) => return format!("next({from}, {}, {}, {to})", offset.dx, offset.dy),
            Path::Test(set) => vec![format!("{}, B = A", self.set(set, "A"))],
            Path::Choice(parts) => parts.iter().map(|part| self.path(part, "A", "B")).collect(),
            Path::Repeat(body) => vec!["B = A".into(), format!("\0(A, C), {}", self.path(body, "C", "B"))],
            Path::Sequence(parts) => {
                let (mut goals, mut here) = (Vec::new(), "A".to_owned());
                for part in parts {
                    goals.push(match part {
                        Path::Test(set) => self.set(set, &here),
                        _ => {
                            let from = std::mem::replace(&mut here, format!("S{}", goals.len() + 1));
                            self.path(part, &from, &here)
                        }
                    });
                }
                vec![[goals, vec![format!("B = {here}")]].concat().join(", ")]
            }
        };
        format!("{}({from}, {to})", self.define(Term::Path(path), bodies))
    }

    fn cond(&mut self, cond: &Cond) -> String {
        let bodies = match cond {
            Cond::Fixed(value) => return if *value { "true" } else { "fail" }.into(),
            Cond::Stuck(player) => return format!("stuck({player})"),
            Cond::Any(set) => vec![format!("once({})", self.set(set, "_"))],
            Cond::Less(a, b) => vec![format!("{}(M), {}(N), M < N", self.number(a), self.number(b))],
            Cond::Equal(a, b) => vec![format!("{}(M), {}(N), M =:= N", self.number(a), self.number(b))],
            Cond::Not(inner) => vec![format!("\\+ {}", self.cond(inner))],
            Cond::And(a, b) => vec![format!("{}, {}", self.cond(a), self.cond(b))],
            Cond::Or(a, b) => vec![self.cond(a), self.cond(b)],
        };
        self.define(Term::Cond(cond), bodies)
    }

    /// The name of a predicate that gives the number.
    fn number(&mut self, number: &Number) -> String {
        let body = match number {
            Number::Fixed(value) => format!("N = {value}"),
            Number::Count(set) => format!("aggregate_all(count, {}, N)", self.set(set, "_")),
            Number::Counter(index) => format!("counter({}, N)", self.counter(*index)),
            Number::Ply => return "ply".into(),
            Number::History(Recall::Repetitions) => "recalls(repetitions, N)".into(),
            Number::History(Recall::BoardRepetitions) => "recalls(board_repetitions, N)".into(),
            Number::History(Recall::Cycle) => "recalls(cycle, N)".into(),
            Number::Sum(a, b) => format!("{}(L), {}(M), N is L + M", self.number(a), self.number(b)),
            Number::Product(a, b) => format!("{}(L), {}(M), N is L * M", self.number(a), self.number(b)),
            Number::If(cond, yes, no) => {
                format!("({} -> {}(N) ; {}(N))", self.cond(cond), self.number(yes), self.number(no))
            }
        };
        self.define(Term::Number(number), vec![body])
    }
}

/// Each way to cut a path just before one of its steps.
fn cuts(path: &Path) -> Vec<(Path, Path)> {
    let around = |before: Path, part: &Path, after: Path| {
        cuts(part).into_iter().map(move |(head, tail)| (before.clone().then(head), tail.then(after.clone())))
    };
    match path {
        Path::Step(_) => vec![(Path::STAY, path.clone())],
        Path::Test(_) => Vec::new(),
        Path::Choice(parts) => parts.iter().flat_map(cuts).collect(),
        Path::Repeat(body) => around(path.clone(), body, path.clone()).collect(),
        Path::Sequence(parts) => {
            let joined = |parts: &[Path]| Path::sequence(parts.iter().cloned());
            (0..parts.len()).flat_map(|at| around(joined(&parts[..at]), &parts[at], joined(&parts[at + 1..]))).collect()
        }
    }
}
