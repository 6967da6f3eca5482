//! Routes as they were written, for those that turn from the move's direction, count, or have a word of their own.

use super::{Quantity, Verb};
use crate::clauses::closed;
use crate::speaker::Speaker;
use boardwright_report::words::{number, times};
use boardwright_rules::analysis::Term;
use boardwright_rules::{Distance, Path, Route, RouteWord, Set, Written};

/// The parts of a sequence, with those of the sequences inside it.
fn in_order(route: &Route) -> Vec<&Route> {
    match route {
        Route::Sequence(parts) => parts.iter().flat_map(in_order).collect(),
        other => vec![other],
    }
}

/// What a route does if it may also do nothing.
fn optional(route: &Route) -> Option<&Route> {
    let Route::Choice(parts) = route else { return None };
    if let [stay, other] = &parts[..]
        && in_order(stay).is_empty()
    {
        Some(other)
    } else {
        None
    }
}

/// A choice of single steps.
fn as_steps(route: &Route) -> Option<Path> {
    match route {
        Route::Step(step) => Some(Path::Step(*step)),
        Route::Choice(parts) => parts.iter().map(as_steps).collect::<Option<Vec<_>>>().map(Path::choice),
        _ => None,
    }
}

fn bearing(degrees: i32) -> String {
    match degrees {
        0 => "straight on".into(),
        -180 | 180 => "back".into(),
        _ => format!("{}° to the {}", degrees.abs(), if degrees > 0 { "left" } else { "right" }),
    }
}

impl<'a> Speaker<'a> {
    pub fn written_route(&self, path: &Path) -> Option<&'a Route> {
        if let Written::Route(route) = &self.gloss(Term::Path(path))?.written { Some(route) } else { None }
    }

    /// The words that follow "go".
    pub fn tell_route(&self, route: &Route) -> String {
        let (parts, mut texts) = (in_order(route), Vec::<String>::new());
        let mut from = String::new();
        for (index, same) in parts.chunk_by(|a, b| a == b).enumerate() {
            let count = same.len();
            let text = match (same[0], optional(same[0])) {
                (Route::Test(set), _) => {
                    let place = closed(self.noun(set, Quantity::One));
                    match texts.last_mut() {
                        Some(last) if last.starts_with('(') => *last += &format!(", ending on {place}"),
                        Some(last) => *last += &format!(" to {place}"),
                        None if index + 1 == parts.len() => texts.push(format!("nowhere, if on {place}")),
                        None => from += &format!("from {place}, "),
                    }
                    continue;
                }
                (_, Some(body)) => format!("({}) up to {}", self.tell_route(body), times(count)),
                (only, _) if count == 1 => self.tell_part(only),
                (each, _) => format!("({}) {}", self.tell_part(each), times(count)),
            };
            texts.push(text);
        }
        if texts.is_empty() { "nowhere".into() } else { from + &texts.join(", then ") }
    }

    fn tell_part(&self, route: &Route) -> String {
        let cell = self.cell();
        match route {
            _ if let Some(steps) = as_steps(route) => Speaker { heading: None, ..*self }.route(&steps, false),
            Route::Turn(degrees) => format!("one {cell} {}", bearing(*degrees)),
            Route::Choice(parts) => {
                let ways = Vec::from_iter(parts.iter().map(|part| self.tell_part(part)));
                let is_inner =
                    |text: &str| text.strip_prefix("either ").map_or_else(|| format!("({text})"), str::to_owned);
                format!("either {}", Vec::from_iter(ways.iter().map(|way| is_inner(way))).join(" or "))
            }
            Route::Repeat(body) => format!("({}) any number of times", self.tell_route(body)),
            Route::Across(inner, crosses) => format!(
                "({}) {} a {} at each step",
                self.tell_route(inner),
                if *crosses { "crossing" } else { "without crossing" },
                self.marker()
            ),
            Route::Times(body, distance) => {
                format!("({}) as many times as {}", self.tell_route(body), self.distance(distance))
            }
            Route::Word(RouteWord::Track(track, distance), _) => self.along_track(track, distance),
            Route::Word(RouteWord::Link, _) => "one step along a line".into(),
            Route::Word(RouteWord::Anywhere, _) => "anywhere on the board".into(),
            Route::Word(RouteWord::WholeLine, _) => {
                "any distance or none, either way along the line of the move".into()
            }
            Route::Word(RouteWord::Paired(from, to), _) => self.pairing(from, to),
            Route::Step(_) | Route::Test(_) | Route::Sequence(_) => self.tell_route(route),
        }
    }

    fn distance(&self, distance: &Distance) -> String {
        let (route, more) = match distance {
            Distance::Number(amount) => return self.amount(amount),
            Distance::Ends(route, more) => (route, *more),
        };
        let counted = match in_order(route)[..] {
            [Route::Word(RouteWord::WholeLine, _), Route::Test(set)] => {
                format!("{} on the whole line of the move", closed(self.noun(set, Quantity::Many)))
            }
            _ => format!("{}s that can be reached from there by going {}", self.cell(), closed(self.tell_route(route))),
        };
        match more {
            0 => format!("there are {counted}"),
            _ => format!(
                "there are {counted}, {} {}",
                if more < 0 { "less" } else { "plus" },
                number(more.saturating_abs())
            ),
        }
    }

    /// What is true of a square that such a route leads to, or from.
    pub fn on_written_route(&self, start: &Set, path: &Path, verb: Verb) -> Option<String> {
        let can = if verb.negated { "cannot" } else { "can" };
        if let Some(route) = self.written_route(&path.reversed()).filter(|_| *start == Set::EVERYWHERE) {
            return Some(match in_order(route)[..] {
                [&Route::Turn(degrees), Route::Test(next)] => {
                    let place = match degrees {
                        0 => "straight ahead".into(),
                        -180 | 180 => "straight behind".into(),
                        _ => format!("next to it, {}", bearing(degrees)),
                    };
                    format!("{} {} {place}", verb.of("have", "has"), closed(self.noun(next, Quantity::One)))
                }
                _ => format!("{can} be left by going {}", self.tell_route(route)),
            });
        }
        let (route, from) = (self.written_route(path)?, closed(self.noun(start, Quantity::One)));
        Some(match in_order(route)[..] {
            [&Route::Turn(degrees)] => format!("{} one {} {} from {from}", verb.be(), self.cell(), bearing(degrees)),
            [&Route::Turn(degrees), test @ Route::Test(members), Route::Repeat(more)]
                if in_order(more) == [&Route::Turn(0), test] =>
            {
                let members = closed(self.noun(members, Quantity::Many));
                format!("{} in the unbroken row of {members} that runs {} from {from}", verb.be(), bearing(degrees))
            }
            [Route::Word(RouteWord::Paired(own, same), _)] if own == same => {
                format!("{} in the same {} as {from}", verb.be(), self.regions(own).one)
            }
            _ => format!("{can} be reached from {from} by going {}", self.tell_route(route)),
        })
    }
}
