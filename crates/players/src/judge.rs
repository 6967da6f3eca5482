//! What a search asks of a learned evaluation.

use boardwright_engine::Position;

/// Judges positions without searching. It may remember the last one, so each search has its own.
pub trait Judge: Send + Sync {
    /// The lead of the player to move: in points where they count, and otherwise a number whose hyperbolic tangent
    /// is the expected result.
    fn lead(&mut self, position: &Position) -> f32;

    /// The lead that is worth a result of `tanh(1)`.
    fn clear_lead(&self) -> f32;

    /// An estimate of one judgement's work in nanoseconds, which is the same on every machine.
    fn cost(&self) -> f64;

    /// Another of the same opinion.
    fn twin(&self) -> Box<dyn Judge>;
}
