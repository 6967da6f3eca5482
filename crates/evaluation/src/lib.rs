//! Evaluation functions that Boardwright builds from a game's rules.
