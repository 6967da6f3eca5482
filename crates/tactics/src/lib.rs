//! Readable tactics that Boardwright learns from games.
