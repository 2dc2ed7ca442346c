//! What a display of pixels shows: paths, gradients and text, at the display's own resolution.
//!
//! ```ignore
//! let mut scene = Scene::new(view.viewport, theme::NIGHT);
//! scene.fill(floor, Paint::down(floor, AMBER, BROWN));
//! scene.end_backdrop();
//! scene.placed(Affine::translate(ball.to_vec2()), |scene| {
//!     scene.glow(Point::ZERO, 30.0, AMBER.at(0.4));
//!     scene.disc(Point::ZERO, 6.0, Colour::WHITE);
//! });
//! scene.text("Match point", floor.center(), Style::bold(ui::HEADING, theme::TEXT).centred());
//! ui::button(&mut scene, area, "Again", Button::Main, Spot::Item(0));
//! ```
//!
//! A scene is a flat list of [`Mark`]s, back to front, in the logical pixels of a [`Viewport`].
//! Its geometry is kurbo's. Nothing in it is part of a cartridge's hash.

mod mark;
pub mod motion;
mod paint;
mod screen;
mod target;
mod text;
mod typeface;
pub mod ui;
mod viewport;

pub use kurbo::{
    Affine, Arc, BezPath, Circle, Ellipse, Line, ParamCurve, PathEl, Point, QuadBez, Rect,
    RoundedRect, Shape, Size, Vec2,
};
pub use mark::{Bitmap, Figure, Mark};
pub use paint::{Ink, Paint};
pub use target::{Gesture, Steering, Target, Trigger};
pub use text::{Label, Style};
pub use typeface::Face;
pub use viewport::{Controls, Viewport};

use crate::{Colour, Spot};

/// How far a curve may stray from its shape, in its own units. Those may be whole squares.
const TOLERANCE: f64 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub viewport: Viewport,
    pub background: Colour,
    pub marks: Vec<Mark>,
    /// How many of the first marks seldom change; see [`Scene::end_backdrop`].
    pub backdrop: usize,
    /// The text among the marks.
    pub labels: Vec<Label>,
    /// What a pointer can be on; the last that contains it wins.
    pub targets: Vec<Target>,
    pub steering: Vec<Steering>,
    /// How far a swipe goes to scroll by one row, if there is a list that scrolls.
    pub row_pitch: Option<f64>,
    /// How much of the previous page's last frame still shows over it, from 1 down to 0.
    pub fade: f32,
    transform: Affine,
    opacity: f64,
}

impl Scene {
    pub fn new(viewport: Viewport, background: Colour) -> Self {
        Self {
            viewport,
            background,
            marks: Vec::new(),
            backdrop: 0,
            labels: Vec::new(),
            targets: Vec::new(),
            steering: Vec::new(),
            row_pitch: None,
            fade: 0.0,
            transform: Affine::IDENTITY,
            opacity: 1.0,
        }
    }

    pub fn area(&self) -> Rect {
        self.viewport.area()
    }

    /// A host keeps the pixels of all that has been drawn so far, and paints them again only in a
    /// frame in which they differ. Call it outside any [`Scene::clipped`].
    pub fn end_backdrop(&mut self) {
        self.backdrop = self.marks.len();
    }

    pub fn fill(&mut self, shape: impl Shape, paint: impl Into<Paint>) {
        self.add_figure(shape, paint.into(), None);
    }

    /// With round ends and corners.
    pub fn stroke(&mut self, shape: impl Shape, width: f64, paint: impl Into<Paint>) {
        self.add_figure(shape, paint.into(), Some(width));
    }

    pub fn disc(&mut self, centre: Point, radius: f64, paint: impl Into<Paint>) {
        self.fill(Circle::new(centre, radius), paint);
    }

    /// Light, or with a dark ink a soft shadow, that dies away from its centre.
    pub fn glow(&mut self, centre: Point, radius: f64, ink: impl Into<Ink>) {
        let ink = ink.into();
        let falloff = [(0.0, 1.0), (0.25, 0.62), (0.5, 0.27), (0.75, 0.07), (1.0, 0.0)];
        let stops = falloff.map(|(at, strength)| (at, ink.faded(strength)));
        self.disc(centre, radius, Paint::radial(centre, radius, stops));
    }

    /// A glow or a soft shadow that follows a shape's outline, and dies away within `reach`.
    pub fn halo(&mut self, shape: impl Shape, reach: f64, ink: impl Into<Ink>) {
        const BANDS: u8 = 6;
        let (path, ink) = (shape.into_path(TOLERANCE), ink.into());
        for band in 1..=BANDS {
            let share = f64::from(band) / f64::from(BANDS);
            self.stroke(&path, 2.0 * reach * share, ink.faded((1.15 - share) / 3.0));
        }
    }

    pub fn bitmap(&mut self, area: Rect, bitmap: Bitmap) {
        self.marks.push(Mark::Bitmap(self.transform.transform_rect_bbox(area), bitmap));
    }

    /// Draws with a transform, within any that is already in force.
    pub fn placed(&mut self, transform: Affine, draw: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform *= transform;
        draw(self);
        self.transform = outer;
    }

    /// Each mark is faded by itself, so those that overlap show through one another.
    pub fn faded(&mut self, opacity: f64, draw: impl FnOnce(&mut Self)) {
        let outer = self.opacity;
        self.opacity *= opacity.clamp(0.0, 1.0);
        draw(self);
        self.opacity = outer;
    }

    pub fn clipped(&mut self, shape: impl Shape, draw: impl FnOnce(&mut Self)) {
        self.marks.push(Mark::Clip(self.transform * shape.into_path(TOLERANCE)));
        draw(self);
        self.marks.push(Mark::EndClip);
    }

    /// Shows another scene, scaled to cover an area. Nothing in it can be read or pressed.
    pub fn inset(&mut self, area: RoundedRect, other: Self) {
        let (room, size) = (area.rect(), other.viewport.size);
        let scale = (room.width() / size.width).max(room.height() / size.height);
        let centred = room.center() - other.area().center().to_vec2() * scale;
        let transform = self.transform * Affine::translate(centred.to_vec2()).pre_scale(scale);
        self.fill(area, other.background);
        self.clipped(area, |scene| {
            scene.marks.extend(other.marks.into_iter().map(|mark| mark.placed(transform)));
        });
    }

    /// Makes an area answer to a pointer. Change what it returns for anything but a plain tap.
    pub fn target(&mut self, area: Rect, spot: Spot, label: impl Into<String>) -> &mut Target {
        self.trigger(area, Trigger::Spot(spot), label)
    }

    pub fn trigger(
        &mut self,
        area: Rect,
        trigger: Trigger,
        label: impl Into<String>,
    ) -> &mut Target {
        let (area, label) = (self.transform.transform_rect_bbox(area), label.into());
        self.targets.push(Target { area, trigger, label, gesture: Gesture::Tap, radius: None });
        self.targets.last_mut().expect("one has just been added")
    }

    pub fn target_at(&self, point: Point) -> Option<&Target> {
        self.targets.iter().rev().find(|target| target.area.contains(point))
    }

    /// Darkens all that is there and puts it out of reach, to set off a dialog.
    pub fn shade(&mut self, ink: Ink) {
        self.fill(self.area(), ink);
        self.labels.clear();
        self.targets.clear();
        self.steering.clear();
        self.row_pitch = None;
    }

    fn add_figure(&mut self, shape: impl Shape, paint: Paint, stroke: Option<f64>) {
        let paint = paint.faded(self.opacity);
        if !paint.is_clear() && stroke.is_none_or(|width| width > 0.0) {
            let (path, transform) = (shape.into_path(TOLERANCE), self.transform);
            self.marks.push(Mark::Figure(Figure { path, transform, paint, stroke }));
        }
    }
}

/// Straight lines from each point to the next.
pub fn polyline(points: impl IntoIterator<Item = impl Into<Point>>) -> BezPath {
    let mut points = points.into_iter().map(Into::into);
    points.next().map(PathEl::MoveTo).into_iter().chain(points.map(PathEl::LineTo)).collect()
}

pub fn polygon(points: impl IntoIterator<Item = impl Into<Point>>) -> BezPath {
    let mut path = polyline(points);
    if !path.elements().is_empty() {
        path.close_path();
    }
    path
}
