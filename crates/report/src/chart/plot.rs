//! A chart with two axes: lines, or points with intervals.

use super::axis::Axis;
use askama::Template;

#[derive(Template)]
#[template(path = "plot.html")]
pub struct Plot {
    x: Axis,
    y: Axis,
    /// The name of each line, which is also its class, and its SVG points.
    lines: Vec<(String, String)>,
    points: Vec<Point>,
}

pub struct Point {
    pub x: f64,
    pub y: f64,
    pub interval: [f64; 2],
    /// Drawn filled, not hollow.
    pub significant: bool,
    pub text: String,
}

impl Plot {
    /// Both axes start at zero.
    pub fn of_lines(x_title: &str, y_title: &str, lines: Vec<(String, Vec<(f64, f64)>)>) -> Plot {
        let points = || lines.iter().flat_map(|(_, points)| points);
        let x = Axis::fitting(x_title, points().map(|&(x, _)| x));
        let y = Axis::fitting(y_title, points().map(|&(_, y)| y));
        let path = |points: &[(f64, f64)]| {
            let placed = points.iter().map(|&(along, up)| format!("{},{:.2}", x.place(along), 100.0 - y.place(up)));
            // Repeating the first point makes a line of one point show as a dot.
            placed.clone().take(1).chain(placed).collect::<Vec<_>>().join(" ")
        };
        let lines = lines.iter().map(|(name, points)| (name.clone(), path(points))).collect();
        Plot { x, y, lines, points: Vec::new() }
    }

    /// With a line through the points.
    pub fn joined(self) -> Plot {
        let placed =
            self.points.iter().map(|point| format!("{},{:.2}", self.x.place(point.x), 100.0 - self.y.place(point.y)));
        Plot { lines: vec![("joining".into(), placed.collect::<Vec<_>>().join(" "))], ..self }
    }

    pub fn of_points(x: Axis, y: Axis, points: Vec<Point>) -> Plot {
        Plot { x, y, lines: Vec::new(), points }
    }
}
