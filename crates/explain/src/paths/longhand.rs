//! Any path in words: by its cheapest cover where it has a short one, and otherwise part by part.

use super::Setting;
use crate::english::number;
use crate::speaker::Speaker;
use crate::terms::{Quantity, sequence_parts};
use boardwright_rules::{Path, Piece};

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
        let mut setting = Setting::new(*self, mover, keeps_passed);
        let covered = setting.cover(path).map(|cover| cover.iter().map(|phrase| setting.tell(phrase)).collect());
        let length = |lines: &Vec<String>| lines.iter().map(String::len).sum::<usize>();
        if let Some(short) = covered.clone().filter(|lines| length(lines) <= SHORT) {
            return short;
        }
        let longhand = match path {
            Path::Choice(parts) => {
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
            _ if mover.is_some() => vec![format!("goes {}", self.part_by_part(path, keeps_passed))],
            _ => vec![self.part_by_part(path, keeps_passed)],
        };
        // A cover is easier to follow than a nest of brackets, so it may be somewhat longer.
        covered.filter(|lines| length(lines) <= 2 * length(&longhand)).unwrap_or(longhand)
    }

    fn part_by_part(&self, path: &Path, keeps_passed: bool) -> String {
        match path {
            Path::Step(step) => format!("by a leap of {}", self.leaps(&[*step])),
            Path::Test(set) => format!("nowhere, if on ({})", self.noun(set, Quantity::One)),
            Path::Repeat(body) => format!("({}) any number of times, or not at all", self.route(body, keeps_passed)),
            Path::Choice(_) => self.route(path, keeps_passed),
            Path::Sequence(parts) if parts.is_empty() => "nowhere".into(),
            Path::Sequence(parts) => self.stretches(parts, keeps_passed).join("; then "),
        }
    }

    /// Each part that steps together with the tests that follow it, counting those that come several times over.
    fn stretches(&self, parts: &[Path], keeps_passed: bool) -> Vec<String> {
        let parts = &with_bodies_whole(parts);
        let joins = |a: &Path, b: &Path| !matches!(a, Path::Repeat(_)) && matches!(b, Path::Test(_));
        let mut stretches: Vec<Path> = parts.chunk_by(joins).map(|parts| Path::sequence(parts.to_vec())).collect();
        if stretches.len() == 1 {
            stretches = parts.to_vec();
        }
        let (mut told, mut rest) = (Vec::new(), &stretches[..]);
        while let Some(first) = rest.first() {
            let times = rest.iter().take_while(|stretch| *stretch == first).count();
            let goes_on = matches!(rest.get(times), Some(Path::Repeat(body)) if **body == *first);
            let route = self.route(first, keeps_passed);
            told.push(match (times, goes_on) {
                (1, false) => route,
                (_, false) => format!("({route}) {} times", number(times as i64)),
                (_, true) => format!("({route}) {} or more times", number(times as i64)),
            });
            rest = &rest[times + usize::from(goes_on)..];
        }
        told
    }
}

/// The parts, with any that spell out the body of the repeat after them made one.
fn with_bodies_whole(parts: &[Path]) -> Vec<Path> {
    let mut whole = Vec::new();
    for part in parts {
        if let Path::Repeat(body) = part
            && let Some(before) = whole.strip_suffix(sequence_parts(body))
        {
            whole.truncate(before.len());
            whole.push((**body).clone());
        }
        whole.push(part.clone());
    }
    whole
}
