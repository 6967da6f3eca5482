//! What a trained player expects from a position.

use super::Lab;
use crate::effort::Stage;
use boardwright_engine::{Line, NoChoice, Position, Rng, Step};
use boardwright_players::{Player as _, Value};
use boardwright_rules::Player;
use boardwright_strong::{Evaluator, Expectimax, Settings, Strong, StrongModel, Techniques};

/// Its searches remember the earlier ones, so each job makes its own.
pub struct Analyst<'a> {
    lab: &'a Lab<'a>,
    stage: Stage,
    model: &'a StrongModel,
    nodes: u64,
    search: Strong,
    setups: Rng,
    /// Where points count: those of a value of 1, and those that the search adds for a win.
    points: Option<[f64; 2]>,
    /// The steps that its last search expected.
    pub line: Vec<Step>,
    /// The first player's margin that it expected, where points count.
    pub margin: Option<f64>,
}

impl<'a> Analyst<'a> {
    pub fn new(lab: &'a Lab, stage: Stage, rival: usize, nodes: u64) -> Option<Analyst<'a>> {
        let model = lab.model(rival)?;
        // Passing tells nothing where moving can be a burden, and a value must be right in such games too.
        let techniques = Techniques { null_move: false, ..Techniques::ALL };
        let points = lab.rules().scoring.as_ref().map(|_| model.network.features.points());
        Some(Analyst {
            lab,
            stage,
            search: Strong::new(model, Settings { techniques, ..Settings::of_nodes(nodes) }),
            model,
            nodes,
            setups: lab.rng(stage, 0),
            points,
            line: Vec::new(),
            margin: None,
        })
    }

    /// The first player's expected score. A random setup that is still to be made is drawn, each time anew.
    pub fn score(&mut self, position: &Position) -> f64 {
        let (mut line, mut steps) = (Line::at(position.clone()), Vec::new());
        while let Some(setup) = line.position.is_before_setup().then(|| line.position.roll(&mut self.setups)).flatten()
        {
            line.play_step(setup);
        }
        match line.position.steps(&mut steps) {
            Some(NoChoice::Over(outcome)) => return Value::from(outcome).score_for(Player::First).into(),
            Some(NoChoice::Roll) => return self.before_roll(&mut line.position),
            None => {}
        }
        let Ok(found) = self.search.search(&mut line, &steps, &mut Rng::new(0), self.lab.context, None) else {
            return 0.5;
        };
        self.lab.spend(self.stage, found.work.price(&self.lab.cost));
        let lead = self.points.map_or(found.value.unwrap_or(0.0), |[unit, for_win]| {
            let lead = unit * f64::from(self.search.last_value) / (self.lab.clear_lead + for_win);
            // This curve needs only a square root, which is the same on every machine.
            lead / (1.0 + lead * lead).sqrt()
        });
        self.margin = self.points.and(found.value).map(|margin| [margin, -margin][line.position.turn().index()]);
        self.line = if position.is_before_setup() { Vec::new() } else { found.line };
        0.5 + 0.5 * if line.position.turn() == Player::First { lead } else { -lead }
    }

    fn before_roll(&mut self, position: &mut Position) -> f64 {
        let (mut search, context) = (Expectimax::new(Evaluator::new(self.model.network.clone())), self.lab.context);
        let lead = search.value_within(position, self.nodes, context);
        self.lab.spend(self.stage, search.nodes as f64 * self.model.node_cost());
        0.5 + 0.5 * f64::from(lead)
    }
}
