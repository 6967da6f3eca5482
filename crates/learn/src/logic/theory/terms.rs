//! A predicate for each set, path, condition and number.

use super::{Theory, quoted};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Cond, Measure, Number, Path, Question, Recall, Set};

impl Theory<'_> {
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
    pub(super) fn set(&mut self, set: &Set, square: &str) -> String {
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
            Set::Answer(question) => vec![self.question(question)],
            Set::If(cond, yes, no) => {
                let cond = self.cond(cond);
                vec![format!("{cond}, {}", self.set(yes, "A")), format!("\\+ {cond}, {}", self.set(no, "A"))]
            }
        };
        bodies.dedup();
        format!("{}({square})", self.define(Term::Set(set), bodies))
    }

    fn question(&mut self, question: &Question) -> String {
        match question {
            Question::Ends { path, least, most } => {
                format!(
                    "square(A), aggregate_all(count, {}, N), between({least}, {most}, N)",
                    self.path(path, "A", "_")
                )
            }
            Question::Touches { members, regions, least } => {
                let group = Path::within(members, Path::steps(self.rules.board.orthogonal()));
                let touching = regions.iter().map(|&region| self.set(&Set::fixed(region).reach(group.clone()), "A"));
                format!("square(A), aggregate_all(count, ({}), N), N >= {least}", Vec::from_iter(touching).join(" ; "))
            }
            Question::Detached { members, by } => {
                let joined = self.path(&Path::within(members, by.clone()), "B", "A");
                format!("{}, once({}), \\+ {joined}", self.set(members, "A"), self.set(members, "B"))
            }
            Question::Compare { measure, relation, other, plus } => {
                let mut count = |measure: &Measure, name: &str| match measure {
                    Measure::Ends(path) => format!("aggregate_all(count, {}, {name})", self.path(path, "A", "_")),
                    Measure::Held(_) => unreachable!("{}", super::ONLY_PIECES),
                };
                let (own, other) =
                    (count(measure, "L"), other.as_ref().map_or("M = 0".into(), |other| count(other, "M")));
                let sign = ["<", "=<", "=:=", ">=", ">"][*relation as usize];
                format!("square(A), {own}, {other}, {}(N), L {sign} M + N", self.number(plus))
            }
            Question::Buried { .. } => unreachable!("{}", super::ONLY_PIECES),
        }
    }

    /// A goal that holds of each pair of squares that a path joins.
    pub(super) fn path(&mut self, path: &Path, from: &str, to: &str) -> String {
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

    pub(super) fn cond(&mut self, cond: &Cond) -> String {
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
    pub(super) fn number(&mut self, number: &Number) -> String {
        let body = match number {
            Number::Fixed(value) => format!("N = {value}"),
            Number::Count(set) => format!("aggregate_all(count, {}, N)", self.set(set, "_")),
            Number::Counter(index) => format!("counter({}, N)", self.counter(*index)),
            Number::Ply => return "ply".into(),
            Number::OnCells(..) => unreachable!("{}", super::ONLY_PIECES),
            Number::History(Recall::Repetitions) => "recalls(repetitions, N)".into(),
            Number::History(Recall::BoardRepetitions) => "recalls(board_repetitions, N)".into(),
            Number::History(Recall::Cycle) => "recalls(cycle, N)".into(),
            Number::History(Recall::Throughout(watch)) => format!("recalls(throughout({watch}), N)"),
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
