mod chess_oracle;
mod common;
mod counts;
mod games;
mod language;
mod public_data;
