//! Checks in tests that scenes can be read and pressed, and writes them out to be looked at.
//!
//! ```ignore
//! let mut sheet = Sheet::new("pong");
//! sheet.add("serve", |viewport| game.scene(&View::of_viewport(viewport)).unwrap());
//! sheet.finish();
//! strip("pong-goal", &frames);
//! ```
//!
//! Pictures are written only when `TYPEIN_SHEETS` names a folder, as `cargo xtask sheets` does.

mod audit;
mod collage;

pub use audit::{faults, flashes_a_second};
use typein_core::scene::{Controls, Scene, Viewport};

/// More than this is a danger to people with photosensitive epilepsy.
const MOST_FLASHES_A_SECOND: usize = 3;
const FRAMES_IN_A_STRIP: usize = 12;

/// A monitor, a tablet's shape, and a phone both ways up, with how many of each make a row.
pub fn displays() -> [(Viewport, usize); 4] {
    let display = |width, height| Viewport::of_display(width, height, 1.0);
    let phone = |width, height| display(width, height).with(Controls::Touch);
    [(display(1920, 1080), 3), (display(1024, 768), 3), (phone(390, 844), 6), (phone(844, 390), 3)]
}

/// The screens of one game, or of the arcade, on every display.
pub struct Sheet {
    name: String,
    screens: Vec<(String, [Scene; 4])>,
}

impl Sheet {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), screens: Vec::new() }
    }

    /// Add a screen at rest: text that is still fading in fails the check of contrast.
    pub fn add(&mut self, screen: &str, mut draw: impl FnMut(Viewport) -> Scene) {
        self.screens.push((screen.to_owned(), displays().map(|(viewport, _)| draw(viewport))));
    }

    /// Writes `NAME-WxH.png`, and each screen by itself under `NAME/`.
    ///
    /// # Panics
    /// If a screen has [`faults`].
    pub fn finish(self) {
        let mut found = Vec::new();
        for (index, (viewport, columns)) in displays().into_iter().enumerate() {
            let (width, height) = viewport.pixels();
            let scenes: Vec<_> = self.screens.iter().map(|(_, scenes)| &scenes[index]).collect();
            collage::write(&format!("{}-{width}x{height}", self.name), &scenes, columns);
            for ((screen, _), scene) in self.screens.iter().zip(scenes) {
                let name = format!("{}/{screen}-{width}x{height}", self.name);
                collage::write(&name, &[scene], 1);
                found.extend(faults(scene).into_iter().map(|fault| format!("{name}: {fault}")));
            }
        }
        assert!(found.is_empty(), "\n{}", found.join("\n"));
    }
}

/// Takes a frame for every tick of a moment, at 60 a second, and writes twelve as `NAME.png`.
///
/// # Panics
/// If it flashes too often.
pub fn strip(name: &str, frames: &[Scene]) {
    let shown: Vec<_> = frames.iter().step_by(frames.len().div_ceil(FRAMES_IN_A_STRIP)).collect();
    collage::write(name, &shown, if frames[0].viewport.is_upright() { 6 } else { 3 });
    let flashes = flashes_a_second(frames);
    assert!(flashes <= MOST_FLASHES_A_SECOND, "{name} flashes {flashes} times in a second");
}

/// The same layout on a display that is `width` pixels wide.
fn resized(scene: &Scene, width: f64) -> Scene {
    let mut scene = scene.clone();
    scene.viewport.scale = width / scene.viewport.size.width;
    scene
}
