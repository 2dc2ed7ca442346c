//! Words in a scene: measured, broken into lines, and drawn as outlines.

use super::typeface::CAPITAL_HEIGHT;
use super::{BezPath, Face, Ink, Point, Rect, Scene, Vec2};
use crate::Align;
use crate::text::wrap_by;

const LINE_SPACING: f64 = 1.4;
/// Lines are broken in whole numbers, so many to a pixel.
const STEPS: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub face: Face,
    /// The em, as CSS counts it.
    pub size: f64,
    pub ink: Ink,
    pub align: Align,
    /// Added between letters, in ems.
    pub tracking: f64,
}

/// A line of text that is meant to be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub area: Rect,
    pub size: f64,
    pub ink: Ink,
    /// Its place among the scene's marks.
    pub mark: usize,
}

impl Style {
    pub fn plain(size: f64, ink: impl Into<Ink>) -> Self {
        Self { face: Face::Plain, size, ink: ink.into(), align: Align::Left, tracking: 0.0 }
    }

    pub fn bold(size: f64, ink: impl Into<Ink>) -> Self {
        Self { face: Face::Bold, ..Self::plain(size, ink) }
    }

    pub fn machine(size: f64, ink: impl Into<Ink>) -> Self {
        Self { face: Face::Machine, ..Self::plain(size, ink) }
    }

    pub fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub fn right_aligned(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub fn tracked(self, tracking: f64) -> Self {
        Self { tracking, ..self }
    }

    pub fn inked(self, ink: impl Into<Ink>) -> Self {
        Self { ink: ink.into(), ..self }
    }

    /// Made smaller, if that is what it takes for a text to fit.
    pub fn fitting(self, text: &str, width: f64) -> Self {
        Self { size: self.size * (width / self.width(text)).min(1.0), ..self }
    }

    pub fn line_height(self) -> f64 {
        self.size * LINE_SPACING
    }

    pub fn width(self, text: &str) -> f64 {
        self.set(text).last().map_or(0.0, |(last, at)| at + self.face.advance(last) * self.size)
    }

    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let advance = |it| ((self.face.advance(it) + self.tracking) * self.size * STEPS) as i32;
        wrap_by(text, (width * STEPS) as i32, advance)
    }

    /// The text, cut short with `…` if it is too wide.
    pub fn ellipsis(self, text: &str, width: f64) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let room = width - self.width("…");
        let fits = |&(it, at): &(char, f64)| at + self.face.advance(it) * self.size <= room;
        self.set(text).take_while(fits).map(|(character, _)| character).chain(['…']).collect()
    }

    /// A line as a path, to stroke or to fill with a gradient. See [`Scene::text`] for `at`.
    pub fn outline(self, text: &str, at: Point) -> BezPath {
        let area = self.area(text, at);
        let mut path = BezPath::new();
        for (character, x) in self.set(text) {
            self.face.outline(character, Point::new(area.x0 + x, area.y1), self.size, &mut path);
        }
        path
    }

    /// What a line's capitals cover.
    fn area(self, text: &str, at: Point) -> Rect {
        let (width, height) = (self.width(text), self.size * CAPITAL_HEIGHT);
        let before = match self.align {
            Align::Left => 0.0,
            Align::Centre => width / 2.0,
            Align::Right => width,
        };
        Rect::from_origin_size(at - Vec2::new(before, height / 2.0), (width, height))
    }

    /// Each character, and how far along the line it starts.
    fn set(self, text: &str) -> impl Iterator<Item = (char, f64)> {
        text.chars().scan((None, 0.0), move |(previous, ems), character| {
            if let Some(before) = previous.replace(character) {
                *ems += self.face.advance(before)
                    + self.face.kerning(before, character)
                    + self.tracking;
            }
            Some((character, *ems * self.size))
        })
    }
}

impl Scene {
    /// One line. `at` is level with the middle of its capitals, at its start, centre or end as it
    /// is aligned. Returns what they cover. For lettering that is only ornament, fill
    /// [`Style::outline`] instead.
    pub fn text(&mut self, text: &str, at: Point, style: Style) -> Rect {
        let (area, mark) = (style.area(text, at), self.marks.len());
        self.fill(style.outline(text, at), style.ink);
        if self.marks.len() > mark && !text.trim().is_empty() {
            self.labels.push(Label {
                text: text.to_owned(),
                area: self.transform.transform_rect_bbox(area),
                size: style.size * self.transform.determinant().abs().sqrt(),
                ink: style.ink.faded(self.opacity),
                mark,
            });
        }
        area
    }

    /// Wraps a text to an area's width, from its top. Returns the height that it took.
    pub fn paragraph(&mut self, text: &str, area: Rect, style: Style) -> f64 {
        let x = match style.align {
            Align::Left => area.x0,
            Align::Centre => area.center().x,
            Align::Right => area.x1,
        };
        let mut height = 0.0;
        for line in style.wrap(text, area.width()) {
            self.text(&line, Point::new(x, area.y0 + height + style.line_height() / 2.0), style);
            height += style.line_height();
        }
        height
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Colour;
    use crate::scene::Shape;

    #[test]
    fn letters_are_kerned_and_lie_where_they_are_measured() {
        let style = Style::bold(100.0, Colour::WHITE).centred();
        assert!(style.width("AV") < style.width("A") + style.width("V") - 3.0);
        for style in [style, Style { face: Face::Machine, ..style }] {
            let inked = style.outline("HH", Point::ZERO).bounding_box();
            assert!(inked.center().to_vec2().hypot() < 6.0, "{inked:?}");
            assert!((inked.height() - 100.0 * CAPITAL_HEIGHT).abs() < 1.0, "{inked:?}");
        }
    }

    #[test]
    fn text_is_cut_or_wrapped_to_its_room() {
        let (style, text) = (Style::plain(16.0, Colour::WHITE), "one two three four five 六");
        let cut = style.ellipsis(text, 80.0);
        assert!(cut.starts_with("one two") && cut.ends_with('…') && style.width(&cut) <= 80.0);
        assert_eq!(style.wrap(text, 80.0), ["one two", "three four", "five 六"]);
    }
}
