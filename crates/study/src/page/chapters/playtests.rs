//! People's games beside the computer's, and what they said.

use crate::page::score_range;
use crate::{Comment, Level, PlaytestGroup, Study};
use boardwright_arena::stats::Tally;
use boardwright_report::chart::{Axis, Ranges};
use boardwright_report::words::{capitalised, count, mean};
use boardwright_report::{Cell, Chapter, Figure, Table};
use boardwright_rules::Player;

pub fn chapter(study: &Study) -> Option<Chapter> {
    let playtests = study.playtests.as_ref()?;
    let comment =
        |Comment { game, by, text }: &Comment| vec![Cell::new(count(*game)), Cell::new(by), Cell::prose(text)];
    let comments = (!playtests.comments.is_empty()).then(|| {
        let table = Table::new(["Game", "Who", "Comment"], playtests.comments.iter().map(comment));
        Figure::new("What they said", "Their games are among the sample games, by these numbers.", table).wide()
    });
    let balance = playtests.between_people().and_then(|people| balance(study, people));
    Some(Chapter::new(
        "playtests",
        "Playtests",
        "The games that people played. They take no part in the verdict on best play.",
        [Some(results(study, &playtests.groups)), balance, comments].into_iter().flatten().collect(),
    ))
}

fn computers(level: &Level) -> String {
    format!("{} computers", capitalised(level.title()))
}

fn results(study: &Study, groups: &[PlaytestGroup]) -> Figure {
    let row = |who: Cell, first: Tally, unfinished: u64, plies: Option<f64>| {
        let counts = [first.games() + unfinished, first.wins, first.losses, first.draws, unfinished];
        let cells = counts.map(count).into_iter().chain([plies.map_or("–".into(), mean)]);
        Vec::from_iter([who].into_iter().chain(cells.map(Cell::new)))
    };
    let of_people = groups.iter().map(|group| {
        let who = group.computer.as_ref().map_or("People".into(), |level| format!("People against the {level} level"));
        let won = group.computer.as_ref().map(|_| format!("people won {}", count(group.people.wins)));
        let taken_back = (group.taken_back > 0).then(|| format!("moves taken back in {}", count(group.taken_back)));
        let note = Vec::from_iter(won.into_iter().chain(taken_back)).join("; ");
        row(Cell::new(who).noting(note), group.first, group.unfinished, group.plies)
    });
    let of_computers = study.strengths().skip(1);
    let of_computers = of_computers
        .map(|level| row(Cell::new(computers(level)), level.finished(), level.stopped(), Some(level.plies)));
    let [first, second] = match study.is_puzzle() {
        true => ["Solved", "Failed"].map(String::from),
        false => Player::BOTH.map(|player| capitalised(&format!("{} wins", study.setup.label(player)))),
    };
    let head = ["Players", "Games", &first, &second, "Drawn", "Unfinished", "Plies"];
    let caption =
        "A game that was saved more than once is counted once. People's plies are those of their finished games.";
    Figure::new("Results and lengths", caption, Table::new(head, of_people.chain(of_computers))).wide()
}

fn balance(study: &Study, people: &PlaytestGroup) -> Option<Figure> {
    let levels = study.strengths().skip(1).map(|level| (computers(level), level.finished()));
    let rows = [("People".into(), people.first)].into_iter().chain(levels).filter(|(_, tally)| tally.games() > 0);
    let axis = Axis::of_shares(&format!("{}'s score", study.setup.label(Player::First))).with_reference(0.5);
    let ranges = Ranges { axis, rows: rows.map(|(who, tally)| score_range(who, tally)).collect() };
    let caption = "Between equals, with 95% intervals. Games against the computer show skill, and not the seats.";
    (people.first.games() > 1 && !study.is_puzzle()).then(|| Figure::new("Who is ahead", caption, ranges).wide())
}
