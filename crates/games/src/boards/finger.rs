//! For tests: a finger that knows a game only by the targets of its scene.

use typein_core::scene::{Controls, Gesture, Rect, Scene, Target, Viewport};
use typein_core::{Input, Speaker, View};
use typein_runtime::Rig;

/// Longer than any screen takes to come up.
const PATIENCE_TICKS: u32 = 600;

pub struct Finger<'a> {
    pub rig: &'a mut Rig,
    pub viewport: Viewport,
}

/// A phone both ways up.
pub fn phones() -> [Viewport; 2] {
    let [_, _, (upright, _), (wide, _)] = typein_looks::displays();
    [upright, wide]
}

/// On shapes that no layout was made for, text may be cramped and squares small, but nothing may be
/// out of reach or over something else.
#[track_caller]
pub fn assert_stays_on_awkward_displays(name: &str, draw: impl Fn(Viewport) -> Scene) {
    for (width, height) in
        [(360, 560), (390, 660), (667, 330), (700, 700), (2560, 1080), (1080, 1920)]
    {
        let mut faults = typein_looks::faults(&draw(
            Viewport::of_display(width, height, 1.0).with(Controls::Touch),
        ));
        faults.retain(|fault| fault.contains("off the display") || fault.contains("is over"));
        assert!(faults.is_empty(), "{name} at {width}x{height}: {faults:?}");
    }
}

impl Finger<'_> {
    pub fn scene(&self) -> Scene {
        self.rig.cartridge.scene(&View::of_viewport(self.viewport)).unwrap()
    }

    pub fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| _ = self.rig.tick(&mut Speaker::off()));
    }

    /// Waits until there is such a target. Nothing may lie over it.
    #[track_caller]
    pub fn find(&mut self, label: &str) -> Target {
        for _ in 0..PATIENCE_TICKS / 10 {
            let scene = self.scene();
            if let Some(target) = scene.targets.iter().find(|target| target.label == label) {
                assert_eq!(scene.target_at(target.area.center()), Some(target));
                return target.clone();
            }
            self.wait(10);
        }
        panic!("nothing is called {label:?}");
    }

    /// Gives where it was.
    #[track_caller]
    pub fn tap(&mut self, label: &str) -> Rect {
        self.drag(label, &[])
    }

    #[track_caller]
    pub fn drag(&mut self, from: &str, over: &[&str]) -> Rect {
        let spot_of = |target: &Target| target.spot_at(target.area.center()).unwrap();
        let pressed = self.find(from);
        let mut spot = spot_of(&pressed);
        self.rig.send(Input::Hover(spot));
        if pressed.gesture == Gesture::Drag {
            self.rig.send(Input::Click(spot));
        }
        for label in over {
            spot = spot_of(&self.find(label));
            self.rig.send(Input::Hover(spot));
        }
        if pressed.gesture == Gesture::Drag || pressed.gesture == Gesture::Tap && over.is_empty() {
            self.rig.send(Input::Click(spot));
        }
        self.wait(1);
        pressed.area
    }
}
