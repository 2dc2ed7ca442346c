//! Where the court, the players' cards and the touch pads lie on a display of any shape.

use typein_core::scene::ui::{GAP, MARGIN, TARGET};
use typein_core::scene::{Rect, Vec2, Viewport};

/// A display must be this much wider than high for the cards to stand beside the court.
const LEAST_WIDE: f64 = 1.15;
/// Beside the court: the least room on a phone and on a desktop, and the widest card.
const LEAST_SIDE: [f64; 2] = [150.0, 188.0];
const WIDEST_CARD: f64 = 200.0;
pub(super) const TALL_CARD: f64 = 380.0;
pub(super) const FLAT_CARD: f64 = 124.0;
/// What the cabinet's menu button and its status take at the top.
const HEADROOM: f64 = TARGET + 1.5 * GAP;
/// An upright display that is shorter than this has its cards beside the menu button.
const LEAST_FOR_HEADROOM: f64 = 700.0;
const LEAST_PAD: f64 = 120.0;
const TALLEST_PAD: f64 = 260.0;

/// The heights that a court can take, as shares of its width.
#[derive(Clone, Copy)]
pub(crate) struct Proportions {
    pub flattest: f64,
    pub tallest: f64,
}

pub(crate) struct Layout {
    pub court: Rect,
    pub cards: [Rect; 2],
    /// Where a finger steers each seat without hiding the court. Only on a touched display.
    pub pads: [Option<Rect>; 2],
}

impl Layout {
    /// `is_here` says which seats are played at this screen.
    pub fn new(viewport: Viewport, court: Proportions, is_here: [bool; 2]) -> Self {
        let has_pad = is_here.map(|is_here| is_here && viewport.is_touched());
        if viewport.size.width >= LEAST_WIDE * viewport.size.height {
            Self::wide(viewport, court, has_pad)
        } else {
            Self::stacked(viewport.area(), court, has_pad)
        }
    }

    fn wide(viewport: Viewport, shape: Proportions, has_pad: [bool; 2]) -> Self {
        let (area, least_side) = (viewport.area(), LEAST_SIDE[usize::from(viewport.is_roomy())]);
        let court = fitted(area.inset((-least_side, 0.0)), shape);
        let margin = if viewport.is_roomy() { MARGIN + GAP } else { GAP };
        let width = (court.x0 - margin - GAP / 2.0).min(WIDEST_CARD);
        let middle = (margin + court.x0 - GAP / 2.0) / 2.0;
        let middles = [middle, area.x1 - middle];
        let column = |x: f64, y0, y1| Rect::new(x - width / 2.0, y0, x + width / 2.0, y1);

        let pad_height = (area.y1 - HEADROOM - FLAT_CARD - 3.0 * GAP).min(width);
        let pad_top = area.y1 - MARGIN - pad_height;
        let floor = if has_pad.contains(&true) { pad_top } else { area.y1 - HEADROOM };
        let height = if floor - HEADROOM >= TALL_CARD { TALL_CARD } else { FLAT_CARD };
        let top = ((HEADROOM + floor - height) / 2.0).max(HEADROOM);
        let [left, right] = middles.map(|x| column(x, pad_top, area.y1 - MARGIN));
        Self {
            court,
            cards: middles.map(|x| column(x, top, top + height)),
            pads: share_out(has_pad, [left, right], right),
        }
    }

    fn stacked(area: Rect, shape: Proportions, has_pad: [bool; 2]) -> Self {
        let is_short = area.height() < LEAST_FOR_HEADROOM;
        let (top, inset) = if is_short { (GAP, HEADROOM) } else { (HEADROOM, MARGIN) };
        let header = Rect::new(inset, top, area.x1 - inset, top + FLAT_CARD);
        let header = header.inset((-(header.width() / 2.0 - WIDEST_CARD).max(0.0), 0.0));

        let is_touched = has_pad.contains(&true);
        let spare = if is_touched { LEAST_PAD + MARGIN + GAP } else { GAP };
        let mut court = fitted(Rect::new(0.0, header.y1, area.x1, area.y1 - spare), shape);
        let below = area.y1 - MARGIN - GAP - header.y1 - court.height();
        if is_touched {
            let gap = (below - TALLEST_PAD).max(0.0) / 2.0;
            court = court + Vec2::new(0.0, header.y1 + gap - court.y0);
        }
        let bottom = area.y1 - MARGIN;
        let pad = Rect::new(MARGIN, bottom - below.min(TALLEST_PAD), area.x1 - MARGIN, bottom);
        Self { court, cards: halves(header), pads: share_out(has_pad, halves(pad), pad) }
    }
}

/// The largest court in the middle of some room.
fn fitted(room: Rect, shape: Proportions) -> Rect {
    let width = room.width().min(room.height() / shape.flattest);
    Rect::from_center_size(room.center(), (width, room.height().min(width * shape.tallest)))
}

fn halves(area: Rect) -> [Rect; 2] {
    let middle = area.center().x;
    [Rect { x1: middle - GAP / 2.0, ..area }, Rect { x0: middle + GAP / 2.0, ..area }]
}

fn share_out(has_pad: [bool; 2], for_two: [Rect; 2], for_one: Rect) -> [Option<Rect>; 2] {
    match has_pad {
        [true, true] => for_two.map(Some),
        _ => has_pad.map(|has_pad| has_pad.then_some(for_one)),
    }
}
