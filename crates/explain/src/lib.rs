//! A Boardwright game's rules in words.
