//! The few things that a host must be able to paint.

use super::{Affine, BezPath, Paint, Rect};

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Figure(Figure),
    /// Stretched over an area.
    Bitmap(Rect, Bitmap),
    /// What follows shows only inside this path, up to the matching [`Mark::EndClip`].
    Clip(BezPath),
    EndClip,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub path: BezPath,
    /// Applies to the path, the paint and the stroke's width.
    pub transform: Affine,
    pub paint: Paint,
    /// The width of its outline. `None` fills it, by the non-zero rule.
    pub stroke: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub width: u16,
    pub height: u16,
    /// Rows of `0x00RRGGBB` from the top.
    pub pixels: Vec<u32>,
    /// Whether its pixels blend into one another when it is scaled.
    pub is_smooth: bool,
}

impl Mark {
    pub(super) fn placed(self, outer: Affine) -> Self {
        match self {
            Self::Figure(it) => Self::Figure(Figure { transform: outer * it.transform, ..it }),
            Self::Bitmap(area, bitmap) => {
                Self::Bitmap(outer.transform_rect_bbox(area), Bitmap { is_smooth: true, ..bitmap })
            }
            Self::Clip(path) => Self::Clip(outer * path),
            Self::EndClip => self,
        }
    }
}
