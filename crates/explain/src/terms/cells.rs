//! Numbers on cells, stacks and tracks, in words.

use super::{Quantity, Verb};
use crate::clauses::closed;
use crate::notions::in_words;
use crate::seats::place;
use crate::speaker::Speaker;
use boardwright_rules::{Effect, End, Measure, Number, Occupants, Relation, Route, RouteWord, Set, Square, Summary};

fn track_in(route: &Route) -> Option<&[Square]> {
    match route {
        Route::Word(RouteWord::Track(squares, _), _) => Some(squares),
        Route::Sequence(parts) | Route::Choice(parts) => parts.iter().find_map(track_in),
        Route::Repeat(inner) | Route::Across(inner, _) | Route::Times(inner, _) => track_in(inner),
        _ => None,
    }
}

/// `a1 to f1, then f2 to a2`
pub fn course(track: &[Square]) -> String {
    let (mut runs, mut rest) = (Vec::new(), track);
    while let [first, ..] = rest {
        let step = rest.get(1).map(|&next| first.to(next)).filter(|step| step.dx.abs() + step.dy.abs() == 1);
        let mut length = 1 + rest.windows(2).take_while(|pair| Some(pair[0].to(pair[1])) == step).count();
        // A single step between two runs is not a run of its own.
        length -= usize::from(length == 2 && rest.len() > 2);
        runs.push(if length == 1 { first.to_string() } else { format!("{first} to {}", rest[length - 1]) });
        rest = &rest[length..];
    }
    let runs = runs.join(", then ");
    place(&runs, &runs)
}

impl<'a> Speaker<'a> {
    /// The first that one of the speaker's moves follows.
    pub fn own_track(&self) -> Option<&'a [Square]> {
        self.rules.turn(self.me).moves.iter().find_map(|rule| {
            match (rule.effects.first(), rule.action.journey(self.me)) {
                (Some(Effect::Sow { track, .. }), _) => Some(&track[..]),
                (_, journey) => track_in(self.written_route(journey?.1)?),
            }
        })
    }

    pub fn track(&self, track: &[Square]) -> String {
        match self.own_track() {
            Some(own) if own == track => "your track".into(),
            Some(own) if own.iter().rev().eq(track) => "your track backwards".into(),
            _ => format!("the track ({})", course(track)),
        }
    }

    pub(super) fn along_track(&self, track: &[Square], [least, most]: &[Number; 2]) -> String {
        let (track, cell) = (self.track(track), self.cell());
        match (least, most) {
            (Number::Fixed(1), Number::Fixed(1)) => format!("one {cell} along {track}"),
            _ if least == most => format!("along {track} by {}", closed(self.amount(most))),
            (Number::Fixed(1), _) => format!("along {track} by no more than {}", closed(self.amount(most))),
            _ => format!("along {track} by {} to {}", closed(self.amount(least)), closed(self.amount(most))),
        }
    }

    /// What a number on cells is called, as in `the seeds count`.
    pub fn quantity(&self, number: usize) -> String {
        match in_words(&self.rules.numbers[number].name) {
            _ if !self.rules.declared_numbers().contains(&number) => "stack height".into(),
            name if self.is_counted(number) => format!("number of {name}"),
            name => name,
        }
    }

    /// Whether its name is a plural, as `seeds` is and `level` is not.
    fn is_counted(&self, number: usize) -> bool {
        let name = &self.rules.numbers[number].name;
        name.ends_with('s') && !name.ends_with("ss")
    }

    fn is_one_square(&self, set: &Set) -> bool {
        matches!(set, Set::Origin | Set::Target) || matches!(set, Set::Fixed(squares) if squares.len() == 1)
    }

    pub(super) fn on_cells(&self, summary: Summary, number: usize, set: &Set) -> String {
        let (name, single) = (self.quantity(number), self.is_one_square(set));
        let squares = closed(self.noun(set, if single { Quantity::Every } else { Quantity::Many }));
        let how = if single { "" } else { ["total ", "lowest ", "highest "][summary as usize] };
        format!("the {how}{name} on {squares}")
    }

    pub(super) fn compared(
        &self,
        measure: &Measure,
        relation: Relation,
        other: Option<&Measure>,
        plus: &Number,
        verb: Verb,
    ) -> String {
        let have = verb.of("have", "has");
        let named = |measure: &Measure| match measure {
            Measure::Held(number) => self.quantity(*number),
            Measure::Ends(path) => {
                format!("number of {}s reached from it by going {}", self.cell(), closed(self.route(path, false)))
            }
        };
        if let (&Measure::Held(number), None, Number::Fixed(bound)) = (measure, other, plus) {
            let so_many = ["fewer than", "at most", "exactly", "at least", "more than"][relation as usize];
            let name = in_words(&self.rules.numbers[number].name);
            match bound {
                _ if !self.rules.declared_numbers().contains(&number) => {
                    return format!("{have} a stack of {so_many} {bound}");
                }
                1 if self.is_counted(number) && relation == Relation::AtLeast => return format!("{have} some {name}"),
                _ if self.is_counted(number) => return format!("{have} {so_many} {bound} {name}"),
                _ => {}
            }
        }
        let bound = match (other, plus) {
            (None, _) => closed(self.amount(plus)),
            (Some(other), Number::Fixed(0)) => format!("its {}", named(other)),
            (Some(other), _) => format!("its {} plus {}", named(other), closed(self.amount(plus))),
        };
        let stands = ["below", "of at most", "equal to", "of at least", "above"][relation as usize];
        format!("{have} a {} {stands} {bound}", named(measure))
    }

    pub(super) fn buried(&self, depth: usize, occupants: Occupants, verb: Verb) -> String {
        let piece = closed(self.noun(&Set::Holding(occupants & !Occupants::EMPTY), Quantity::One));
        let how_far = if depth == 1 { "just".into() } else { format!("{depth} places") };
        format!("{} {piece} {how_far} under the top", verb.of("have", "has"))
    }

    /// An effect on numbers or stacks, without its condition.
    pub(super) fn cell_deed(&self, effect: &Effect) -> Option<String> {
        let every = |set: &Set| (*set != Set::NOTHING).then(|| closed(self.noun(set, Quantity::Every)));
        let name = |number: &usize| in_words(&self.rules.numbers[*number].name);
        Some(match effect {
            Effect::SetNumber { number, squares, value, adds } => {
                let (whole, squares) = (self.quantity(*number), every(squares)?);
                match (adds, value) {
                    (false, Number::Fixed(0)) if self.is_counted(*number) => {
                        format!("take all the {} off {squares}", name(number))
                    }
                    (false, _) => format!("set the {whole} on {squares} to {}", self.amount(value)),
                    (true, &Number::Fixed(less)) if less < 0 => {
                        format!("take {} from the {whole} on {squares}", less.unsigned_abs())
                    }
                    (true, _) => format!("add {} to the {whole} on {squares}", closed(self.amount(value))),
                }
            }
            Effect::Gather { number, from, into } => {
                format!("move all the {} from {} to {}", name(number), every(from)?, self.squares((*into).into(), ""))
            }
            Effect::Sow { number, track, skips_origin } => {
                let skipping = if *skips_origin { " and passing over the one that they came from" } else { "" };
                let (name, cell) = (name(number), self.cell());
                format!(
                    "pick up all its {name}, and sow them one to a {cell} along {}, going round again at its end{skipping}",
                    self.track(track)
                )
            }
            Effect::Unstack(end, set) => {
                format!("remove the {} piece of {}", if *end == End::Top { "top" } else { "bottom" }, every(set)?)
            }
            Effect::Tuck(piece, set) => format!("put {} at the bottom of {}", self.new_piece(*piece), every(set)?),
            _ => return None,
        })
    }
}
