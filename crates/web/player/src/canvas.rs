//! Hands a scene to the page, which paints it with Canvas 2D.
//!
//! Marks go as one list of numbers, which `web/src/player/surface.ts` reads in the same order.

use std::cell::RefCell;

use typein_core::Colour;
use typein_core::scene::{Affine, BezPath, Figure, Ink, Mark, Paint, PathEl, Point, Scene};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "object")]
    pub type Surface;

    #[wasm_bindgen(method)]
    fn begin(this: &Surface, width: u16, height: u16, scale: f64, fade: f32);
    #[wasm_bindgen(method)]
    fn backdrop(this: &Surface, background: u32, marks: &[f32], bitmaps: &[u8]);
    #[wasm_bindgen(method)]
    fn frame(this: &Surface, marks: &[f32], bitmaps: &[u8]);
    #[wasm_bindgen(method)]
    fn rgba(this: &Surface) -> Vec<u8>;
}

thread_local! {
    /// A surface that nobody sees, for screenshots and GIFs.
    static DARKROOM: RefCell<Option<Surface>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub struct Canvas {
    surface: Option<Surface>,
    pub shown: Option<Scene>,
}

impl Canvas {
    pub fn new(surface: Surface, darkroom: Surface) -> Self {
        DARKROOM.set(Some(darkroom));
        Self { surface: Some(surface), shown: None }
    }

    /// Returns whether anything has changed.
    pub fn show(&mut self, scene: Scene) -> bool {
        let Some(surface) = self.surface.as_ref().filter(|_| self.shown.as_ref() != Some(&scene))
        else {
            return false;
        };
        paint_on(surface, &scene, self.shown.as_ref());
        self.shown = Some(scene);
        true
    }
}

/// As a capture's camera needs it.
pub fn paint(scene: &Scene) -> Vec<u32> {
    let rgba = DARKROOM.with_borrow(|darkroom| {
        darkroom.as_ref().inspect(|surface| paint_on(surface, scene, None)).map(Surface::rgba)
    });
    rgba.unwrap_or_default()
        .as_chunks()
        .0
        .iter()
        .map(|&rgba| u32::from_be_bytes(rgba) >> 8)
        .collect()
}

fn paint_on(surface: &Surface, scene: &Scene, before: Option<&Scene>) {
    let (width, height) = scene.viewport.pixels();
    surface.begin(width, height, scene.viewport.scale, scene.fade);
    let (still, moving) = scene.marks.split_at(scene.backdrop);
    let is_kept = before.is_some_and(|it| {
        (it.viewport, it.background, &it.marks[..it.backdrop])
            == (scene.viewport, scene.background, still)
    });
    if !is_kept {
        let Encoded { numbers, bitmaps } = Encoded::of(still);
        surface.backdrop(scene.background.to_hex(), &numbers, &bitmaps);
    }
    let Encoded { numbers, bitmaps } = Encoded::of(moving);
    surface.frame(&numbers, &bitmaps);
}

#[derive(Default)]
struct Encoded {
    numbers: Vec<f32>,
    /// The RGBA bytes of each bitmap in turn.
    bitmaps: Vec<u8>,
}

impl Encoded {
    fn of(marks: &[Mark]) -> Self {
        let mut encoded = Self::default();
        for mark in marks {
            match mark {
                Mark::Figure(figure) => encoded.figure(figure),
                Mark::Bitmap(area, bitmap) => {
                    encoded.add(&[1.0, area.x0, area.y0, area.width(), area.height()]);
                    encoded.add(
                        &[bitmap.width, bitmap.height, bitmap.is_smooth.into()].map(f64::from),
                    );
                    let rgba =
                        bitmap.pixels.iter().flat_map(|pixel| (pixel << 8 | 0xff).to_be_bytes());
                    encoded.bitmaps.extend(rgba);
                }
                Mark::Clip(path) => {
                    encoded.add(&[2.0]);
                    encoded.path(path, Affine::IDENTITY);
                }
                Mark::EndClip => encoded.add(&[3.0]),
            }
        }
        encoded
    }

    fn add(&mut self, numbers: &[f64]) {
        self.numbers.extend(numbers.iter().map(|&number| number as f32));
    }

    fn figure(&mut self, Figure { path, transform, paint, stroke }: &Figure) {
        self.add(&[0.0]);
        self.path(path, *transform);
        match paint {
            Paint::Solid(ink) => {
                self.add(&[0.0]);
                self.ink(*ink);
            }
            Paint::Linear { from, to, stops } => {
                self.gradient(&[1.0, from.x, from.y, to.x, to.y], stops)
            }
            Paint::Radial { centre, radius, stops } => {
                self.gradient(&[2.0, centre.x, centre.y, *radius], stops)
            }
        }
        self.add(&[stroke.unwrap_or(0.0)]);
    }

    fn gradient(&mut self, shape: &[f64], stops: &[(f32, Ink)]) {
        self.add(shape);
        self.add(&[stops.len() as f64]);
        for &(at, ink) in stops {
            self.numbers.push(at);
            self.ink(ink);
        }
    }

    /// A colour's 24 bits fit a float exactly.
    fn ink(&mut self, Ink { colour, opacity }: Ink) {
        self.numbers.extend([Colour::to_hex(colour) as f32, opacity]);
    }

    /// Each step is its number of points, after 0 for a move; -1 closes, and -2 ends the path.
    fn path(&mut self, path: &BezPath, transform: Affine) {
        self.add(&transform.as_coeffs());
        for step in path.elements() {
            let (verb, points): (f32, &[Point]) = match *step {
                PathEl::MoveTo(to) => (0.0, &[to]),
                PathEl::LineTo(to) => (1.0, &[to]),
                PathEl::QuadTo(control, to) => (2.0, &[control, to]),
                PathEl::CurveTo(first, second, to) => (3.0, &[first, second, to]),
                PathEl::ClosePath => (-1.0, &[]),
            };
            self.numbers.push(verb);
            points.iter().for_each(|point| self.numbers.extend([point.x as f32, point.y as f32]));
        }
        self.numbers.push(-2.0);
    }
}
