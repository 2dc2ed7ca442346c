//! Scales pixels by any ratio, giving each the average of what it covers.

use typein_core::Rect;

use super::canvas::Canvas;
use super::layout::Size;

/// The weights of one target pixel add up to this.
const WHOLE: u32 = 256;
const RED_AND_BLUE: u32 = 0xff00ff;
const GREEN: u32 = 0x00ff00;

/// The source pixels that a target pixel covers along one axis, as (index, weight).
fn coverage(target: i32, targets: i32, sources: u16) -> Vec<(usize, u32)> {
    let (target, targets, sources) = (target as u64, targets as u64, u64::from(sources));
    let (start, end) = (target * sources, (target + 1) * sources);
    // Differences of running totals lose nothing to rounding.
    let weight_before = |source: u64| {
        (((source * targets).clamp(start, end) - start) * u64::from(WHOLE) / sources) as u32
    };
    (start / targets..end.div_ceil(targets))
        .map(|source| (source as usize, weight_before(source + 1) - weight_before(source)))
        .collect()
}

/// A weighted sum of pixels. Red and blue share a word, as they cannot run into each other.
#[derive(Clone, Copy, Default)]
struct Blend(u32, u32);

impl Blend {
    fn plus(self, pixel: u32, weight: u32) -> Self {
        Self(self.0 + (pixel & RED_AND_BLUE) * weight, self.1 + (pixel & GREEN) * weight)
    }

    fn pixel(self) -> u32 {
        (self.0 / WHOLE) & RED_AND_BLUE | (self.1 / WHOLE) & GREEN
    }
}

pub fn paint(canvas: &mut Canvas, area: Rect, source: &[u32], size: Size) {
    let Some(part) = canvas.visible(area) else { return };
    let width = usize::from(size.width);
    let columns: Vec<_> =
        (part.x..part.right()).map(|x| coverage(x - area.x, area.width, size.width)).collect();
    let mut blends = vec![Blend::default(); width];
    let (mut line, mut line_above) = (Vec::new(), Vec::new());
    let mut scaled = Vec::new();
    for (y, row) in (part.y - area.y..).zip(canvas.rows(part)) {
        blends.fill(Blend::default());
        for (source_y, weight) in coverage(y, area.height, size.height) {
            for (blend, pixel) in blends.iter_mut().zip(&source[source_y * width..]) {
                *blend = blend.plus(*pixel, weight);
            }
        }
        line.clear();
        line.extend(blends.iter().map(|blend| blend.pixel()));
        // Most rows of a picture repeat the one above.
        if line != line_above {
            scaled.clear();
            scaled.extend(columns.iter().map(|covered| {
                let add = |blend: Blend, &(x, weight): &(usize, u32)| blend.plus(line[x], weight);
                covered.iter().fold(Blend::default(), add).pixel()
            }));
            std::mem::swap(&mut line, &mut line_above);
        }
        row.copy_from_slice(&scaled);
    }
}
