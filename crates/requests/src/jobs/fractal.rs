//! A picture of a game's tree.

use crate::settings::{one_of, positive, within};
use crate::{GameArgs, PositionArgs, Report, Request, Seed};
use anyhow::{Context as _, Result, bail, ensure};
use boardwright_engine::{Position, Step};
use boardwright_fractal::{
    Animation, Budget, Error, Format, Fractal, Layout, Method, Palette, Request as Picture, Style, Tile, Value,
    line_to_follow,
};
use boardwright_rules::Rules;
use boardwright_work::{Completion, Context, Kind};
use clap::builder::PossibleValue;
use serde::{Deserialize, Serialize};
use serde_json::Number;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

/// The most that the usual size is, for a still picture and for an animation.
const USUAL_SIZES: (u32, u32) = (1_400, 600);
const MAX_LINE_PLIES: usize = 200;
/// A smaller difference of value is hard to see.
const FAINT: f64 = 0.08;

/// Draw a game's tree as a fractal: each move's tile is divided into the board again
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
#[command(after_help = "Examples:
  boardwright fractal tic-tac-toe --depth 5 --legend -o games.png
  boardwright fractal queens --depth 3 --value solutions -o queens.svg
  boardwright fractal hex --set size=4 --depth 4 --value alphabeta -o pruned.png
  boardwright fractal tic-tac-toe --depth 9 --animate zoom --line \"b2 a1 c3\" -o zoom.gif")]
pub struct FractalRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub game: GameArgs,
    /// How many plies to show [default: 2]
    #[arg(long, value_name = "D")]
    pub depth: Option<u32>,
    /// The longer side in pixels [default: one that suits the board]
    #[arg(long, value_name = "PX")]
    pub size: Option<u32>,
    /// What the colours show [default: exact where that is quick, and otherwise sampled]
    #[arg(long, value_parser = one_of::<Value>(Value::ALL.map(Value::name)))]
    pub value: Option<Value>,
    /// A .png, .svg or .gif file
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    #[command(flatten)]
    #[serde(flatten)]
    pub position: PositionArgs,
    /// Random games for each tile, or simulations for `--value mcts` [default: a few seconds' worth]
    #[arg(long, visible_alias = "samples", value_name = "N")]
    pub playouts: Option<u32>,
    /// Who judges what `--value minimax` cannot solve, such as `alphabeta:depth=3,model=FILE`
    #[arg(long, visible_alias = "engine", value_name = "PLAYER")]
    pub player: Option<String>,
    /// Refuse what would take longer on one core; the effort spent by default grows with it [default: 3]
    #[arg(long, value_name = "M")]
    pub minutes: Option<u32>,
    /// Blue, yellow and red; or blue, white and orange
    #[arg(long, default_value = "classic", value_parser = one_of::<Palette>(palettes()))]
    pub palette: Palette,
    /// Move each value this many times as far from the middle of the scale [default: 1]
    #[arg(long, value_name = "X")]
    pub contrast: Option<f64>,
    /// Say what the colours mean, below the picture
    #[arg(long)]
    pub legend: bool,
    /// Give each tile a rim
    #[arg(long)]
    pub borders: bool,
    /// Darken all but the deepest tiles, so that illegal moves are nearly black
    #[arg(long)]
    pub shade: bool,
    /// What a GIF does [default: zoom with --line, and otherwise deepen]
    #[arg(long, value_parser = one_of::<Animation>(["deepen", "zoom", "emerge"]))]
    pub animate: Option<Animation>,
    /// The moves that a zoom follows [default: those of a quick search]
    #[arg(long, value_name = "MOVES")]
    pub line: Option<String>,
    /// How many frames a zoom has, or an emerging picture at most
    #[arg(long, value_name = "N")]
    pub frames: Option<u32>,
    #[arg(from_global)]
    pub seed: Seed,
}

fn palettes() -> [PossibleValue; 2] {
    ["classic".into(), PossibleValue::new("colour-blind").aliases(["color-blind", "colourblind", "colorblind"])]
}

/// Counts by their names: `first`, `second` and `draw`, or else `solutions`, `reach` or `visits`.
type Figures = BTreeMap<&'static str, Number>;

#[derive(Clone, Debug, Serialize)]
pub struct FractalReport {
    pub path: String,
    /// Of the board, without any legend.
    pub width: u32,
    pub height: u32,
    /// What the colours show.
    pub value: &'static str,
    pub exact: bool,
    pub description: String,
    /// For each tile, if they were sampled.
    pub playouts: Option<u32>,
    pub positions: usize,
    pub totals: Figures,
    pub moves: Vec<FirstMove>,
    #[serde(skip)]
    remarks: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FirstMove {
    #[serde(rename = "move")]
    pub name: String,
    /// Its place on the colour scale, from 0 to 1.
    pub value: Option<f64>,
    #[serde(flatten)]
    pub figures: Figures,
}

impl Request for FractalRequest {
    type Report = FractalReport;

    fn work(&self, context: &Context) -> Result<FractalReport> {
        let depth = within("--depth", self.depth, 1..=Picture::MAX_DEPTH)?.unwrap_or(2);
        let (side, playouts) = (positive("--size", self.size)?, positive("--playouts", self.playouts)?);
        let budget = Budget::of_minutes(positive("--minutes", self.minutes)?.unwrap_or(Budget::USUAL_MINUTES));
        let contrast = within("--contrast", self.contrast, 1.0..=100.0)?.unwrap_or(1.0);
        let FractalRequest { palette, borders, shade, legend, seed: Seed(seed), .. } = *self;
        let style = Style { spread: None, palette, contrast, borders, shade, legend };

        let (format, value, game) = (self.format()?, self.value()?, self.game.load(context)?);
        let mut output = self.game.inputs(&self.player)?.output(&self.output, Kind::Fractal)?;
        let (start, layout) = (self.position.line(&game)?, Layout::new(game.rules()));
        let player = self.player.as_ref().map(|player| self.game.entrant(player, &game)).transpose()?;
        let (usual_size, line) = match format {
            Format::Gif(Animation::Zoom, _) => (USUAL_SIZES.1, self.line(&start.position, seed, context)?),
            Format::Gif(..) => (USUAL_SIZES.1, Vec::new()),
            _ => (USUAL_SIZES.0, Vec::new()),
        };
        let size = layout.pixels(side.unwrap_or(layout.crisp_size(usual_size)));
        let (player, line) = (player.as_ref(), &line[..]);
        let picture = Picture { value, playouts, player, line, seed, budget, context, ..Picture::new(depth, size) };
        let (failure, mut drawn) = (|| format!("cannot write {}", self.output.display()), None);
        output.save_draft(|draft| {
            let mut file = BufWriter::new(draft);
            drawn = Some(match format.draw(&start, &picture, style, &mut file) {
                Err(Error::Write(cause)) => Err(cause).with_context(failure)?,
                drawn => drawn?,
            });
            file.flush().with_context(failure).map(|()| Some(Completion::Finished))
        })?;

        let fractal = &drawn.context("nothing was drawn")?;
        let first_move =
            |tile: &Tile| FirstMove { name: tile.moves[0].clone(), value: tile.value, figures: figures(fractal, tile) };
        Ok(FractalReport {
            path: self.output.display().to_string(),
            width: size[0],
            height: size[1],
            value: fractal.value.name(),
            exact: fractal.is_exact(),
            description: fractal.description(),
            playouts: if let Method::Sampled { playouts } = fractal.method { Some(playouts) } else { None },
            positions: fractal.positions(),
            totals: figures(fractal, &fractal.root()),
            moves: fractal.first_moves().iter().map(first_move).collect(),
            remarks: remarks(fractal, game.rules(), style),
        })
    }
}

impl FractalRequest {
    fn format(&self) -> Result<Format> {
        let usual = if self.line.is_some() { Animation::Zoom } else { Animation::Deepen };
        let animation = self.animate.unwrap_or(usual);
        ensure!(self.line.is_none() || animation == Animation::Zoom, "--line is for --animate zoom");
        let is_animated = self.animate.is_some() || self.line.is_some() || self.frames.is_some();
        Ok(match self.output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => Format::Gif(animation, within("--frames", self.frames, 2..=10_000)?),
            _ if is_animated => bail!("an animation needs a file that ends in .gif"),
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            _ => bail!("{} should end in .png, .svg or .gif", self.output.display()),
        })
    }

    /// The value that was asked for, or that another flag makes sense of.
    fn value(&self) -> Result<Option<Value>> {
        let is_sampled = self.playouts.is_some() || self.animate == Some(Animation::Emerge);
        let value = self.value.or(self.player.as_ref().map(|_| Value::Minimax)).or(is_sampled.then_some(Value::Sample));
        ensure!(self.player.is_none() || value == Some(Value::Minimax), "--player is for --value minimax");
        let has_playouts = !matches!(value, Some(Value::Count | Value::Minimax | Value::AlphaBeta));
        ensure!(has_playouts || !is_sampled, "--playouts and --animate emerge are for --value sample");
        Ok(value)
    }

    fn line(&self, start: &Position, seed: u64, context: &Context) -> Result<Vec<Step>> {
        let Some(moves) = &self.line else { return Ok(line_to_follow(start, seed, context)) };
        let (mut position, mut steps) = (start.clone(), Vec::new());
        for (number, name) in (1..).zip(moves.replace(',', " ").split_whitespace()) {
            ensure!(number <= MAX_LINE_PLIES, "--line may have at most {MAX_LINE_PLIES} moves");
            steps.extend(position.play_named(name).with_context(|| format!("move {number} of --line"))?.iter());
        }
        Ok(steps)
    }
}

fn remarks(fractal: &Fractal, rules: &Rules, style: Style) -> Vec<String> {
    let (root, mut remarks) = (fractal.root(), Vec::new());
    match (fractal.value, root.games.map(|games| games.map(number)), root.amount.map(number)) {
        (Value::Solutions, _, Some(solutions)) => remarks.push(format!("Solutions: {solutions}.")),
        (Value::Count, Some([first, second, draw]), _) => {
            let names = rules.player_names.clone();
            let [one, other] = names.unwrap_or(["the first player", "the second"].map(String::from));
            remarks.push(format!("Games won by {one}: {first}; by {other}: {second}; drawn: {draw}."));
        }
        _ => {}
    }
    let is_plain = !(style.shade || style.borders) && style.contrast == 1.0;
    let is_alike = |tile: &Tile| tile.value.zip(root.value).is_some_and(|(own, whole)| (own - whole).abs() < FAINT);
    if is_plain && fractal.value == Value::Sample && fractal.first_moves().iter().all(is_alike) {
        let remedy = "--shade or --borders shows them, and --contrast parts them";
        remarks.push(format!("The first moves are nearly alike in colour. {remedy}."));
    }
    if fractal.is_cut() {
        remarks
            .push("The deepest tiles are smaller than a pixel, and are blended into the tile that holds them.".into());
    }
    remarks
}

fn figures(fractal: &Fractal, tile: &Tile) -> Figures {
    let games = ["first", "second", "draw"].into_iter().zip(tile.games.into_iter().flatten());
    let amount =
        tile.amount.map(|amount| (if fractal.value == Value::Mcts { "visits" } else { fractal.value.name() }, amount));
    games.chain(amount).map(|(key, count)| (key, number(count))).collect()
}

/// A whole number while a float holds it exactly.
fn number(count: f64) -> Number {
    let is_exact = count < (1_u64 << f64::MANTISSA_DIGITS) as f64;
    Number::from_f64(count.min(f64::MAX)).filter(|_| !is_exact).unwrap_or((count as u64).into())
}

impl Report for FractalReport {}

impl fmt::Display for FractalReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} (--value {}).", self.description, self.value)?;
        self.remarks.iter().try_for_each(|remark| writeln!(f, "{remark}"))?;
        write!(f, "Wrote {}, with a board of {} by {} pixels.", self.path, self.width, self.height)
    }
}
