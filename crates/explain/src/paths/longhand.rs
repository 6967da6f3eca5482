//! Any path in words: by its cheapest cover where it has a short one, and otherwise part by part.

use super::Setting;
use super::directions::{family, is_unit};
use super::stretches::{Stretch, stretches};
use crate::speaker::Speaker;
use crate::terms::Quantity;
use boardwright_report::words::number;
use boardwright_rules::{Offset, Path, Piece};
use std::collections::BTreeMap;

/// A cover with more letters than this is compared with the path told part by part.
const SHORT: usize = 500;

impl Speaker<'_> {
    /// What a piece that walks the path can do, as in `moves like a knight`: one line for each kind of move.
    pub fn moves(&self, mover: Piece, path: &Path, keeps_passed: bool) -> Vec<String> {
        self.alternatives(Some(mover), path, keeps_passed)
    }

    /// The words that follow "go".
    pub fn route(&self, path: &Path, keeps_passed: bool) -> String {
        match &self.alternatives(None, path, keeps_passed)[..] {
            [] => "by no route at all".into(),
            [only] => only.clone(),
            several => format!("either ({})", several.join(") or (")),
        }
    }

    fn alternatives(&self, mover: Option<Piece>, path: &Path, keeps_passed: bool) -> Vec<String> {
        if let Some(route) = self.written_route(path) {
            return vec![format!("{}{}", if mover.is_some() { "goes " } else { "" }, self.tell_route(route))];
        }
        let mut setting = Setting::new(*self, mover, keeps_passed);
        let cover = if self.wanders(path) { None } else { setting.cover(path) };
        let covered = cover.map(|cover| cover.iter().map(|phrase| setting.tell(phrase)).collect());
        let length = |lines: &Vec<String>| lines.iter().map(String::len).sum::<usize>();
        if let Some(short) = covered.clone().filter(|lines| length(lines) <= SHORT) {
            return short;
        }
        let goes = |route: String| if mover.is_some() { format!("goes {route}") } else { route };
        let steps = self.single_steps(path).filter(|steps| !steps.contains(&Offset::ZERO));
        let longhand = match (path, steps) {
            (_, Some(steps)) => self.plain_steps(&steps).into_iter().map(goes).collect(),
            (Path::Choice(parts), _) => {
                let (plain, winding): (Vec<_>, Vec<_>) =
                    parts.iter().partition(|part| Setting::new(*self, None, false).ways(part).is_some());
                // The plain parts are covered together, unless that is what has just been tried.
                let groups = match winding.is_empty() {
                    true => plain.into_iter().cloned().collect(),
                    false => vec![Path::choice(plain.into_iter().cloned())],
                };
                let groups = groups.iter().chain(winding).filter(|group| **group != Path::NEVER);
                groups.flat_map(|group| self.alternatives(mover, group, keeps_passed)).collect()
            }
            _ => vec![goes(self.part_by_part(path, keeps_passed))],
        };
        // A cover is easier to follow than a nest of brackets, so it may be somewhat longer.
        covered.filter(|lines| length(lines) <= 2 * length(&longhand)).unwrap_or(longhand)
    }

    fn part_by_part(&self, path: &Path, keeps_passed: bool) -> String {
        match path {
            Path::Step(Offset::ZERO) => "nowhere".into(),
            Path::Test(set) => format!("nowhere, if on ({})", self.noun(set, Quantity::One)),
            Path::Repeat(_) => self.repeated(&Stretch::of(path), keeps_passed),
            Path::Step(_) | Path::Choice(_) => self.route(path, keeps_passed),
            Path::Sequence(parts) if parts.is_empty() => "nowhere".into(),
            Path::Sequence(parts) => self.in_turn(&stretches(parts), keeps_passed),
        }
    }

    /// Steps with no tests, which need no search: one line for each family of them.
    fn plain_steps(&self, steps: &[Offset]) -> Vec<String> {
        let cells = self.rules.board.cells;
        let mut families = BTreeMap::<_, Vec<Offset>>::new();
        steps.iter().for_each(|&step| families.entry(family(cells, step)).or_default().push(step));
        let line = |steps: Vec<Offset>| match is_unit(cells, steps[0]) {
            true => self.leaps(&steps),
            false => format!("by a leap of {}", self.leaps(&steps)),
        };
        families.into_values().map(line).collect()
    }

    fn in_turn(&self, stretches: &[Stretch], keeps_passed: bool) -> String {
        let mut text = String::new();
        for (index, stretch) in stretches.iter().enumerate() {
            text += &match (&stretch.body, index) {
                (Path::Test(set), 1..) if stretch.is_once() && !stretches[index - 1].is_once() => {
                    format!(", ending on ({})", self.noun(set, Quantity::One))
                }
                (_, 0) => self.repeated(stretch, keeps_passed),
                _ => format!("; then {}", self.repeated(stretch, keeps_passed)),
            };
        }
        text
    }

    fn repeated(&self, stretch: &Stretch, keeps_passed: bool) -> String {
        let route = self.route(&stretch.body, keeps_passed);
        let times = match (stretch.least, stretch.most) {
            (1, Some(1)) => return route,
            (0, None) => "any number of times, or not at all".into(),
            (0, Some(1)) => "once, or not at all".into(),
            (0, Some(most)) => format!("up to {} times, or not at all", number(most)),
            (least, None) => format!("{} or more times", number(least)),
            (least, Some(most)) if most == least => format!("{} times", number(most)),
            (least, Some(most)) if most == least + 1 => format!("{} or {} times", number(least), number(most)),
            (least, Some(most)) => format!("{} to {} times", number(least), number(most)),
        };
        format!("({route}) {times}")
    }

    /// Whether the path is a choice of ways taken a varying number of times, as `adjacent^1..3` is. It turns freely,
    /// which no phrase of a cover does.
    fn wanders(&self, path: &Path) -> bool {
        let Path::Sequence(parts) = path else { return false };
        let stretches = stretches(parts);
        let ([power] | [power, Stretch { body: Path::Test(_), .. }]) = &stretches[..] else { return false };
        power.most.is_some_and(|most| most > power.least.max(1)) && power.body.displacement().is_none()
    }
}
