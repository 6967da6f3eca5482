//! What `go` asks for.

use boardwright_arena::{Description, PlayerKind};
use boardwright_engine::{Line, Move};
use boardwright_players::MAX_DEPTH;
use boardwright_players::outside::legal_move;
use boardwright_players::outside::uci::from_uci;
use std::time::Duration;

/// With no count of moves to go, a move takes this share of the clock.
const MOVES_TO_GO: u64 = 30;
const FOR_EVER: u64 = 1_000_000_000;
/// A tree search has no depth, so it gives up looking for a mate after this many simulations.
const MATE_SIMULATIONS: u64 = 1_000_000;

pub struct Go {
    /// With the limits of this search.
    pub player: Description,
    /// The legal moves among `searchmoves`.
    pub among: Vec<Move>,
    /// It may not answer before `stop` or `ponderhit`.
    pub is_held: bool,
    /// For the whole move, however many steps it has. When pondering, it runs from `ponderhit`.
    pub time: Option<Duration>,
}

impl Go {
    pub fn read(words: &[&str], line: &mut Line, player: &Description) -> Go {
        let number = |key: &str| {
            Some(words.windows(2).find(|pair| pair[0] == key)?[1].parse::<i64>().ok()?.max(1).unsigned_abs())
        };
        let [clock, increment] = [["wtime", "winc"], ["btime", "binc"]][line.position.turn().index()].map(number);
        let share = clock.map(|clock| {
            (clock / number("movestogo").unwrap_or(MOVES_TO_GO) + increment.unwrap_or(0) / 2).min(clock / 2)
        });
        let [is_infinite, ponders] = ["infinite", "ponder"].map(|word| words.contains(&word));
        let time = number("movetime").or(share).map(|time| time.clamp(1, FOR_EVER));
        let mate_depth = number("mate").map(|moves| moves.saturating_mul(2) - 1);
        let depth = [number("depth"), mate_depth].into_iter().flatten().min();
        let nodes = number("nodes").map(|nodes| nodes.min(u32::MAX.into()));
        // Only a search that prunes nothing can say that there is no mate.
        let exact = Description::of(PlayerKind::AlphaBeta);
        let player = if mate_depth.is_some() && player.kind() == PlayerKind::Strong && !player.has_limits() {
            &exact
        } else {
            player
        };
        // The strong player is timed from outside, so that it stays the same player from move to move.
        let is_timed_outside = (ponders || player.kind() == PlayerKind::Strong) && time.is_some();
        let limits = [
            ("depth", depth.map(|depth| depth.min(MAX_DEPTH.into()))),
            // Captures past the depth could show a longer mate first, and end the search.
            ("quiescence", mate_depth.and(Some(0))),
            ("sims", mate_depth.and(Some(MATE_SIMULATIONS)).filter(|_| nodes.or(time).is_none())),
            ("nodes", nodes),
            ("ms", if is_infinite || is_timed_outside { Some(FOR_EVER) } else { time }),
        ];
        let limits: Vec<_> = limits.into_iter().filter_map(|(key, limit)| Some((key, limit?))).collect();
        let named = words.iter().skip_while(|&&word| word != "searchmoves").skip(1);
        Go {
            player: if player.has_limits() { player.clone() } else { player.with_limits(&limits) },
            among: named.filter_map(|word| legal_move(line, &from_uci(word)).ok()).collect(),
            is_held: is_infinite || ponders,
            time: time.filter(|_| (ponders || !is_infinite) && !player.has_limits()).map(Duration::from_millis),
        }
    }
}
