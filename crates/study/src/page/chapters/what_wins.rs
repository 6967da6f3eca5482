//! What a learned evaluation values.

use boardwright_learn::insight::{Highlight, Insight, Occurrence, Stage};
use boardwright_report::words::{capitalised, count, games, percent, signed};
use boardwright_report::{Cell, Chapter, Exhibit, Figure, Gallery, Table, View};

pub fn is_telling(insight: &Insight) -> bool {
    !insight.highlights.is_empty() || insight.stages.iter().any(|stage| !stage.pieces.is_empty())
}

pub fn chapter(insight: &Insight) -> Chapter {
    let unit = if insight.scored {
        "Worths are points of the final score."
    } else {
        "A worth is what it adds to your expected score in a position that is otherwise even."
    };
    let introduction = format!(
        "What an evaluation of {} features learned from {}{}. “You” are the player to move, and sit at the bottom. {unit} \
         They are what goes with winning in those games, which is not always its cause. Positions that either side could win at once are left out.",
        count(insight.features as u64),
        games(insight.games),
        if insight.is_taught { ", by fitting the trained player's opinion of each position" } else { "" }
    );
    let tables: Vec<Figure> = [values(insight), errors(insight)].into_iter().flatten().collect();
    let is_alone = tables.len() == 1;
    let tables = tables.into_iter().map(|table| if is_alone { table.wide() } else { table });
    let figures = highlights(insight).into_iter().chain(tables).chain(maps(insight)).collect();
    Chapter::new("wins", "What wins", introduction, figures)
}

fn worth(insight: &Insight, lead: f64) -> String {
    match (insight.scored, 50.0 * lead.tanh()) {
        (true, _) => signed(lead, if lead.abs() < 1.0 { 2 } else { 1 }),
        (false, share) => signed(share, usize::from(share.abs() < 10.0)) + "%",
    }
}

fn stages(insight: &Insight) -> impl Iterator<Item = (&'static str, &Stage)> {
    let names: &[_] = match insight.stages.len() {
        1 => &["Throughout"],
        2 => &["Early", "Late"],
        _ => &["Early", "Middle", "Late"],
    };
    names.iter().copied().zip(&insight.stages)
}

/// In the order of the rules.
fn piece_names(insight: &Insight) -> Vec<&str> {
    let mut names: Vec<&str> = Vec::new();
    for piece in insight.stages.iter().flat_map(|stage| &stage.pieces) {
        names.extend((!names.contains(&piece.name.as_str())).then_some(piece.name.as_str()));
    }
    names
}

fn values(insight: &Insight) -> Option<Figure> {
    let value = |stage: &Stage, name: &str| stage.pieces.iter().find(|piece| piece.name == name)?.value;
    let mut names = piece_names(insight);
    names.retain(|name| insight.stages.iter().any(|stage| value(stage, name).is_some()));
    let row = |name: &&str| {
        let cells = insight.stages.iter().map(|stage| {
            let Some(own) = value(stage, name) else { return Cell::new("–") };
            let least = names.iter().filter_map(|other| value(stage, other)).fold(own, f64::min);
            let ratio = (names.len() > 1 && least > 0.01).then(|| format!("× {:.1}", own / least));
            Cell::new(worth(insight, own)).noting(ratio.unwrap_or_default())
        });
        [Cell::prose(*name)].into_iter().chain(cells).collect()
    };
    let head = ["Piece"].into_iter().chain(stages(insight).map(|(name, _)| name));
    let caption = "The worth of having one more. A multiple is of the cheapest piece, if that is worth anything.";
    let caption = if names.len() > 1 { caption } else { "The worth of having one more." };
    (!names.is_empty()).then(|| Figure::new("Piece values", caption, Table::new(head, names.iter().map(row))))
}

fn errors(insight: &Insight) -> Option<Figure> {
    let row = |(name, stage): (&str, &Stage)| {
        let miss = stage.held_out?;
        let explained = 1.0 - (miss.error / miss.constant.max(f64::MIN_POSITIVE)).min(1.0).powi(2);
        let figure = |error: f64| Cell::new(format!("{error:.2}"));
        let stage = Cell::new(name).noting(insight.period(stage.times));
        Some(vec![
            stage,
            Cell::new(count(miss.positions as u64)),
            figure(miss.error),
            figure(miss.constant),
            Cell::of_share(explained),
        ])
    };
    let rows: Vec<_> = stages(insight).filter_map(row).collect();
    let caption = format!(
        "The root mean square error {} on games that it never saw, beside that of always guessing the average. The \
         values to predict come from {}.",
        if insight.scored { "in points" } else { "in results from −1 to 1" },
        if insight.is_taught {
            "the trained player"
        } else {
            "a solver near the end, and elsewhere from later searches or the result"
        }
    );
    let head = ["Stage", "Positions", "Error", "Guessing", "Explained"];
    (!rows.is_empty()).then(|| Figure::new("How far to trust it", caption, Table::new(head, rows)))
}

fn maps(insight: &Insight) -> impl Iterator<Item = Figure> {
    let (names, caption) =
        (piece_names(insight), "What each square adds to its worth. A square where it seldom stood is blank.");
    let map = move |(index, name): (usize, &str)| {
        let mut first = 0;
        let exhibits = stages(insight).filter_map(|(heading, stage)| {
            first += stage.pieces.len();
            let index = first - stage.pieces.len() + stage.pieces.iter().position(|piece| piece.name == name)?;
            Some(Exhibit { view: View("worths", index), heading: heading.into(), text: insight.period(stage.times) })
        });
        let figure = Figure::new(format!("Where your {name} stands well"), caption, Gallery(exhibits.collect()));
        if index == 0 { figure.wide() } else { figure.folded() }
    };
    names.into_iter().enumerate().map(map)
}

fn highlights(insight: &Insight) -> Option<Figure> {
    let exhibit = |(index, highlight): (usize, &Highlight)| {
        let each = if highlight.occurrence == Occurrence::Here { "" } else { " each" };
        let heading = format!("{}{each}", worth(insight, highlight.worth));
        Exhibit { view: View("highlight", index), heading, text: sentence(insight, highlight) }
    };
    let exhibits: Vec<_> = insight.highlights.iter().enumerate().map(exhibit).collect();
    let caption = "Each also counts in its mirror images, if the rules have any. A small disc is a piece of any kind.";
    (!exhibits.is_empty()).then(|| Figure::new("The strongest features", caption, Gallery(exhibits)).wide())
}

fn sentence(insight: &Insight, highlight: &Highlight) -> String {
    let (text, way) = (&highlight.text, if highlight.worth > 0.0 { "better" } else { "worse" });
    let claim = match highlight.occurrence {
        Occurrence::Here => format!("you stand {way} when {text}"),
        Occurrence::Anywhere => format!("you stand {way} with this shape anywhere: here {text}"),
        Occurrence::Count => format!("you stand {way} with more {text}"),
    };
    let when = highlight.times.map(|times| format!("with {}, ", insight.period(times))).unwrap_or_default();
    let often = match highlight.frequency {
        share @ ..1.0 => format!("About {} of positions have one.", percent(share)),
        mean => format!("A position has about {mean:.0}."),
    };
    let shifted =
        if highlight.shifts > 0 && highlight.occurrence == Occurrence::Here { ", and likewise elsewhere" } else { "" };
    format!("{}{shifted}. {often}", capitalised(&(when + &claim)))
}
