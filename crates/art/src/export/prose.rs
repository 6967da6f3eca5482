//! Measures text, and breaks it into lines.

use super::page::{Font, Page};
use kurbo::Point;

/// The widths of the letters from the space to the tilde in Helvetica and its bold, in thousandths of its size.
#[rustfmt::skip]
const WIDTHS: [[u16; 95]; 2] = [
    [
        278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556,
        556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667,
        556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556,
        556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722,
        500, 500, 500, 334, 260, 334, 584,
    ],
    [
        278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556,
        556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667, 611, 778, 722, 278, 556, 722,
        611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 333, 278, 333, 584, 556, 333, 556,
        611, 556, 611, 556, 333, 611, 611, 278, 278, 556, 278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778,
        556, 556, 500, 389, 280, 389, 584,
    ],
];
/// Near enough for the letters beyond ASCII.
const OTHER_WIDTH: u16 = 620;

impl Font {
    pub fn width(&self, text: &str) -> f64 {
        let widths = &WIDTHS[usize::from(self.bold)];
        let width = |letter| f64::from(*widths.get((letter as usize).wrapping_sub(32)).unwrap_or(&OTHER_WIDTH));
        text.chars().map(width).sum::<f64>() * self.size / 1e3
    }

    /// No larger than lets the text fit.
    pub fn fitted(self, text: &str, room: f64) -> Font {
        Font { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }
}

/// Stretches of text, each in one font.
pub type Line = Vec<(String, Font)>;

/// Breaks at spaces. A word that is wider than a whole line is made smaller.
pub fn lines(runs: &[(&str, Font)], room: f64) -> Vec<Line> {
    let (mut lines, mut used) = (Vec::<Line>::new(), f64::INFINITY);
    for (run, (text, font)) in runs.iter().enumerate() {
        for (index, word) in text.split_whitespace().enumerate() {
            let (spaced, font) = (format!(" {word}"), font.fitted(word, room));
            used += font.width(&spaced);
            match lines.last_mut().filter(|_| used <= room) {
                Some(line) if run > 0 && index == 0 => line.push((spaced, font)),
                Some(line) => line.last_mut().into_iter().for_each(|last| last.0 += &spaced),
                None => {
                    used = font.width(word);
                    lines.push(vec![(word.into(), font)]);
                }
            }
        }
    }
    lines
}

impl Page {
    /// `at` is the left end of the baseline.
    pub fn line(&mut self, line: &Line, mut at: Point) {
        for (text, font) in line {
            self.text(text, at, *font);
            at.x += font.width(text);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_fit_and_lose_no_word() {
        let (label, text) = ("A long label:", "then some words, onethatisfartoolongforanyline, and a few more");
        let lines = lines(&[(label, Font::bold(10.0)), (text, Font::plain(10.0))], 90.0);
        assert!(lines.iter().all(|line| line.iter().map(|(text, font)| font.width(text)).sum::<f64>() <= 90.001));
        let joined = |line: &Line| String::from_iter(line.iter().map(|run| run.0.as_str()));
        assert_eq!(Vec::from_iter(lines.iter().map(joined)).join(" "), format!("{label} {text}"));
        assert_eq!(Vec::from_iter(lines[0].iter().map(|run| run.1.bold)), [true, false]);
    }
}
