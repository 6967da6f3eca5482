//! New chess-like games, evolved by Boardwright.
