//! Counters that outgrow the range in which the rules' arithmetic is exact, and cells that outgrow their `up to`.
//!
//! Most rules only count, and cannot overflow. The others are rewritten before they are compiled: an assignment that
//! would leave the range is not made, and names its counter in a hidden one, the alarm, which ends the game.

use crate::layout::PLY;
use crate::{Error, Game, Position};
use boardwright_rules::analysis::Ranges;
use boardwright_rules::{Cond, Counter, Counts, Effect, Ending, Number, Player, Relation, Rules, Set, Verdict};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// The name of the ending that the alarm sets off, which is no index of a written one.
pub(crate) const ALARM_ENDING: usize = usize::MAX;

/// What keeps one game's counters in range.
pub(crate) struct Guard {
    ranges: Ranges,
    /// The most that a position's text may give a counter, if the rules need no alarm.
    safe_start: Option<u64>,
    has_alarm: bool,
    met: Mutex<Met>,
}

/// The overflows that play has run into.
#[derive(Default)]
struct Met {
    times: u64,
    last_counter: usize,
    stops: Vec<Weak<AtomicBool>>,
}

impl Guard {
    pub fn new(rules: &Rules) -> Guard {
        let ranges = Ranges::of(rules);
        let can_overflow = |effect| out_of_range(rules, effect).is_some();
        let has_cells = rules.stacks.is_some() || rules.turns.iter().flat_map(|turn| turn.effects()).any(can_overflow);
        let safe_start = ranges.safe_start(rules);
        Guard { safe_start, has_alarm: has_cells || safe_start.is_none(), ranges, met: Mutex::default() }
    }

    /// The rules to compile or walk. Their moves and counters keep their indexes.
    pub fn apply(&self, rules: &Arc<Rules>) -> Arc<Rules> {
        if !self.has_alarm {
            return rules.clone();
        }
        let (written, mut rules, alarm) = (rules, Rules::clone(rules), rules.counters.len());
        // The numbers on cells are named after the counters.
        let name_of = |number: usize| (alarm + number + 1) as i64;
        rules.stacks.iter_mut().for_each(|stacks| stacks.alarm = Some((alarm, name_of(stacks.height))));
        let counts = Counts::Tally { written: false };
        rules.counters.push(Counter { name: "overflow".to_owned(), owner: None, counts, start: 0 });
        let is_silent = || Cond::equal(Number::Counter(alarm), Number::Fixed(0));
        let checked = |effect: Effect| {
            if let (Some(is_out), &Effect::SetNumber { number, .. }) = (out_of_range(written, &effect), &effect) {
                let raised = Number::choose(is_out, Number::Fixed(name_of(number)), Number::Counter(alarm));
                return vec![Effect::SetCounter(alarm, raised), effect];
            }
            let (Effect::SetCounter(counter, value), None) = (effect.clone(), self.safe_start) else {
                return vec![effect];
            };
            let most = self.ranges.counters[counter] as i64;
            let is_out =
                Cond::less(Number::Fixed(most), value.clone()).or(Cond::less(value.clone(), Number::Fixed(-most)));
            let raised = Number::choose(is_out, Number::Fixed(counter as i64 + 1), Number::Counter(alarm));
            let kept = Number::choose(is_silent(), value, Number::Counter(counter));
            vec![Effect::SetCounter(alarm, raised), Effect::SetCounter(counter, kept)]
        };
        for turn in &mut rules.turns {
            let lists = turn.moves.iter_mut().map(|rule| &mut rule.effects).chain([&mut turn.before, &mut turn.after]);
            lists.for_each(|effects| *effects = effects.drain(..).flat_map(checked).collect());
            // A ban that read a stale counter could hide the step that overflows.
            let bans =
                turn.moves.iter_mut().map(|rule| &mut rule.ban).chain(turn.bans.iter_mut().map(|ban| &mut ban.when));
            bans.for_each(|ban| *ban = is_silent().and(ban.clone()));
            // Nobody wins by it, but an ending that draws can be played past.
            let verdict = Verdict::Win(Player::First);
            turn.endings.insert(0, Ending { name: ALARM_ENDING, when: is_silent().negated(), verdict });
        }
        Arc::new(rules)
    }

    /// What has overflowed, as in [`Reason::Overflow`](crate::Reason::Overflow), given a state's words from its first counter on.
    pub fn culprit(&self, counters: &[u64]) -> Option<usize> {
        let alarm = counters.get(self.ranges.counters.len()).filter(|_| self.has_alarm)?;
        (*alarm as usize).checked_sub(1)
    }

    /// Tells every [`OverflowWatch`].
    #[cold]
    pub fn report(&self, counter: usize) {
        let mut met = self.met();
        (met.times, met.last_counter) = (met.times + 1, counter);
        met.stops.drain(..).filter_map(|stop| stop.upgrade()).for_each(|stop| stop.store(true, Relaxed));
    }

    fn met(&self) -> MutexGuard<'_, Met> {
        self.met.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// When an effect would give a cell a number that it cannot hold, if it ever could.
fn out_of_range(rules: &Rules, effect: &Effect) -> Option<Cond> {
    let Effect::SetNumber { number, squares, value, adds } = effect else { return None };
    let (most, zero) = (Number::Fixed(rules.numbers[*number].most.into()), Number::Fixed(0));
    let beyond = |relation, end: &Number| {
        Cond::any(squares.clone().and(Set::holding_number(*number, relation, end.clone().minus(value.clone()))))
    };
    let (is_negative, is_positive) = (Cond::less(value.clone(), zero.clone()), Cond::less(zero.clone(), value.clone()));
    let on_cell = match adds {
        true => {
            is_negative.and(beyond(Relation::Less, &zero)).or(is_positive.clone().and(beyond(Relation::Greater, &most)))
        }
        false => is_negative.or(Cond::less(most.clone(), value.clone())).and(Cond::any(squares.clone())),
    };
    let kept = Number::total(*number, if *adds { Set::EVERYWHERE } else { squares.clone().complement() });
    let in_all = Cond::less(most, kept.plus(Number::count(squares.clone()).times(value.clone())));
    Some(on_cell.or(is_positive.and(Cond::Fixed(rules.is_sown(*number))).and(in_all)))
        .filter(|cond| *cond != Cond::NEVER)
}

/// Notices an overflow in any play of a game: on any thread, in a search or in a playout.
///
/// Such a game has no result, so whatever was worked out meanwhile must not be reported.
#[derive(Clone)]
pub struct OverflowWatch {
    game: Game,
    earlier: u64,
}

impl OverflowWatch {
    /// Fails if a counter has overflowed since the watch began.
    pub fn check(&self) -> Result<(), Error> {
        let met = self.game.0.guard.met();
        if met.times == self.earlier { Ok(()) } else { Err(self.game.overflow_error(met.last_counter)) }
    }

    /// Raises a flag as soon as [`OverflowWatch::check`] would fail.
    pub fn raise(&self, stop: &Arc<AtomicBool>) {
        let mut met = self.game.0.guard.met();
        stop.fetch_or(met.times > self.earlier, Relaxed);
        met.stops.retain(|stop| stop.strong_count() > 0);
        met.stops.push(Arc::downgrade(stop));
    }
}

impl Game {
    /// Whether some step might make a counter or a cell overflow.
    pub fn may_overflow(&self) -> bool {
        self.0.guard.has_alarm
    }

    pub fn watch_overflow(&self) -> OverflowWatch {
        OverflowWatch { game: self.clone(), earlier: self.0.guard.met().times }
    }

    fn overflow_error(&self, counter: usize) -> Error {
        let rules = self.rules();
        if let Some(number) = counter.checked_sub(rules.counters.len()) {
            let (name, most) = (rules.numbers[number].name.clone(), rules.numbers[number].most);
            return Error::CellOverflow { name, most, is_sown: rules.is_sown(number) };
        }
        let name = rules.counters[counter].name.clone();
        Error::Overflow { counter: name, range: self.0.guard.ranges.counters[counter] }
    }

    /// Refuses a state from text whose numbers the rules cannot compute with.
    pub(crate) fn check_ranges(&self, state: &[u64]) -> Result<(), String> {
        let (rules, guard) = (self.rules(), &self.0.guard);
        for ((counter, &word), &range) in
            rules.counters.iter().zip(&state[self.0.layout.counters..]).zip(&guard.ranges.counters)
        {
            let most = guard.safe_start.unwrap_or(range);
            if (word as i64).unsigned_abs() > most {
                return Err(format!("`{}` must be from -{most} to {most}, or it could overflow", counter.name));
            }
        }
        let most = guard.ranges.ply - u64::from(rules.ply_limit);
        if state[PLY] > most { Err(format!("`ply` must be at most {most}, or it could overflow")) } else { Ok(()) }
    }
}

impl Position {
    /// Fails if the steps that led here made a counter overflow.
    pub fn check_overflow(&self) -> Result<(), Error> {
        let game = self.game();
        let culprit = game.0.guard.culprit(&self.state()[game.0.layout.counters..]);
        culprit.map_or(Ok(()), |counter| Err(game.overflow_error(counter)))
    }
}
