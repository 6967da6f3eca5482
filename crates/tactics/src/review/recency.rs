//! The order in which games were played.

use boardwright_records::Recorded;
use std::cmp::Reverse;

/// The tags that give a time of day, each after the tag of the date that it belongs to.
const CLOCKS: [[&str; 2]; 5] =
    [["UTCDate", "UTCTime"], ["Date", "UTCTime"], ["Date", "Time"], ["Date", "StartTime"], ["Date", "EndTime"]];

/// The year, month, day, hour, minute and second. What is not known is 0.
fn moment(recorded: &Recorded) -> [[u32; 3]; 2] {
    let numbers = |text: Option<&str>| {
        let mut parts = text.unwrap_or_default().trim().split(['.', '-', '/', ':', ' ']);
        std::array::from_fn(|_| parts.next().and_then(|part| part.parse().ok()).unwrap_or(0))
    };
    let tags = CLOCKS.map(|names| names.map(|name| recorded.tag(name)));
    tags.into_iter().find(|tags| tags.iter().all(Option::is_some)).unwrap_or([recorded.date(), None]).map(numbers)
}

/// Sorts by date and time. Games that those do not tell apart keep their order, or reverse it if the list as a whole
/// runs from old to new.
pub fn sort_latest_first<T>(games: &mut [T], recorded: impl Fn(&T) -> &Recorded) {
    let mut dated = games.iter().map(|game| moment(recorded(game))).filter(|moment| moment[0] != [0; 3]);
    if dated.next().zip(dated.next_back()).is_some_and(|(first, last)| first < last) {
        games.reverse();
    }
    games.sort_by_cached_key(|game| Reverse(moment(recorded(game))));
}

#[test]
fn games_of_one_day_go_by_their_times_or_else_as_the_file_runs() {
    let order = |games: &[&str]| {
        let tag = |text: &str| text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned()));
        let game = |tags: &&str| Recorded { tags: tags.split(' ').filter_map(tag).collect(), ..Recorded::default() };
        let mut games = Vec::from_iter(games.iter().map(game).enumerate());
        sort_latest_first(&mut games, |game| &game.1);
        Vec::from_iter(games.iter().map(|game| game.0))
    };
    let times = ["Date=2024.03.09 Time=9:05:00", "Date=2024.03.09 Time=21:00:00", "Date=2024.03.09 Time=10:00:00"];
    assert_eq!(order(&times), [1, 2, 0]);
    assert_eq!(
        order(&["Date=2024.03.10 UTCDate=2024.03.09 UTCTime=23:00:00", "Date=2024.03.09 UTCTime=23:30:00"]),
        [1, 0]
    );
    assert_eq!(order(&["Date=2024.??.??", "", "Date=2024.9.1", "Date=2024.10.01", "Date=2024.10.01"]), [4, 3, 2, 0, 1]);
    assert_eq!(order(&["Date=2024.10.01", "Date=2024.10.01", "Date=2024.09.01"]), [0, 1, 2]);
}
