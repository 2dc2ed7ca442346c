//! Colours that let light through, and gradients of them.

use super::{Point, Rect};
use crate::Colour;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub colour: Colour,
    /// From 0, clear, to 1.
    pub opacity: f32,
}

impl Colour {
    pub const fn at(self, opacity: f64) -> Ink {
        Ink { colour: self, opacity: opacity.clamp(0.0, 1.0) as f32 }
    }

    /// This colour, moved a share from 0 to 1 of the way to `other`.
    pub fn toward(self, other: Self, share: f64) -> Self {
        self.mixed(other, (share * 100.0).round() as u8)
    }
}

impl Ink {
    pub fn faded(self, factor: f64) -> Self {
        self.colour.at(f64::from(self.opacity) * factor)
    }
}

impl From<Colour> for Ink {
    fn from(colour: Colour) -> Self {
        colour.at(1.0)
    }
}

/// A gradient's stops each lie at a share from 0 to 1 of its length, in order. Fade to the same
/// colour at no opacity: hosts differ in how they mix a colour into a clear one.
#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    Solid(Ink),
    Linear { from: Point, to: Point, stops: Vec<(f32, Ink)> },
    Radial { centre: Point, radius: f64, stops: Vec<(f32, Ink)> },
}

impl Paint {
    pub fn linear(from: Point, to: Point, stops: impl Into<Vec<(f32, Ink)>>) -> Self {
        Self::Linear { from, to, stops: stops.into() }
    }

    pub fn radial(centre: Point, radius: f64, stops: impl Into<Vec<(f32, Ink)>>) -> Self {
        Self::Radial { centre, radius, stops: stops.into() }
    }

    /// From the top of an area to its bottom.
    pub fn down(area: Rect, top: impl Into<Ink>, bottom: impl Into<Ink>) -> Self {
        let stops = [(0.0, top.into()), (1.0, bottom.into())];
        Self::linear(area.origin(), Point::new(area.x0, area.y1), stops)
    }

    pub(super) fn faded(mut self, factor: f64) -> Self {
        match &mut self {
            Self::Solid(ink) => *ink = ink.faded(factor),
            Self::Linear { stops, .. } | Self::Radial { stops, .. } => {
                stops.iter_mut().for_each(|(_, ink)| *ink = ink.faded(factor));
            }
        }
        self
    }

    pub(super) fn is_clear(&self) -> bool {
        match self {
            Self::Solid(ink) => ink.opacity == 0.0,
            Self::Linear { stops, .. } | Self::Radial { stops, .. } => {
                stops.iter().all(|(_, ink)| ink.opacity == 0.0)
            }
        }
    }
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Self {
        Self::Solid(ink)
    }
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self::Solid(colour.into())
    }
}
