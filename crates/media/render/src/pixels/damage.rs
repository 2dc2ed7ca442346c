//! Finds the areas of a buffer in which two pictures can differ.

use typein_core::{Layer, Picture, Rect, Screen};

use super::layout::{Placement, ScreenPlacement};

/// Each area costs a pass over the layers, so more than this many are painted as one.
const MOST_AREAS: usize = 24;

/// `None` if they may differ anywhere.
pub fn between(before: &Picture, after: &Picture, stage: Placement) -> Option<Vec<Rect>> {
    if (before.area(), before.background) != (after.area(), after.background) {
        return None;
    }
    let (before, after) = without_common_ends(&before.layers, &after.layers);
    let mut areas = Vec::new();
    for index in 0..before.len().max(after.len()) {
        match (before.get(index), after.get(index)) {
            (old, new) if old == new => {}
            (Some(Layer::Screen(old_area, old)), Some(Layer::Screen(area, new)))
                if old_area == area && differ_only_in_content(old, new) =>
            {
                let placement = ScreenPlacement::new(new, stage.place(*area)).pixels;
                add(&mut areas, placement.place(changed_rows(old, new)));
            }
            (old, new) => {
                old.into_iter().chain(new).for_each(|layer| add(&mut areas, extent(layer, stage)));
            }
        }
    }
    if areas.len() > MOST_AREAS {
        areas = areas.into_iter().reduce(Rect::joined).into_iter().collect();
    }
    Some(areas)
}

fn without_common_ends<'a>(a: &'a [Layer], b: &'a [Layer]) -> (&'a [Layer], &'a [Layer]) {
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[start..], &b[start..]);
    let end = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    (&a[..a.len() - end], &b[..b.len() - end])
}

fn differ_only_in_content(a: &Screen, b: &Screen) -> bool {
    (a.width, a.height, a.border, &a.margin, &a.palette)
        == (b.width, b.height, b.border, &b.margin, &b.palette)
}

fn changed_rows(a: &Screen, b: &Screen) -> Rect {
    let width = a.width.max(1);
    let rows = (0..).zip(a.pixels.chunks(width).zip(b.pixels.chunks(width)));
    let changed = rows.filter(|(_, (a, b))| a != b).map(|(y, _)| Rect::new(0, y, width as i32, 1));
    changed.reduce(Rect::joined).unwrap_or_default()
}

fn extent(layer: &Layer, stage: Placement) -> Rect {
    match layer {
        Layer::Fill(area, _) | Layer::Shade(area) | Layer::Screen(area, _) => {
            stage.place_bleeding(*area)
        }
        Layer::Miniature(area, _) => stage.place(*area),
        Layer::Shape(shape) => stage.place(shape.area),
        Layer::Text(text) => stage.place(text.area()),
    }
}

/// Adds an area, joined to one that it overlaps.
fn add(areas: &mut Vec<Rect>, area: Rect) {
    if area.is_empty() {
        return;
    }
    match areas.iter_mut().take(MOST_AREAS).find(|known| !known.clipped(area).is_empty()) {
        Some(known) => *known = known.joined(area),
        None => areas.push(area),
    }
}
