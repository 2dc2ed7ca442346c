//! Measures a scene against WCAG 2's rules for contrast and flashes, and against a finger.

use typein_core::scene::{Label, Mark, Point, Rect, Scene, Target, Trigger, ui};
use typein_core::{Colour, Spot};

const LEAST_CONTRAST: f64 = 4.5;
/// A board's squares may be smaller than buttons, as a second step confirms a shot.
const LEAST_SQUARE: f64 = 32.0;
const ROUNDING: f64 = 0.01;
/// Scenes are measured at this many pixels across.
const CONTRAST_WIDTH: f64 = 400.0;
const FLASH_WIDTH: usize = 48;
/// Flashes are looked for in each ninth of the display.
const FLASH_GRID: usize = 3;
/// A flash is a rise and a fall in luminance, each of at least this.
const LEAST_FLASH: f64 = 0.1;
const FRAMES_A_SECOND: usize = 60;

/// Text that is too small, too faint, off the display or over other text, and targets that are too
/// small for a finger or off the display.
pub fn faults(scene: &Scene) -> Vec<String> {
    let display = scene.area().inflate(ROUNDING, ROUNDING);
    let paper = Paper::under(scene);
    let mut faults = Vec::new();
    for (index, label @ Label { text, area, size, .. }) in scene.labels.iter().enumerate() {
        let contrast = paper.least_contrast(label);
        let overlaps = |other: &&Label| !other.area.intersect(*area).is_zero_area();
        let found = [
            (size + ROUNDING < ui::SMALL).then(|| format!("is {size:.1} pixels")),
            (contrast < LEAST_CONTRAST).then(|| format!("has a contrast of {contrast:.1}")),
            (!display.contains_rect(*area)).then(|| "is off the display".to_owned()),
            scene.labels[..index].iter().find(overlaps).map(|it| format!("is over {:?}", it.text)),
        ];
        faults.extend(found.into_iter().flatten().map(|fault| format!("{text:?} {fault}")));
    }
    for Target { area, trigger, label, .. } in &scene.targets {
        let is_square = matches!(trigger, Trigger::Spot(Spot::Cell { .. }));
        let (side, least) =
            (area.size().min_side(), if is_square { LEAST_SQUARE } else { ui::TARGET });
        if scene.viewport.is_touched() && side + ROUNDING < least {
            faults.push(format!("the target {label:?} is {side:.0} pixels"));
        }
        if !display.contains_rect(*area) {
            faults.push(format!("the target {label:?} is off the display"));
        }
    }
    faults
}

/// A scene with its text taken out.
struct Paper {
    pixels: Vec<u32>,
    scale: f64,
}

impl Paper {
    fn under(scene: &Scene) -> Self {
        let mut bare = crate::resized(scene, CONTRAST_WIDTH);
        for label in &scene.labels {
            if let Mark::Figure(figure) = &mut bare.marks[label.mark] {
                figure.path.truncate(0);
            }
        }
        Self { pixels: typein_raster::paint(&bare), scale: bare.viewport.scale }
    }

    fn least_contrast(&self, label: &Label) -> f64 {
        let Rect { x0, x1, .. } = label.area;
        let contrast_at = |share: f64| {
            let Point { x, y } = Point::new(x0 + (x1 - x0) * share, label.area.center().y);
            let at =
                (y * self.scale) as usize * CONTRAST_WIDTH as usize + (x * self.scale) as usize;
            let paper = Colour::hex(*self.pixels.get(at)?);
            let ink = paper.toward(label.ink.colour, label.ink.opacity.into());
            let [ink, paper] = [ink, paper].map(|colour| luminance(colour) + 0.05);
            Some(ink.max(paper) / ink.min(paper))
        };
        [0.1, 0.3, 0.5, 0.7, 0.9].into_iter().filter_map(contrast_at).fold(f64::INFINITY, f64::min)
    }
}

/// The most that any part of the display flashes in any second of frames, which are 60 a second.
pub fn flashes_a_second(frames: &[Scene]) -> usize {
    let lights: Vec<_> = frames.iter().map(light_by_region).collect();
    let most_turns = |region: usize| {
        let turns = turning_points(lights.iter().map(|light| light[region]));
        let within_a_second = |start: &usize| {
            turns.iter().filter(|at| (*start..start + FRAMES_A_SECOND).contains(at)).count()
        };
        turns.iter().map(within_a_second).max().unwrap_or(0)
    };
    (0..FLASH_GRID * FLASH_GRID).map(most_turns).max().unwrap_or(0) / 2
}

fn light_by_region(scene: &Scene) -> [f64; FLASH_GRID * FLASH_GRID] {
    let pixels = typein_raster::paint(&crate::resized(scene, FLASH_WIDTH as f64));
    let mut light = [0.0; FLASH_GRID * FLASH_GRID];
    let share = light.len() as f64 / pixels.len() as f64;
    for (at, pixel) in pixels.iter().enumerate() {
        let (column, row) =
            (at % FLASH_WIDTH * FLASH_GRID / FLASH_WIDTH, at * FLASH_GRID / pixels.len());
        light[row * FLASH_GRID + column] += luminance(Colour::hex(*pixel)) * share;
    }
    light
}

/// The frames at which the light has gone far enough the other way to count.
fn turning_points(light: impl Iterator<Item = f64>) -> Vec<usize> {
    let (mut low, mut high, mut was_rising) = (f64::INFINITY, 0.0_f64, None);
    let mut turns = Vec::new();
    for (frame, now) in light.enumerate() {
        (low, high) = (low.min(now), high.max(now));
        let rises = now - low >= LEAST_FLASH && was_rising != Some(true);
        if rises || high - now >= LEAST_FLASH && was_rising != Some(false) {
            turns.push(frame);
            (low, high, was_rising) = (now, now, Some(rises));
        }
    }
    turns
}

/// Relative luminance, as WCAG defines it.
fn luminance(Colour(red, green, blue): Colour) -> f64 {
    let linear = |level: u8| match f64::from(level) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => libm::pow((light + 0.055) / 1.055, 2.4),
    };
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

#[cfg(test)]
mod tests {
    use typein_core::scene::Style;

    use super::*;

    fn phone(background: Colour) -> Scene {
        Scene::new(crate::displays()[2].0, background)
    }

    #[test]
    fn what_cannot_be_read_or_hit_is_found() {
        let mut scene = phone(Colour::WHITE);
        scene.text("good", Point::new(9.0, 20.0), Style::plain(14.0, Colour::hex(0x767676)));
        scene.text("faint", Point::new(9.0, 50.0), Style::plain(14.0, Colour::hex(0x888888)));
        scene.text("small", Point::new(380.0, 80.0), Style::plain(13.0, Colour::BLACK));
        scene.target(Rect::new(0.0, 0.0, 90.0, 40.0), Spot::Item(0), "thin");
        let expected = [
            "\"faint\" has a contrast of 3.5",
            "\"small\" is 13.0 pixels",
            "\"small\" is off the display",
            "the target \"thin\" is 40 pixels",
        ];
        assert_eq!(faults(&scene), expected);
    }

    #[test]
    fn flashes_are_counted() {
        let blinking = |period: usize| -> Vec<_> {
            (0..90).map(|at| phone([Colour::BLACK, Colour::WHITE][at * 2 / period % 2])).collect()
        };
        assert_eq!([12, 20, 400].map(|period| flashes_a_second(&blinking(period))), [5, 3, 0]);
    }
}
