//! Boardwright's pictures of game trees.
