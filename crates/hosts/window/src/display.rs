//! The window itself, and the pixels in it.

use std::collections::VecDeque;
use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;

use softbuffer::{Context, SoftBufferError, Surface};
use typein_core::{Picture, Spot, Text, TextSize, View, theme};
use typein_render::pixels::{self, Size};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window};

const SMALLEST: Size = Size::of_cells(80, 24, 1);
/// For a monitor that the usual size does not fit.
const COMPACT: Size = Size::of_cells(120, 37, 1);
/// No platform takes turns with more buffers than this.
const BUFFERS: usize = 2;

pub struct Display {
    pub window: Rc<Window>,
    surface: Surface<Rc<Window>, Rc<Window>>,
    size: Size,
    /// The picture to show next.
    picture: Option<Rc<Picture>>,
    /// What the buffers hold, newest first.
    presented: VecDeque<Rc<Picture>>,
    title: String,
}

impl Display {
    pub fn open(event_loop: &ActiveEventLoop, title: String) -> Result<Self, Box<dyn Error>> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let size =
            monitor.map_or(Size::USUAL, |it| opening_size(size_of(it.size()), it.scale_factor()));
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_window_icon(icon())
            .with_inner_size(PhysicalSize::new(size.width, size.height))
            .with_min_inner_size(PhysicalSize::new(SMALLEST.width, SMALLEST.height));
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "typein", "typein");
        let window = Rc::new(event_loop.create_window(attributes)?);
        let surface = Surface::new(&Context::new(Rc::clone(&window))?, Rc::clone(&window))?;
        let size = size_of(window.inner_size());
        Ok(Self { window, surface, size, picture: None, presented: VecDeque::new(), title })
    }

    /// The (columns, rows) that fill it.
    pub fn cells(&self) -> (i32, i32) {
        self.size.cells()
    }

    pub fn resize(&mut self, size: PhysicalSize<u32>) {
        self.size = size_of(size);
        self.presented.clear();
        self.window.request_redraw();
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub fn toggle_full_screen(&self) {
        let is_windowed = self.window.fullscreen().is_none();
        self.window.set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
    }

    /// Asks for a redraw, unless the picture is the one already showing.
    pub fn show(&mut self, picture: Picture) {
        if self.picture.as_deref() != Some(&picture) {
            self.picture = Some(Rc::new(picture));
            self.window.request_redraw();
        }
    }

    pub fn spot_at(&self, x: i32, y: i32) -> Option<Spot> {
        pixels::spot_at(self.picture.as_ref()?, self.size, x, y)
    }

    pub fn redraw(&mut self) -> Result<(), SoftBufferError> {
        let [width, height] =
            [self.size.width, self.size.height].map(|side| NonZeroU32::new(side.into()));
        let (Some(picture), Some(width), Some(height)) = (&self.picture, width, height) else {
            return Ok(());
        };
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        let held = usize::from(buffer.age()).checked_sub(1).and_then(|age| self.presented.get(age));
        pixels::repaint(picture, held.map(Rc::as_ref), &mut buffer, self.size);
        self.presented.push_front(Rc::clone(picture));
        self.presented.truncate(BUFFERS);
        self.window.pre_present_notify();
        buffer.present()
    }
}

fn size_of(size: PhysicalSize<u32>) -> Size {
    let side = |pixels: u32| pixels.try_into().unwrap_or(u16::MAX);
    Size::new(side(size.width), side(size.height))
}

/// As large as 1280x800 is on an ordinary monitor, to the nearest whole scale that fits.
fn opening_size(monitor: Size, scale_factor: f64) -> Size {
    let largest = (2.0 * scale_factor).round().clamp(2.0, 16.0) as i32;
    let sizes = (2..=largest).rev().map(|scale| Size::of_cells(80, 25, scale));
    let fits = |size: &Size| size.width <= monitor.width && size.height <= monitor.height;
    sizes.chain([COMPACT]).find(fits).unwrap_or(SMALLEST)
}

fn icon() -> Option<Icon> {
    let size = Size::of_cells(2, 1, 4);
    let mut picture = Picture::new(&View::new(2, 1), theme::PANEL);
    picture.add(Text::new(0, 0, "t", theme::ACCENT).sized(TextSize::Wide));
    let opaque = |pixel: u32| (pixel << 8 | 0xff).to_be_bytes();
    let rgba = pixels::render(&picture, size).into_iter().flat_map(opaque).collect();
    Icon::from_rgba(rgba, size.width.into(), size.height.into()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_opens_at_a_whole_scale_that_suits_the_monitor() {
        assert_eq!(opening_size(Size::new(1920, 1080), 1.0), Size::new(1280, 800));
        assert_eq!(opening_size(Size::new(1920, 1080), 1.5), Size::new(1280, 800));
        assert_eq!(opening_size(Size::new(2560, 1440), 1.25), Size::new(1920, 1200));
        assert_eq!(opening_size(Size::new(3840, 2160), 2.0), Size::new(2560, 1600));
        assert_eq!(opening_size(Size::new(1366, 768), 1.0), Size::new(960, 592));
        assert_eq!(opening_size(Size::new(640, 480), 1.0), Size::new(640, 384));
    }
}
