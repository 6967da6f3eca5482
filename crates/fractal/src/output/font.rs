//! Capitals of five dots by seven, so that a legend needs no font on the machine.

use crate::Rect;

const WIDTH: u32 = 5;
pub(super) const HEIGHT: u32 = 7;
pub(super) const ADVANCE: u32 = WIDTH + 1;

/// A byte for each row, from the top.
#[rustfmt::skip]
const LETTERS: [(char, u64); 44] = [
    ('A', 0x0e11111f111111), ('B', 0x1e11111e11111e), ('C', 0x0e11101010110e), ('D', 0x1e11111111111e),
    ('E', 0x1f10101e10101f), ('F', 0x1f10101e101010), ('G', 0x0e11101711110e), ('H', 0x1111111f111111),
    ('I', 0x0e04040404040e), ('J', 0x0101010101110e), ('K', 0x11121418141211), ('L', 0x1010101010101f),
    ('M', 0x111b1515111111), ('N', 0x11191915131311), ('O', 0x0e11111111110e), ('P', 0x1e11111e101010),
    ('Q', 0x0e11111115120d), ('R', 0x1e11111e141211), ('S', 0x0e11100e01110e), ('T', 0x1f040404040404),
    ('U', 0x1111111111110e), ('V', 0x111111110a0a04), ('W', 0x11111115151b11), ('X', 0x11110a040a1111),
    ('Y', 0x11110a04040404), ('Z', 0x1f01020408101f), ('0', 0x0e11131519110e), ('1', 0x040c040404040e),
    ('2', 0x0e11010608101f), ('3', 0x0e11010601110e), ('4', 0x02060a121f0202), ('5', 0x1f101e0101110e),
    ('6', 0x0e10101e11110e), ('7', 0x1f010204040404), ('8', 0x0e11110e11110e), ('9', 0x0e11110f01010e),
    (',', 0x00000000040408), ('.', 0x00000000000004), (':', 0x00000400000400), ('\'', 0x04040800000000),
    ('-', 0x0000000e000000), ('=', 0x00001f001f0000), ('%', 0x19190204081313), ('/', 0x01010204081010),
];

/// The dots of some text, as high as a rectangle and starting at its corner. Other characters are left blank.
pub(super) fn dots(text: &str, line: Rect) -> impl Iterator<Item = Rect> {
    let dot = line.height / f64::from(HEIGHT);
    (0..).zip(text.chars()).flat_map(move |(place, letter)| {
        let rows = LETTERS.iter().find(|(known, _)| *known == letter.to_ascii_uppercase()).map_or(0, |entry| entry.1);
        (0..8 * HEIGHT).filter(move |bit| rows >> bit & 1 == 1).map(move |bit| {
            let (column, row) = (place * ADVANCE + WIDTH - 1 - bit % 8, HEIGHT - 1 - bit / 8);
            Rect::new(line.x + dot * f64::from(column), line.y + dot * f64::from(row), dot, dot)
        })
    })
}
