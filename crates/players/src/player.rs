//! The one interface to every kind of player.

use crate::Work;
use boardwright_engine::{Line, Move, Position, Rng, Step};
use boardwright_rules::Player as Seat;
use boardwright_work::Context;
use std::time::Duration;

/// The time for the rest of a move whose first step was still being searched when it was interrupted.
const GRACE: Duration = Duration::from_millis(100);

/// A step, and what the search that chose it can say of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub step: Step,
    /// For the player to move: the margin where points count, and otherwise from −1 to 1.
    pub value: Option<f64>,
    pub nodes: u64,
    pub depth: Option<u32>,
    /// The steps expected, beginning with this one.
    pub line: Vec<Step>,
    /// If the search proved a win or a loss, the most steps that it takes.
    pub steps_to_end: Option<u32>,
    /// The name of the rule of thumb that chose it.
    pub reason: Option<String>,
    pub work: Work,
}

impl Found {
    pub fn new(step: Step) -> Found {
        Found {
            step,
            value: None,
            nodes: 0,
            depth: None,
            line: Vec::new(),
            steps_to_end: None,
            reason: None,
            work: Work::default(),
        }
    }
}

/// Hears now and then what a long search has found so far.
pub type Report<'a> = Option<&'a mut dyn FnMut(&Found)>;

/// A whole move, and what its player can say of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    pub steps: Vec<Step>,
    pub value: Option<f64>,
    pub nodes: u64,
    pub depth: Option<u32>,
    /// The moves expected, beginning with this one.
    pub line: Vec<String>,
    /// The winner's moves in a proven win, negative if the player to move loses.
    pub mate: Option<i32>,
    pub reason: Option<String>,
}

/// Why a player gave no legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Forfeit(pub String);

/// What an analyst asks for beyond a move.
pub struct Analysis<'a> {
    /// The legal moves to choose among, or none for all.
    pub among: &'a [Move],
    /// Hears of the search while it runs. A move of several steps may have only its first so far, and then no `line`.
    pub report: Option<&'a mut dyn FnMut(&Decision)>,
}

/// A named way to make a player. Each game gets new ones, so no game depends on which thread played it.
pub struct Entrant {
    pub name: String,
    pub make: Box<dyn Fn() -> Result<Box<dyn Player>, Forfeit> + Send + Sync>,
}

impl Entrant {
    pub fn new<P: Player + 'static>(
        name: impl ToString,
        make: impl Fn() -> Result<P, Forfeit> + Send + Sync + 'static,
    ) -> Entrant {
        Entrant { name: name.to_string(), make: Box::new(move || Ok(Box::new(make()?))) }
    }
}

/// A player of one game. Each method is given a game in which it has a choice, and leaves the line as it found it. Once the
/// context is over, it answers as soon as it can.
///
/// ```
/// use boardwright_engine::{Game, Line, Rng};
/// use boardwright_players::{Mcts, MctsSettings, Player};
/// use boardwright_rules::Source;
/// use boardwright_work::Context;
///
/// let game = Game::new(Source::open("tic-tac-toe")?.check(&[])?.rules)?;
/// let mut line = Line::new(&game, Some("3/xx1/XX1 w"))?;
/// let decision = Mcts::new(MctsSettings::plain(100)).decide(&mut line, &mut Rng::new(1), Context::unlimited())?;
/// assert_eq!((decision.line[0].as_str(), decision.mate), ("c1", Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Player: Send {
    /// Picks one of `steps`, which are legal, and says what it can of it.
    fn search(
        &mut self,
        line: &mut Line,
        steps: &[Step],
        rng: &mut Rng,
        context: &Context,
        report: Report,
    ) -> Result<Found, Forfeit>;

    /// Only picks one, and adds what that took to `work`. This is for games played in bulk, so a search skips forced
    /// steps, and remembers nothing from earlier ones: any game can then be played again from its random numbers.
    fn choose(
        &mut self,
        line: &mut Line,
        steps: &[Step],
        rng: &mut Rng,
        context: &Context,
        work: &mut Work,
    ) -> Result<Step, Forfeit> {
        let found = self.search(line, steps, rng, context, None)?;
        *work += found.work;
        Ok(found.step)
    }

    /// The time for a whole move, which [`Player::decide`] shares among its steps.
    fn move_time(&self) -> Option<Duration> {
        None
    }

    /// Chooses a whole move.
    fn decide(&mut self, line: &mut Line, rng: &mut Rng, context: &Context) -> Result<Decision, Forfeit> {
        self.analyse(line, rng, context, Analysis { among: &[], report: None })
    }

    /// As [`Player::decide`], for an analyst.
    fn analyse(
        &mut self,
        line: &mut Line,
        rng: &mut Rng,
        context: &Context,
        analysis: Analysis,
    ) -> Result<Decision, Forfeit> {
        let mut decision = Decision::default();
        let result = play_move(self, line, rng, context, analysis, &mut decision);
        decision.steps.iter().for_each(|_| line.position.undo());
        result.map(|()| decision)
    }
}

/// Searches and plays one step after another, and adds each to the decision.
fn play_move<P: Player + ?Sized>(
    player: &mut P,
    line: &mut Line,
    rng: &mut Rng,
    context: &Context,
    Analysis { among, mut report }: Analysis,
    decision: &mut Decision,
) -> Result<(), Forfeit> {
    let (mut context, mut legal, mut expected) = (context.within(player.move_time()), Vec::new(), None::<Found>);
    while (decision.steps.is_empty() || line.position.is_mid_move()) && line.position.steps(&mut legal).is_none() {
        if !among.is_empty() {
            let next = |allowed: &Move| allowed.strip_prefix(&decision.steps[..])?.first().copied();
            legal.retain(|&step| among.iter().any(|allowed| next(allowed) == Some(step)));
        }
        // What the last search expected next has been searched better than there is now time for.
        let found = match expected.filter(|next| context.is_over() && legal.contains(&next.step)) {
            Some(found) => found,
            None => {
                if context.is_stopped() && !decision.steps.is_empty() {
                    context = Context::default().within(GRACE);
                }
                let halves = context.time_left().is_some() && may_go_on(&mut line.position, &legal);
                let context = if halves { context.share(0.5) } else { context.clone() };
                let mut relay = report.as_mut().map(|report| {
                    let (mut copy, decision) = (line.position.clone(), &*decision);
                    move |found: &Found| report(&decision.with_step(found, &mut copy))
                });
                player.search(line, &legal, rng, &context, relay.as_mut().map(|relay| relay as _))?
            }
        };
        *decision = decision.with_step(&found, &mut line.position);
        line.position.play_unchecked(found.step);
        expected = found.line.get(1).map(|&step| Found {
            step,
            nodes: 0,
            line: found.line[1..].to_vec(),
            steps_to_end: found.steps_to_end.map(|steps| steps.saturating_sub(1)),
            ..found.clone()
        });
    }
    Ok(())
}

/// Whether any of these steps leaves the move unfinished.
fn may_go_on(position: &mut Position, steps: &[Step]) -> bool {
    steps.iter().any(|&step| {
        position.play_unchecked(step);
        let goes_on = position.is_mid_move();
        position.undo();
        goes_on
    })
}

impl Decision {
    /// This move with one more step, found in the position that its steps so far lead to.
    fn with_step(&self, found: &Found, position: &mut Position) -> Decision {
        let expected = if found.line.is_empty() { std::slice::from_ref(&found.step) } else { &found.line };
        let (mover, moves) = (position.turn(), whole_moves(position, &self.steps, expected));
        let mate = found.steps_to_end.zip(found.value).map(|(steps, value)| {
            let (winner, sign) = if value > 0.0 { (mover, 1) } else { (mover.opponent(), -1) };
            // Where the line stops short of the end, each step beyond it is taken for a turn.
            let beyond = (steps as usize).saturating_sub(expected.len());
            let ends_on_winner = moves.last().is_some_and(|(player, _)| *player == winner);
            let shown = moves.iter().filter(|(player, _)| *player == winner).count();
            sign * (shown + (beyond + usize::from(!ends_on_winner)) / 2).max(1) as i32
        });
        Decision {
            steps: [&self.steps[..], &[found.step]].concat(),
            value: found.value,
            nodes: self.nodes + found.nodes,
            depth: found.depth,
            line: moves.into_iter().map(|(_, name)| name).collect(),
            mate,
            reason: self.reason.clone().or_else(|| found.reason.clone()),
        }
    }
}

/// The movers and names of the moves that some steps complete, when those `taken` have begun the first.
fn whole_moves(position: &mut Position, taken: &[Step], steps: &[Step]) -> Vec<(Seat, String)> {
    let (mut moves, mut begun) = (Vec::new(), taken.to_vec());
    for &step in steps {
        let mover = position.turn();
        position.play_unchecked(step);
        begun.push(step);
        if !position.is_mid_move() {
            moves.push((mover, position.game().move_name(mover, &std::mem::take(&mut begun))));
        }
    }
    steps.iter().for_each(|_| position.undo());
    moves
}
