//! A position as the board needs it: what stands where, and each legal step with its place.

use super::{Answer, Call};
use crate::failure::{Fallible, require};
use anyhow::Context as _;
use boardwright_engine::terms::in_check;
use boardwright_engine::{Error, Move, NoChoice, Position, Step};
use boardwright_records::san;
use boardwright_report::board::{Holding, Mark, Offer, RollOffer, Setup, names};
use boardwright_requests::jobs::Legality;
use boardwright_study::Winner;
use serde_json::{Value, json};

const MAX_STEPS: usize = 20_000;
const MAX_NAME_BYTES: usize = 10_000;

/// The steps of a named move, which is left unplayed. Where repetitions count, a game may go on past a draw that
/// nobody claimed.
pub fn read_move(position: &mut Position, name: &str) -> Result<Move, Error> {
    let steps = position.play_named(name).or_else(|error| {
        let mut unclaimed = position.clone();
        unclaimed.play_past_draws();
        let steps = unclaimed.play_named(name).ok().filter(|_| position.game().reads_history()).ok_or(error)?;
        *position = unclaimed;
        Ok(steps)
    })?;
    position.undo_move();
    Ok(steps)
}

/// Plays a move, and says how to write and draw it.
pub fn play(position: &mut Position, steps: &[Step]) -> Value {
    let (player, name) = (position.turn(), position.game().move_name(position.turn(), steps));
    let label = if let [only] = steps { san(position, *only) } else { name.clone() };
    let chance = position.is_roll().then(|| if position.is_before_setup() { "setup" } else { "dice" });
    let mark = |&step: &Step| {
        let mark = Mark::of(position, step);
        position.play_unchecked(step);
        mark
    };
    let marks: Vec<_> = steps.iter().map(mark).collect();
    json!({ "move": name, "label": label, "player": Winner::from(player), "marks": marks, "chance": chance })
}

/// A line that has stopped being legal, as one does when its rules are edited, is shown as far as it goes.
pub fn show(call: &Call) -> Answer {
    let game = call.game()?.game.clone();
    let start = call.field::<Option<&str>>("start")?.map(|text| game.position(text)).transpose();
    let mut problem = start.as_ref().err().map(Error::to_string);
    let mut position = start.ok().flatten().unwrap_or_else(|| game.start());
    let (start, first_ply, mut plies) = (position.to_string(), position.ply(), Vec::new());
    for name in call.moves()? {
        call.go_on()?;
        match problem.is_none().then(|| read_move(&mut position, name)) {
            Some(Ok(steps)) => plies.push(play(&mut position, &steps)),
            Some(Err(error)) => problem = Some(error.to_string()),
            None => break,
        }
    }
    let mut ply = call.field::<Option<usize>>("ply")?.map_or(plies.len(), |ply| ply.min(plies.len()));
    (ply..plies.len()).for_each(|_| position.undo_move());
    let steps = find_steps(&mut position, &call.or_default::<Vec<&str>>("steps")?)?;
    let mut begun = (!steps.is_empty()).then(|| play(&mut position, &steps));
    if let Some(whole) = begun.take_if(|_| !position.is_mid_move()) {
        plies.splice(ply.., [whole]);
        ply += 1;
    }

    let (rules, mut legal, setup) = (game.rules(), Vec::new(), Setup::of(&position));
    let outcome = position.steps(&mut legal).and_then(NoChoice::outcome);
    require(legal.len() <= MAX_STEPS, format!("this position has more than {MAX_STEPS} steps to choose from"))?;
    let counters = Holding::all(&game).into_iter().map(|holding| counter(&position, holding));
    Ok(json!({
        "start": start,
        "first_ply": first_ply,
        "plies": plies,
        "ply": ply,
        "begun": begun,
        "problem": problem,
        "position": setup.position,
        "turn": setup.turn,
        "contents": setup.contents,
        "check": names(position.scene(None).set(&in_check(rules, position.turn()))),
        "counters": Value::from_iter(counters),
        "margin": position.margin(),
        "result": outcome.map(|outcome| outcome.winner.map_or(Winner::Draw, Winner::from)),
        "ending": outcome.map(|outcome| outcome.reason.describe(rules)),
        "roll": RollOffer::of(&mut position),
        "steps": legal.iter().map(|&step| call.go_on().map(|()| offer(&mut position, step))).collect::<Answer>()?,
    }))
}

pub fn legality(call: &Call) -> Answer {
    let (name, (_, mut line)): (&str, _) = (call.field("move")?, call.line()?);
    require(name.len() <= MAX_NAME_BYTES, format!("a move's name may have at most {MAX_NAME_BYTES} bytes"))?;
    Ok(json!(Legality::of(&mut line.position, name)))
}

/// The steps with some names, which begin or make one move.
fn find_steps(position: &mut Position, names: &[&str]) -> Fallible<Vec<Step>> {
    let (mut trial, mut found, mut legal) = (position.clone(), Vec::new(), Vec::new());
    for name in names {
        trial.steps_or_rolls(&mut legal);
        let step = legal.iter().find(|&&step| trial.game().move_name(trial.turn(), &[step]) == *name);
        let step = step.filter(|_| found.is_empty() || trial.is_mid_move());
        found.push(*step.with_context(|| format!("`{name}` is not a legal step"))?);
        trial.play_unchecked(found[found.len() - 1]);
    }
    Ok(found)
}

fn offer(position: &mut Position, step: Step) -> Value {
    let mut offer = json!(Offer::of(position, step));
    offer["label"] = san(position, step).into();
    offer
}

fn counter(position: &Position, Holding { index, name, owner, piece }: Holding) -> Value {
    json!({ "name": name, "owner": owner, "piece": piece, "count": position.counter(index) })
}
