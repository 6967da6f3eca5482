//! The features that move a model's opinion most, each as a few squares and some words.

use super::{SAMPLES, tidy};
use crate::features::{Conjunction, Fact, Feature, Pattern, Vocabulary};
use crate::fit::Regression;
use crate::fit::stages::Calendar;
use crate::{Error, Round, Samples};
use boardwright_rules::{Occupants, Offset, Player, Set, Square};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const MOST: usize = 8;
/// A configuration has this many squares at most, and is seen at least this often in a position.
const MAX_CELLS: usize = 4;
const MIN_FREQUENCY: f32 = 0.02;
/// Less than 1 favours what is rare and decisive over what is common and slight.
const FREQUENCY_POWER: f32 = 0.7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Highlight {
    /// A clause such as "a1 is empty and b2 is yours", or for a count a plural such as "squares that are empty".
    pub text: String,
    pub occurrence: Occurrence,
    /// Each time that it occurs.
    pub worth: f64,
    /// How many times it does in a position, on average.
    pub frequency: f64,
    /// The least and greatest time of its phase, if the model has several.
    pub times: Option<[usize; 2]>,
    /// For its diagram: the pieces by their letters, and the squares that it is about.
    pub contents: BTreeMap<String, String>,
    pub squares: Vec<String>,
    /// The other places where the same shape was found to count the same way.
    #[serde(default)]
    pub shifts: usize,
}

/// A highlight, with its strength and what it has in common with its shifted copies.
type Found = (f32, Highlight, Shape);
/// What holds of each square, by its offset from the first. It is empty for the size of a set.
type Shape = Vec<(i32, i32, String)>;

/// Of its two mirror images, the one that sorts first.
fn shape(literals: &Literals) -> Shape {
    let image = |side: i32| {
        let mut cells =
            Vec::from_iter(literals.iter().map(|(at, phrase, _)| (side * at.file(), at.rank(), phrase.clone())));
        cells.sort();
        let (file, rank) = cells.first().map_or((0, 0), |cell| (cell.0, cell.1));
        Vec::from_iter(cells.into_iter().map(|cell| (cell.0 - file, cell.1 - rank, cell.2)))
    };
    image(1).min(image(-1))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Occurrence {
    /// On the squares named, or their images.
    Here,
    /// The squares named are an example.
    Anywhere,
    /// It is the size of a set, which is shown in a position.
    Count,
}

/// Each square with what holds of it; `None` for none of a pattern's facts there.
type Literals = Vec<(Square, String, Option<Fact>)>;

pub fn strongest(round: &Round, calendar: &Calendar, positions: &[u32]) -> Result<Vec<Highlight>, Error> {
    let (mut found, phases) = (Vec::new(), &round.fitted.phases);
    for phase in phases {
        let (vocabulary, features) = (&phase.vocabulary, &phase.fit.features);
        let mut positions = calendar.within(&phase.span, positions);
        positions.truncate(SAMPLES);
        let frequencies =
            Regression::new(features, vocabulary)?.frequencies(&round.samples, &positions, features.weights());
        let weights = features.folded(&phase.fit.weights, vocabulary);
        let times = positions.iter().map(|&at| usize::from(calendar.times[at as usize]));
        let times = times.clone().min().zip(times.max()).map(<[usize; 2]>::from).filter(|_| phases.len() > 1);
        for (feature, table) in features.tables() {
            let (weights, frequencies) = (&weights[table.clone()], &frequencies[table]);
            let highlight = match feature {
                Feature::Count(conjunction) if !is_content(conjunction, vocabulary) => {
                    counted(conjunction, weights, frequencies, vocabulary, &round.samples, &positions)
                }
                Feature::Places(conjunction, squares) if !is_content(conjunction, vocabulary) => {
                    placed(conjunction, squares, weights, frequencies, vocabulary)
                }
                Feature::Pattern(pattern) => configuration(pattern, weights, frequencies, vocabulary),
                _ => None,
            };
            found.extend(
                highlight.map(|(strength, highlight, shape)| (strength, Highlight { times, ..highlight }, shape)),
            );
        }
    }
    // Squares that are all empty only hint at pieces that stand somewhere else.
    found.retain(|found| found.2.is_empty() || found.2.iter().any(|cell| cell.2 != "empty"));
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut kept, mut told) = (Vec::<(Highlight, Shape)>::new(), BTreeSet::new());
    for (_, highlight, shape) in found.into_iter().filter(|found| found.0 > 0.0 && told.insert(found.1.text.clone())) {
        let is_copy =
            |known: &(Highlight, Shape)| !shape.is_empty() && known.1 == shape && known.0.worth * highlight.worth > 0.0;
        match kept.iter().position(is_copy) {
            Some(known) => kept[known].0.shifts += 1,
            None => kept.extend((kept.len() < MOST).then_some((highlight, shape))),
        }
    }
    Ok(kept.into_iter().map(|(highlight, _)| highlight).collect())
}

/// Piece values and heat maps tell of these.
fn is_content(conjunction: &Conjunction, vocabulary: &Vocabulary) -> bool {
    matches!(conjunction.facts(), &[(_, fact)] if matches!(vocabulary.set(fact), Set::Holding(_)))
}

fn strength(worth: f32, frequency: f32) -> f32 {
    worth * worth * frequency.powf(FREQUENCY_POWER)
}

fn highlight(
    literals: &Literals,
    occurrence: Occurrence,
    worth: f32,
    frequency: f32,
    vocabulary: &Vocabulary,
) -> Highlight {
    let rules = vocabulary.rules();
    let letter = |fact: Option<Fact>| {
        let Set::Holding(held) = *vocabulary.set(fact?) else { return None };
        let piece = rules.pieces().find(|&piece| held.contains(Some(piece)))?;
        (!held.meets(!Occupants::owned_by(piece.owner))).then(|| {
            // A small disc stands for a piece of any kind.
            if held == piece.into() {
                rules.letter(piece)
            } else if piece.owner == Some(Player::Second) {
                '-'
            } else {
                '+'
            }
            .to_string()
        })
    };
    let mut clauses: Vec<String> = literals.iter().map(|(square, phrase, _)| format!("{square} is {phrase}")).collect();
    let last = clauses.pop().unwrap_or_default();
    Highlight {
        text: if clauses.is_empty() { last } else { format!("{} and {last}", clauses.join(", ")) },
        occurrence,
        worth: tidy(worth.into()),
        frequency: tidy(frequency.into()),
        times: None,
        shifts: 0,
        contents: literals.iter().filter_map(|(square, _, fact)| Some((square.to_string(), letter(*fact)?))).collect(),
        squares: literals.iter().map(|literal| literal.0.to_string()).collect(),
    }
}

fn laid(conjunction: &Conjunction, square: Square, vocabulary: &Vocabulary) -> Option<Literals> {
    let literal = |&(offset, fact): &(Offset, Fact)| {
        Some((vocabulary.rules().board.step(square, offset)?, vocabulary.describe(fact), Some(fact)))
    };
    conjunction.facts().iter().map(literal).collect()
}

fn placed(
    conjunction: &Conjunction,
    squares: &[Square],
    weights: &[f32],
    frequencies: &[f32],
    vocabulary: &Vocabulary,
) -> Option<Found> {
    let each =
        squares.iter().zip(weights).zip(frequencies).map(|((&square, &worth), &frequency)| (square, worth, frequency));
    let (square, worth, frequency) = each.max_by(|a, b| strength(a.1, a.2).total_cmp(&strength(b.1, b.2)))?;
    let literals = laid(conjunction, square, vocabulary)?;
    Some((
        strength(worth, frequency),
        highlight(&literals, Occurrence::Here, worth, frequency, vocabulary),
        shape(&literals),
    ))
}

fn counted(
    conjunction: &Conjunction,
    weights: &[f32],
    frequencies: &[f32],
    vocabulary: &Vocabulary,
    samples: &Samples,
    positions: &[u32],
) -> Option<Found> {
    let mean_of = |of: &dyn Fn(f32, f32) -> f32| {
        (0..)
            .zip(weights)
            .zip(frequencies)
            .map(|((count, &weight), share)| share * of(count as f32, weight))
            .sum::<f32>()
    };
    let mean = mean_of(&|count, _| count);
    let variance =
        Some(mean_of(&|count, _| (count - mean).powi(2))).filter(|&variance| variance > MIN_FREQUENCY / 2.0)?;
    let (slope, game) = (mean_of(&|count, weight| (count - mean) * weight) / variance, &vocabulary.game);
    let board = &game.rules().board;
    let (highlight, shape) = if conjunction.facts().len() > 1 {
        let from_centre = |at: &Square| {
            (2 * at.file() + 1 - board.width as i32).abs() + (2 * at.rank() + 1 - board.height as i32).abs()
        };
        let each = board.squares.iter().filter_map(|square| laid(conjunction, square, vocabulary));
        let literals =
            each.min_by_key(|literals| literals.iter().map(|literal| from_centre(&literal.0)).sum::<i32>())?;
        (highlight(&literals, Occurrence::Anywhere, slope, mean, vocabulary), shape(&literals))
    } else {
        let firsts = positions
            .iter()
            .map(|&at| samples.snapshot(at as usize))
            .filter(|snapshot| snapshot.turn() == Player::First);
        let examples = firsts.take(200).map(|snapshot| game.restore(snapshot));
        let examples = examples.map(|position| (position.scene(None).set(&conjunction.set(vocabulary)), position));
        let (squares, position) = examples.min_by_key(|(squares, _)| squares.len().abs_diff(mean as usize + 1))?;
        let letter =
            |square: Square| Some((square.to_string(), game.rules().letter(position.occupant(square)?).to_string()));
        let shown = Highlight {
            text: conjunction.describe(vocabulary),
            contents: board.squares.iter().filter_map(letter).collect(),
            squares: squares.iter().map(|square| square.to_string()).collect(),
            ..highlight(&Vec::new(), Occurrence::Count, slope, mean, vocabulary)
        };
        (shown, Shape::new())
    };
    Some((strength(slope, variance), highlight, shape))
}

/// The few cells of a pattern that say most about its weight, chosen one at a time.
fn configuration(pattern: &Pattern, weights: &[f32], frequencies: &[f32], vocabulary: &Vocabulary) -> Option<Found> {
    let readings = pattern.stabiliser(vocabulary).len() as f32;
    let summary = |entries: &[usize]| {
        let (total, frequency) = entries
            .iter()
            .fold((0.0, 0.0), |(total, all), &at| (total + weights[at] * frequencies[at], all + frequencies[at]));
        (total / f32::max(frequency, f32::MIN_POSITIVE), frequency / readings)
    };
    let mut entries: Vec<usize> = (0..weights.len()).filter(|&at| frequencies[at] > 0.0).collect();
    let (mean, mut literals, mut best) = (summary(&entries).0, Literals::new(), (0.0, 0.0, 0.0));
    let mut open: Vec<_> = pattern.places().collect();
    while literals.len() < MAX_CELLS {
        let choices =
            open.iter().enumerate().flat_map(|(index, &(cell, _))| (0..cell.radix()).map(move |digit| (index, digit)));
        let narrowed = choices.map(|(index, digit)| {
            let (cell, place) = open[index];
            let entries: Vec<usize> = entries.iter().copied().filter(|at| at / place % cell.radix() == digit).collect();
            let (worth, frequency) = summary(&entries);
            ((strength(worth - mean, frequency), worth - mean, frequency), index, digit, entries)
        });
        let narrowed = narrowed.filter(|(found, ..)| found.2 >= MIN_FREQUENCY).max_by(|a, b| a.0.0.total_cmp(&b.0.0));
        let Some((found, index, digit, narrower)) =
            narrowed.filter(|(found, ..)| found.0 > best.0 || literals.len() < 2)
        else {
            break;
        };
        let (cell, _) = open.remove(index);
        let fact = digit.checked_sub(1).map(|digit| cell.facts[digit]);
        literals.push((
            cell.square,
            fact.map_or_else(|| vocabulary.describe_none(&cell.facts), |fact| vocabulary.describe(fact)),
            fact,
        ));
        (best, entries) = (found, narrower);
    }
    literals.sort();
    (literals.len() > 1)
        .then(|| (best.0, highlight(&literals, Occurrence::Here, best.1, best.2, vocabulary), shape(&literals)))
}
