//! What is drawn on a board besides its cells, for every medium to draw alike.

use boardwright_rules::{Board, Cells, Offset, PieceKind, Player, PlayerColour, Rules, Square, Squares};
use serde::{Deserialize, Serialize};

/// A place in files and ranks from the centre of a1.
pub type Spot = [f64; 2];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Markings {
    /// Pieces stand on the points of lines, so the cells are not ruled.
    pub is_lined: bool,
    pub is_chequered: Option<bool>,
    pub strokes: Vec<Stroke>,
    pub labels: Vec<(Spot, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    pub pen: Pen,
    pub ends: [Spot; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pen {
    Line,
    /// Between regions.
    Border,
    /// A player's side.
    First,
    Second,
}

fn spot(square: Square) -> Spot {
    [square.file().into(), square.rank().into()]
}

/// The ends of the edge that a step from a square crosses, moved outwards by a share of that step.
fn edge(board: &Board, square: Square, step: Offset, beyond: f64) -> [Spot; 2] {
    let turns = std::iter::successors(Some(step), |&step| Some(board.cells.rotated(step)));
    let (sides, [file, rank]) = (Vec::from_iter(turns.take(board.orthogonal().len())), spot(square));
    // A corner is the centre of the cells that meet at it.
    let scale = (1.0 + 2.0 * beyond) / if board.cells == Cells::Square { 2.0 } else { 3.0 };
    let round = |length: f64| (length * 1e3).round() / 1e3;
    [sides[1], sides[sides.len() - 1]]
        .map(|side| step.plus(side))
        .map(|out| [round(file + scale * f64::from(out.dx)), round(rank + scale * f64::from(out.dy))])
}

impl Markings {
    pub fn of(rules: &Rules) -> Markings {
        let (board, looks, mut strokes) = (&rules.board, &rules.looks, Vec::new());
        for line in &looks.lines {
            let steps = Vec::from_iter(line.windows(2));
            let straights = steps.chunk_by(|a, b| a[0].to(a[1]) == b[0].to(b[1]));
            strokes.extend(
                straights.map(|run| Stroke { pen: Pen::Line, ends: [run[0][0], run[run.len() - 1][1]].map(spot) }),
            );
        }
        for (region, step) in
            looks.outlined.iter().flat_map(|region| board.orthogonal().into_iter().map(move |step| (*region, step)))
        {
            let inner = region & board.shift(board.squares - region, -step);
            strokes
                .extend(inner.iter().map(|square| Stroke { pen: Pen::Border, ends: edge(board, square, step, 0.0) }));
        }
        let side = |(player, square, step): (Player, _, _)| Stroke {
            pen: [Pen::First, Pen::Second][player.index()],
            ends: edge(board, square, step, 0.04),
        };
        strokes.extend(rules.coloured_edges().into_iter().map(side));
        let middle = |squares: &Squares| {
            [0, 1].map(|axis| squares.iter().map(|square| spot(square)[axis]).sum::<f64>() / squares.len() as f64)
        };
        let labels = looks.labels.iter().map(|(text, squares)| (middle(squares), text.clone())).collect();
        Markings { is_lined: !looks.lines.is_empty(), is_chequered: looks.is_chequered, strokes, labels }
    }

    pub fn is_empty(&self) -> bool {
        *self == Markings::default()
    }
}

/// What a piece's name says of its shape, as `tall-black-round-hollow-block` does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Form {
    /// One of the players' colours, for a piece that belongs to nobody.
    pub colour: Option<String>,
    pub is_square: bool,
    pub is_small: bool,
    pub is_hollow: bool,
}

impl Form {
    /// Each kind's form, if that alone tells them all apart.
    pub fn of_each(rules: &Rules) -> Option<Vec<Form>> {
        let forms = Vec::from_iter(rules.kinds.iter().map(Form::of));
        let look = |index: usize| (rules.kinds[index].neutral, &forms[index]);
        let are_distinct = (0..forms.len()).all(|later| (0..later).all(|earlier| look(earlier) != look(later)));
        (are_distinct && forms.iter().any(|form| *form != Form::default())).then_some(forms)
    }

    fn of(kind: &PieceKind) -> Form {
        let adjectives = kind.name.rsplit_once('-').map_or("", |(adjectives, _)| adjectives);
        let says = |words: &[&str]| adjectives.split('-').any(|word| words.contains(&word));
        Form {
            colour: PlayerColour::within(adjectives).filter(|_| kind.neutral).map(|colour| colour.name().into()),
            is_square: says(&["square"]),
            is_small: says(&["small", "short", "little"]),
            is_hollow: says(&["hollow", "ring"]),
        }
    }
}
