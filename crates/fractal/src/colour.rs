//! From a value to a colour.

pub type Rgb = [u8; 3];

/// How far from the middle of the scale a colour is first seen to belong to one side.
const PALEST: f64 = 0.08;
const PRUNED: Rgb = [72, 78, 98];
/// Blue and orange, which every common kind of colour blindness tells apart, and paler towards the middle.
const COLOUR_BLIND: [Rgb; 5] = [[16, 52, 120], [74, 144, 206], [244, 241, 232], [240, 160, 48], [142, 62, 6]];
const GREYS: [Rgb; 2] = [[0; 3], [255; 3]];
/// Lighter all the way, so that it reads without its hues.
const EMBERS: [Rgb; 6] = [[12, 10, 32], [62, 24, 110], [156, 42, 112], [230, 92, 62], [250, 176, 60], [255, 248, 206]];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Palette {
    /// Blue, yellow and red, as in Ben Magistris's "Visualising games as fractals".
    #[default]
    Classic,
    #[serde(alias = "color-blind", alias = "colourblind", alias = "colorblind")]
    ColourBlind,
}

/// What the values from 0 to 1 run between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Players,
    Solutions,
    Reach,
    Visits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub palette: Palette,
    /// Values are moved this many times as far from the middle of the scale.
    pub contrast: f64,
    /// In place of the contrast, for a scale of players: values this near to the middle and this far from it get the
    /// palest and the deepest of their side's colours. See [`Fractal::spread`](crate::Fractal::spread).
    pub spread: Option<[f64; 2]>,
    /// Each tile has a rim.
    pub borders: bool,
    /// Illegal moves are nearly black.
    pub shade: bool,
    pub legend: bool,
}

impl Default for Style {
    fn default() -> Style {
        Style { palette: Palette::Classic, contrast: 1.0, spread: None, borders: false, shade: false, legend: false }
    }
}

impl Style {
    pub fn colour(&self, scale: Scale, value: Option<f64>) -> Rgb {
        let stretched = |lead: f64| match self.spread.filter(|_| scale == Scale::Players) {
            Some([near, _]) if lead.abs() < near => lead / near * PALEST.min(near),
            Some([near, far]) => {
                lead.signum() * (PALEST.min(near) + (0.5 - PALEST.min(near)) * (lead.abs() - near) / (far - near))
            }
            None => lead * self.contrast,
        };
        let Some(value) = value.map(|value| (0.5 + stretched(value - 0.5)).clamp(0.0, 1.0)) else {
            return PRUNED;
        };
        match (scale, self.palette) {
            (Scale::Reach, _) => between(&GREYS, value),
            (Scale::Visits, _) => between(&EMBERS, value),
            (_, Palette::ColourBlind) => between(&COLOUR_BLIND, value),
            (_, Palette::Classic) => {
                let evenness = 1.0 - 2.0 * (0.5 - value).abs();
                let channels =
                    [255.0 * value + 127.0 * evenness, 255.0 * evenness, 255.0 * (1.0 - value) - 127.0 * evenness];
                channels.map(|channel| channel.round() as u8)
            }
        }
    }
}

fn between(stops: &[Rgb], value: f64) -> Rgb {
    let place = value * (stops.len() - 1) as f64;
    let below = (place as usize).min(stops.len() - 2);
    mix(stops[below], stops[below + 1], place - below as f64)
}

pub(crate) fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    std::array::from_fn(|channel| {
        (f64::from(from[channel]) * (1.0 - share) + f64::from(to[channel]) * share).round() as u8
    })
}
