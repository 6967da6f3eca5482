//! People's games, counted as the computer's are.

use super::samples::{Sample, plies};
use crate::Winner;
use boardwright_arena::stats::{Tally, tidy};
use boardwright_engine::Position;
use boardwright_records::{Recorded, Remark};
use boardwright_share::tags;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// So many games can be stepped through, those with comments first, and so many comments are shown.
const MAX_SAMPLES: usize = 30;
const MAX_COMMENTS: usize = 500;
/// The levels of a shared page, in order.
const LEVELS: [&str; 3] = ["beginner", "keen", "strongest"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playtests {
    /// A game that was saved more than once is counted once.
    pub games: u64,
    /// People against each other, and then against each level of the computer.
    pub groups: Vec<PlaytestGroup>,
    pub comments: Vec<Comment>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlaytestGroup {
    /// The computer's level, or nothing where people played each other.
    pub computer: Option<String>,
    /// The first player's results in the games that finished.
    pub first: Tally,
    /// The people's, against the computer.
    pub people: Tally,
    pub unfinished: u64,
    /// The finished games in which a move was taken back.
    pub taken_back: u64,
    /// The mean length of those that finished, if any did.
    pub plies: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Comment {
    /// Its game's number, from 1.
    pub game: usize,
    pub by: String,
    pub text: String,
}

impl Playtests {
    /// Also gives some of the games to step through.
    pub(super) fn of(start: &Position, saved: &[Recorded]) -> Option<(Playtests, Vec<Sample>)> {
        let (games, comments) = distinct(saved);
        let mut groups = BTreeMap::<_, Vec<&Recorded>>::new();
        for game in &games {
            let level = computer(game).map(|_| game.tag(tags::LEVEL).unwrap_or_default());
            let rank = level.map(|level| LEVELS.iter().position(|&known| known == level).unwrap_or(LEVELS.len()));
            groups.entry(rank).or_default().push(game);
        }
        let group = |(rank, games): (Option<usize>, Vec<&Recorded>)| {
            PlaytestGroup::of(rank.map(|rank| LEVELS.get(rank).unwrap_or(&"other").to_string()), &games)
        };
        let commented = BTreeSet::from_iter(comments.iter().map(|comment| comment.game));
        let mut shown = Vec::from_iter((1..).zip(&games).filter(|(_, game)| game.plies > 0));
        shown.sort_by_key(|(number, _)| !commented.contains(number));
        shown.truncate(MAX_SAMPLES);
        shown.sort_by_key(|shown| shown.0);
        let sample = |(number, game): (usize, &&Recorded)| Sample {
            level: format!("playtest {number}"),
            result: game.result.unwrap_or(Winner::Draw),
            ending: game.ending.clone().unwrap_or_else(|| game.result.map_or("unfinished", |_| "as recorded").into()),
            plies: game.plies,
            moves: plies(start.clone(), &game.steps),
        };
        let playtests = Playtests {
            games: games.len() as u64,
            groups: groups.into_iter().map(group).collect(),
            comments: comments.into_iter().take(MAX_COMMENTS).collect(),
        };
        (!games.is_empty()).then(|| (playtests, shown.into_iter().map(sample).collect()))
    }

    pub fn between_people(&self) -> Option<&PlaytestGroup> {
        self.groups.iter().find(|group| group.computer.is_none())
    }
}

impl PlaytestGroup {
    fn of(level: Option<String>, games: &[&Recorded]) -> PlaytestGroup {
        let (mut group, mut plies) = (PlaytestGroup { computer: level, ..PlaytestGroup::default() }, 0.0);
        for game in games {
            let Some(result) = game.result else {
                group.unfinished += 1;
                continue;
            };
            let winner = Some(result).filter(|&result| result != Winner::Draw);
            group.first.record(winner.map(|winner| winner == Winner::First));
            computer(game).into_iter().for_each(|seat| group.people.record(winner.map(|winner| winner != seat)));
            group.taken_back += u64::from(game.tag(tags::TAKEBACKS).is_some());
            plies += f64::from(game.plies);
        }
        PlaytestGroup { plies: (group.first.games() > 0).then(|| tidy(plies / group.first.games() as f64)), ..group }
    }
}

fn computer(game: &Recorded) -> Option<Winner> {
    let seats = [("first", Winner::First), ("second", Winner::Second)];
    seats.into_iter().find(|seat| game.tag(tags::COMPUTER) == Some(seat.0)).map(|seat| seat.1)
}

/// A playtester's second file repeats their first, and two friends each save the game that they sent to and fro. So each
/// game is taken as far as any copy of it goes, with the comments of all.
fn distinct(saved: &[Recorded]) -> (Vec<&Recorded>, BTreeSet<Comment>) {
    let (mut games, mut places, mut comments) = (Vec::<&Recorded>::new(), HashMap::new(), BTreeSet::new());
    for game in saved {
        let place = game.tag(tags::ID).map_or(games.len(), |id| *places.entry(id).or_insert(games.len()));
        let progress = |game: &Recorded| (game.result.is_some(), game.plies);
        match games.get_mut(place) {
            Some(known) if progress(game) >= progress(known) => *known = game,
            Some(_) => {}
            None => games.push(game),
        }
        let is_person = |seat: &usize| computer(game) != Some([Winner::First, Winner::Second][*seat]);
        let mut names = Vec::from_iter((0..2).filter(is_person).map(|seat| game.players[seat].trim()));
        names.retain(|name| !name.is_empty());
        names.dedup();
        let notes = game.notes.iter().filter_map(|note| match &note.remark {
            Remark::Comment(text) if !text.trim_start().starts_with("[%") => Some(text.as_str()),
            _ => None,
        });
        let comment = |text: &str| Comment { game: place + 1, by: names.join(" and "), text: text.trim().into() };
        comments.extend(game.tag(tags::COMMENT).into_iter().chain(notes).map(comment));
    }
    (games, comments)
}
