//! The rules as a domain theory: clauses in Prolog's syntax.

mod terms;

use boardwright_rules::{Action, Alternative, Cond, Effect, MoveRule, Offset, Piece, Player, Rules, Set, Verdict};
use rustc_hash::FxHashMap;

const PREFACE: &str = "\
% A position is given by facts: on(Square, Owner, Piece), marked(Mark, Square), walled(Side, Square),
% counter(Owner, Name, Value), ply(N), recalls(What, N) and stuck(Player). During a step there are also
% origin(Square), target(Square) and passed(Square).
%
% step(Player, Move, Stage, Priority, From, To) offers a step; only those of the first priority that has any are legal.
% effect(Player, Move, Order, Change) is what follows it, and banned(Player, Move) forbids the position that results.
% Of the steps by moves that are longest(Player, Move), only those that begin the longest run of them are legal.
% ends(Player, Ending, Verdict) is tried in order after that player's move.
:- dynamic on/3, marked/2, walled/2, counter/3, ply/1, recalls/2, stuck/1, origin/1, target/1, passed/1.
:- dynamic step/6, effect/4, banned/2, longest/2, ends/3.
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

const ONLY_PIECES: &str = "a theory is of rules with no numbers on cells and no stacks";

/// SWI-Prolog runs it as it stands. The rules must have nothing [`Rules::beyond_pieces`].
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
        // Each option and each direction has effects of its own, so it needs a name of its own.
        let heading = rule.details.heading.map_or(String::new(), |step| format!("{},{}", step.dx, step.dy));
        let options =
            rule.details.chosen.iter().filter_map(|chosen| {
                if let Alternative::Region(region) = &chosen.option { region.middle() } else { None }
            });
        let words = [self.rules.move_names[rule.name].clone(), rule.details.label.clone(), heading]
            .into_iter()
            .chain(options.map(|middle| middle.to_string()));
        let name = quoted(&Vec::from_iter(words.filter(|word| !word.is_empty())).join(" "));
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
            Action::Send { piece, path } => {
                ("send(A), B".into(), format!("on(A, {}), {}, A \\== B", self.piece(*piece), self.path(path, "A", "B")))
            }
            Action::Pick { squares, .. } => ("pick, B".into(), self.set(squares, "B")),
            Action::Pass => ("pass, none".into(), "true".into()),
            Action::Swap => ("swap, none".into(), "true".into()),
        };
        let guard = if rule.guard == Cond::ALWAYS { String::new() } else { self.cond(&rule.guard) + ", " };
        let priority = format!("{:?}", rule.priority).to_lowercase();
        let mut clauses = vec![format!("step({player}, {name}, {}, {priority}, {ends}) :- {guard}{body}.", rule.stage)];
        clauses.extend(rule.is_longest().then(|| format!("longest({player}, {name}).")));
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
                Effect::Carry(squares, steps) => {
                    let step = |&(from, by): &(_, Offset)| {
                        format!("{}, R = {}, U = {}", self.set(&Set::fixed(from), "A"), by.dx, by.dy)
                    };
                    let steps = Vec::from_iter(steps.iter().map(step)).join(" ; ");
                    ("carry(A, R, U)".into(), format!("{}, ({steps})", self.set(squares, "A")))
                }
                Effect::SetMark(mark, squares) => {
                    (format!("mark({}, A)", quoted(&self.rules.marks[*mark].name)), self.set(squares, "A"))
                }
                Effect::Wall(side, squares) => (format!("wall({}, A)", side.letter()), self.set(squares, "A")),
                Effect::SetCounter(index, number) => {
                    (format!("count({}, N)", self.counter(*index)), self.number(number) + "(N)")
                }
                Effect::MoveAgain(cond) => ("move_again".into(), self.cond(cond)),
                _ => unreachable!("{ONLY_PIECES}"),
            };
            format!("effect({player}, {name}, {order}, {change}) :- {body}.")
        };
        effects.iter().enumerate().map(clause).collect()
    }
}
