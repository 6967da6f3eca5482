//! A player's move, and the reasons that can be given in a position.

use super::position::{play, read_move};
use super::{Answer, Call};
use crate::failure::{Fallible, require};
use crate::folder::Folder;
use crate::shelf::Loaded;
use anyhow::Context as _;
use boardwright_engine::Line;
use boardwright_engine::{Position, Rng};
use boardwright_learn::{Model, Reason};
use boardwright_players::Player;
use boardwright_requests::Access;
use boardwright_rules::{Action, Square};
use boardwright_tactics::Expert;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::sync::Arc;

const MAX_TACTICS: usize = 24;
const MAX_FEATURES: usize = 6;

fn unfinished(call: &Call) -> Fallible<(Arc<Loaded>, Line, Rng)> {
    let (loaded, mut line) = call.line()?;
    require(line.position.outcome().is_none(), "the game is over")?;
    require(!line.position.is_roll(), "a roll comes first")?;
    let rng = Rng::for_job(call.seed()?, line.position.ply().into());
    Ok((loaded, line, rng))
}

pub fn best(call: &Call) -> Answer {
    let (loaded, mut line, mut rng) = unfinished(call)?;
    let text = call.field::<Option<&str>>("player")?.unwrap_or("strong");
    let mut player = (call.entrant(&loaded, text)?.make)()?;
    let decision = player.decide(&mut line, &mut rng, call.context)?;
    let mut position = line.position;
    let chosen = play(&mut position, &decision.steps);
    let replies = decision.line.iter().skip(1).map_while(|name| {
        let steps = read_move(&mut position, name).ok()?;
        Some(play(&mut position, &steps))
    });
    let expected: Vec<_> = [chosen].into_iter().chain(replies).collect();
    Ok(
        json!({ "line": expected, "value": decision.value, "depth": decision.depth, "nodes": decision.nodes, "rule": decision.reason }),
    )
}

pub fn why(call: &Call) -> Answer {
    let (loaded, mut line, mut rng) = unfinished(call)?;
    let advice = loaded.expert().map(|expert| advice(expert, &mut line, &mut rng, call)).transpose()?;
    let features = match call.field("model")? {
        Some(name) => learned_features(&call.studio.folder, name, &line.position)?,
        None => derived_features(&loaded, &mut line.position),
    };
    let tactics = match loaded.game.rules().beyond_pieces() {
        Some(_) => json!([]),
        None => tactics(loaded.tactician(), &mut line.position, call),
    };
    Ok(json!({ "expert": advice, "tactics": tactics, "features": features }))
}

fn learned_features(folder: &Folder, name: &str, position: &Position) -> Answer {
    let path = Access::Within(folder.root.clone()).file(name)?;
    let model = Model::load(&path, position.game())?.linear().context("a network has no features to show")?;
    let feature = |Reason { text, squares, value }| json!({ "name": text, "worth": value, "squares": Vec::from_iter(squares.iter().map(Square::to_string)) });
    Ok(model.evaluator().strongest_reasons(position, MAX_FEATURES).into_iter().map(feature).collect())
}

fn derived_features(loaded: &Loaded, position: &mut Position) -> Value {
    let (mut parts, sign) = (loaded.evaluation().parts(position), [1.0, -1.0][position.turn().index()]);
    parts.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    parts
        .iter()
        .take(MAX_FEATURES)
        .map(|(name, worth)| json!({ "name": name, "worth": sign * worth, "squares": [] }))
        .collect()
}

/// `null` if none of the expert's rules has a say.
fn advice(expert: &Expert, line: &mut Line, rng: &mut Rng, call: &Call) -> Answer {
    let (decision, tactics) = (expert.clone().decide(line, rng, call.context)?, expert.tactics());
    let rule = tactics.list.iter().find(|rule| Some(&rule.name) == decision.reason.as_ref());
    let ply = play(&mut line.position.clone(), &decision.steps);
    Ok(rule
        .map(|rule| json!({ "name": rule.name, "sentence": tactics.sentence(rule), "ply": ply, "arrows": [] }))
        .into())
}

/// A move that fits several tactics is put down to the first, which is the plainest.
fn tactics(expert: &Expert, position: &mut Position, call: &Call) -> Value {
    let (tactics, mut seen) = (expert.tactics(), HashSet::new());
    // They speak of where a piece lands, and would take the square beside a wall for that.
    let turn = position.turn();
    let builds = |step| matches!(tactics.game().rule(turn, step).action, Action::Build { .. });
    let found = expert
        .find(position, call.context)
        .into_iter()
        .filter(|(_, steps)| !builds(steps[0]) && seen.insert(steps.clone()));
    let told = found.take(MAX_TACTICS).map(|(index, steps)| {
        json!({
            "name": tactics.list[index].name,
            "sentence": tactics.sentence(&tactics.list[index]),
            "arrows": expert.diagram(index, position, steps[0]).arrows,
            "ply": play(&mut position.clone(), &steps),
        })
    });
    told.collect()
}
