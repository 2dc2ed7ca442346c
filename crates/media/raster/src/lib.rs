//! Paints a [`Scene`] on the CPU, for the window and for captures. A browser paints its own.
//!
//! [`paint`] gives one frame. For a run of frames keep a [`Painter`], which holds on to the
//! backdrop and to the frame that a new page fades from.

mod marks;

use typein_core::Colour;
use typein_core::scene::{Mark, Scene, Viewport};
use vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};

/// Rows of `0x00RRGGBB` from the top, as many as [`Viewport::pixels`] says.
pub fn paint(scene: &Scene) -> Vec<u32> {
    let (width, height) = scene.viewport.pixels();
    let mut pixels = vec![0; usize::from(width) * usize::from(height)];
    Painter::default().paint(scene, &mut pixels);
    pixels
}

#[derive(Default)]
pub struct Painter(Option<Canvas>);

impl Painter {
    /// Fills `pixels` as [`paint`] would.
    pub fn paint(&mut self, scene: &Scene, pixels: &mut [u32]) {
        let fits =
            |canvas: &Canvas| canvas.viewport.with(scene.viewport.controls) == scene.viewport;
        let canvas = self.0.take().filter(fits).unwrap_or_else(|| Canvas::new(scene.viewport));
        let frame = self.0.insert(canvas).paint(scene);
        for (pixel, rgba) in pixels.iter_mut().zip(frame.data_as_u8_slice().as_chunks().0) {
            *pixel = u32::from_be_bytes(*rgba) >> 8;
        }
    }
}

struct Canvas {
    viewport: Viewport,
    context: RenderContext,
    resources: Resources,
    frame: Pixmap,
    /// Its pixels, and what they show.
    backdrop: (Pixmap, Option<(Colour, Vec<Mark>)>),
    /// The frame that is fading out, and how much of it showed last time.
    fading: Option<(Vec<u8>, f32)>,
    has_painted: bool,
}

impl Canvas {
    fn new(viewport: Viewport) -> Self {
        let (width, height) = viewport.pixels();
        Self {
            viewport,
            context: RenderContext::new(width, height),
            resources: Resources::new(),
            frame: Pixmap::new(width, height),
            backdrop: (Pixmap::new(width, height), None),
            fading: None,
            has_painted: false,
        }
    }

    fn paint(&mut self, scene: &Scene) -> &Pixmap {
        self.fading = match self.fading.take() {
            _ if scene.fade <= 0.0 || !self.has_painted => None,
            Some((old, before)) if scene.fade <= before => Some((old, scene.fade)),
            _ => Some((self.frame.data_as_u8_slice().to_vec(), scene.fade)),
        };
        let (still, moving) = scene.marks.split_at(scene.backdrop);
        let (backdrop, shown) = &mut self.backdrop;
        let mut render = |marks, pixmap: &mut Pixmap, target_init| {
            self.context.reset();
            marks::record(&mut self.context, marks, self.viewport.scale);
            self.context.flush();
            let settings = RasterizerSettings { target_init, ..RasterizerSettings::default() };
            self.context.render_with(pixmap, &mut self.resources, settings);
        };
        if shown
            .as_ref()
            .is_none_or(|(colour, marks)| *colour != scene.background || marks != still)
        {
            render(still, backdrop, TargetInit::Clear(marks::colour(scene.background.into())));
            *shown = Some((scene.background, still.to_vec()));
        }
        self.frame.data_mut().copy_from_slice(backdrop.data());
        render(moving, &mut self.frame, TargetInit::SrcOver);
        if let Some((old, share)) = &self.fading {
            blend(self.frame.data_as_u8_slice_mut(), old, *share);
        }
        self.has_painted = true;
        &self.frame
    }
}

fn blend(new: &mut [u8], old: &[u8], share_of_old: f32) {
    let weight = (share_of_old.min(1.0) * 256.0) as u16;
    for (new, &old) in new.iter_mut().zip(old) {
        *new = ((u16::from(old) * weight + u16::from(*new) * (256 - weight)) >> 8) as u8;
    }
}

#[cfg(test)]
mod tests {
    use typein_core::scene::{Bitmap, Rect};

    use super::*;

    const RED: Colour = Colour::hex(0xff0000);

    fn scene(floor: Colour) -> Scene {
        let mut scene = Scene::new(Viewport::of_display(1040, 640, 2.0), Colour::BLACK);
        scene.fill(Rect::new(0.0, 0.0, 10.0, 10.0), floor);
        scene.end_backdrop();
        let bitmap =
            Bitmap { width: 2, height: 1, pixels: vec![0x123456, 0xabcdef], is_smooth: false };
        scene.clipped(Rect::new(0.0, 0.0, 23.0, 10.0), |scene| {
            scene.bitmap(Rect::new(20.0, 0.0, 24.0, 2.0), bitmap);
        });
        scene
    }

    #[test]
    fn marks_land_on_the_displays_own_pixels() {
        let pixels = paint(&scene(RED));
        assert_eq!(pixels[19..21], [0xff0000, 0]);
        assert_eq!(
            pixels[39..47],
            [0, 0x123456, 0x123456, 0x123456, 0x123456, 0xabcdef, 0xabcdef, 0]
        );
    }

    #[test]
    fn a_new_backdrop_is_painted_and_faded_into() {
        let (mut painter, mut pixels) = (Painter::default(), paint(&scene(RED)));
        let frames =
            [(RED, 0.0), (Colour::WHITE, 0.5), (Colour::WHITE, 0.25), (Colour::WHITE, 0.0)];
        let corners = frames.map(|(floor, fade)| {
            let mut scene = scene(floor);
            scene.fade = fade;
            painter.paint(&scene, &mut pixels);
            pixels[0]
        });
        assert_eq!(corners, [0xff0000, 0xff7f7f, 0xffbfbf, 0xffffff]);
    }
}
