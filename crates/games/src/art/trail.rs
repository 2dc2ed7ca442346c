//! The way that a ball has come.

use typein_core::scene::{Ink, Paint, Point, Scene, Vec2, polygon};

/// The ball, and then each corner of its path, the latest first.
pub struct Trail(Vec<Point>);

impl Trail {
    pub fn new(ball: Point, corners: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<_> = [ball].into_iter().chain(corners).collect();
        points.dedup();
        Self(points)
    }

    pub fn head(&self) -> Point {
        self.0[0]
    }

    /// Each straight stretch, from its newer end, with the distance of that end from the head.
    fn stretches(&self) -> impl Iterator<Item = (f64, Point, Vec2)> {
        self.0.windows(2).scan(0.0, |behind, ends| {
            let (start, stretch) = (*behind, ends[1] - ends[0]);
            *behind += stretch.hypot();
            Some((start, ends[0], stretch))
        })
    }

    /// Where the ball was, so far back along its path.
    pub fn behind(&self, distance: f64) -> Option<Point> {
        let reaches =
            |(start, _, stretch): &(f64, Point, Vec2)| start + stretch.hypot() >= distance;
        let (start, from, stretch) = self.stretches().find(reaches)?;
        Some(from + stretch.normalize() * (distance - start))
    }

    /// The trail as it was that far back.
    pub fn rewound(&self, distance: f64) -> Self {
        let older =
            self.stretches().filter(|(start, _, stretch)| start + stretch.hypot() > distance);
        let head = self.behind(distance).unwrap_or(self.0[self.0.len() - 1]);
        Self::new(head, older.map(|(_, from, stretch)| from + stretch))
    }

    /// A streak that narrows and fades to nothing over `length`.
    pub fn draw(&self, scene: &mut Scene, length: f64, width: f64, ink: Ink) {
        for (start, from, stretch) in self.stretches().take_while(|(start, ..)| *start < length) {
            let (way, end) = (stretch.normalize(), (start + stretch.hypot()).min(length));
            let to = from + way * (end - start);
            let [near, far] = [start, end].map(|distance| 1.0 - distance / length);
            let [wide, narrow] = [near, far].map(|left| way.turn_90() * (width * left / 2.0));
            let fade = Paint::linear(from, to, [(0.0, ink.faded(near)), (1.0, ink.faded(far))]);
            scene.fill(polygon([from + wide, to + narrow, to - narrow, from - wide]), fade);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trail_is_followed_round_its_corners() {
        let trail = Trail::new(Point::ZERO, [Point::ZERO, (3.0, 0.0).into(), (3.0, 4.0).into()]);
        assert_eq!(trail.behind(5.0), Some(Point::new(3.0, 2.0)));
        assert_eq!(trail.behind(7.5), None);
        assert_eq!(trail.rewound(4.0).behind(1.0), trail.behind(5.0));
        assert_eq!(trail.rewound(9.0).head(), Point::new(3.0, 4.0));
    }
}
