//! Boardwright's evolved piece shapes.
