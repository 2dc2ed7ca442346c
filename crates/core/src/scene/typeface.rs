//! The outlines of letters: Inter's, which `build.rs` supplies, and the machines' own.

use super::{BezPath, Point, Rect, Shape, Vec2};
use crate::font;

include!(concat!(env!("OUT_DIR"), "/inter.rs"));

/// A character, its advance, and its outline as the verbs of an SVG path and the steps from
/// each of their points to the next.
struct Letter(char, u16, &'static str, &'static [[i16; 2]]);

/// Inter's capitals, in ems.
pub const CAPITAL_HEIGHT: f64 = 0.727;
/// Seven of a glyph's eight rows lie above the baseline.
const DOT: f64 = CAPITAL_HEIGHT / 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Plain,
    Bold,
    /// The 8x8 font, for listings. It also stands in for what Inter lacks here.
    Machine,
}

impl Face {
    fn letter(self, character: char) -> Option<&'static Letter> {
        let letters = match self {
            Self::Plain => PLAIN,
            Self::Bold => BOLD,
            Self::Machine => return None,
        };
        letters.binary_search_by_key(&character, |letter| letter.0).ok().map(|at| &letters[at])
    }

    /// In ems.
    pub fn advance(self, character: char) -> f64 {
        self.letter(character).map_or(8.0 * DOT, |letter| f64::from(letter.1) / UNITS_PER_EM)
    }

    pub fn kerning(self, first: char, second: char) -> f64 {
        let is_kerned = self != Self::Machine && first.is_ascii() && second.is_ascii();
        let found = KERNING.binary_search_by_key(&[first as u8, second as u8], |(pair, _)| *pair);
        found.ok().filter(|_| is_kerned).map_or(0.0, |at| f64::from(KERNING[at].1) / UNITS_PER_EM)
    }

    /// Adds a character's outline, `size` to the em, from a point on the baseline.
    pub fn outline(self, character: char, start: Point, size: f64, path: &mut BezPath) {
        let Some(&Letter(_, _, verbs, steps)) = self.letter(character) else {
            return outline_dots(character, start, size * DOT, path);
        };
        let mut points = steps.iter().scan(start, |point, &[x, y]| {
            *point += Vec2::new(x.into(), y.into()) * (size / UNITS_PER_EM);
            Some(*point)
        });
        let mut next = || points.next().unwrap_or(start);
        for verb in verbs.bytes() {
            match verb {
                b'M' => path.move_to(next()),
                b'L' => path.line_to(next()),
                b'Q' => path.quad_to(next(), next()),
                _ => path.close_path(),
            }
        }
    }
}

fn outline_dots(character: char, start: Point, dot: f64, path: &mut BezPath) {
    let glyph = font::glyph(character).or_else(|| font::glyph(char::REPLACEMENT_CHARACTER));
    for (row, mut bits) in (-7..).zip(glyph.unwrap_or_default()) {
        let mut column = 0;
        while bits != 0 {
            let gap = bits.leading_zeros();
            let run = (bits << gap).leading_ones();
            let corner = start + Vec2::new((column + gap).into(), row.into()) * dot;
            path.extend(
                Rect::from_origin_size(corner, (f64::from(run) * dot, dot)).path_elements(0.0),
            );
            column += gap + run;
            bits = bits.checked_shl(gap + run).unwrap_or(0);
        }
    }
}
