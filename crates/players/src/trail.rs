//! Where a search went, for drawing it.

use boardwright_engine::Step;

/// The tree of steps that a search took. Its root is visit 0.
#[derive(Clone, Debug)]
pub struct Trail {
    pub visits: Vec<Visit>,
    /// The visits that have been entered and not left.
    open: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Visit {
    /// How many times the search came here.
    pub count: u32,
    /// For the player who stepped here, as [`Found::value`](crate::Found::value). After a cutoff it is only a bound.
    pub value: f32,
    next: Vec<(Step, u32)>,
}

impl Default for Trail {
    fn default() -> Trail {
        Trail { visits: vec![Visit::default()], open: Vec::new() }
    }
}

impl Trail {
    /// The visit that a step leads to, if the search took it.
    pub fn after(&self, visit: usize, step: Step) -> Option<usize> {
        self.visits[visit].next.iter().find(|(taken, _)| *taken == step).map(|&(_, next)| next as usize)
    }

    pub(crate) fn enter(&mut self, step: Step) {
        let (here, new) = (self.open.last().copied().unwrap_or(0), self.visits.len());
        let next = self.after(here, step).unwrap_or_else(|| {
            self.visits[here].next.push((step, new as u32));
            self.visits.push(Visit::default());
            new
        });
        self.open.push(next);
    }

    pub(crate) fn leave(&mut self, count: u32, value: f32) {
        let Some(visit) = self.open.pop().map(|visit| &mut self.visits[visit]) else { return };
        (visit.count, visit.value) = (visit.count + count, value);
    }
}
