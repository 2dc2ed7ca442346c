//! The window itself, and the pixels in it.

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use softbuffer::{Context, SoftBufferError, Surface};
use typein_core::scene::{Point, Scene, Size, Style, Viewport};
use typein_core::theme;
use typein_raster::Painter;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window};

const USUAL: Size = Size::new(1280.0, 800.0);
const SMALLEST: LogicalSize<f64> = LogicalSize::new(320.0, 320.0);
/// What a window may take of a monitor that the usual size does not fit.
const SHARE_OF_MONITOR: f64 = 0.85;
/// In thousandths of a hertz. Beyond this, painting costs more than smoothness gains.
const FASTEST_REFRESH: u32 = 120_000;
const ICON_PIXELS: u16 = 64;

pub struct Display {
    pub window: Rc<Window>,
    surface: Surface<Rc<Window>, Rc<Window>>,
    size: PhysicalSize<u16>,
    painter: Painter,
    /// The scene to show next.
    scene: Option<Scene>,
    title: String,
    /// The time between the monitor's frames, if it shows more of them than a game has ticks.
    pub quick_frame: Option<Duration>,
}

impl Display {
    pub fn open(
        event_loop: &ActiveEventLoop,
        title: String,
        size: Option<(u16, u16)>,
    ) -> Result<Self, Box<dyn Error>> {
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let usual = monitor.as_ref().map_or(USUAL, |it| opening_size(it.size(), it.scale_factor()));
        let (width, height) = size.unwrap_or((usual.width as u16, usual.height as u16));
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_window_icon(icon())
            .with_inner_size(PhysicalSize::new(width, height))
            .with_min_inner_size(SMALLEST);
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "typein", "typein");
        let window = Rc::new(event_loop.create_window(attributes)?);
        let surface = Surface::new(&Context::new(Rc::clone(&window))?, Rc::clone(&window))?;
        let refresh = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        let quick_frame = refresh
            .filter(|&refresh| refresh > FASTEST_REFRESH * 7 / 12)
            .map(|refresh| Duration::from_secs(1000) / refresh.min(FASTEST_REFRESH));
        let (size, painter) = (window.inner_size().cast(), Painter::default());
        Ok(Self { window, surface, size, painter, scene: None, title, quick_frame })
    }

    pub fn viewport(&self) -> Viewport {
        Viewport::of_display(self.size.width, self.size.height, self.window.scale_factor())
    }

    pub fn in_scene(&self, position: PhysicalPosition<f64>) -> Point {
        let scale = self.viewport().scale;
        Point::new(position.x / scale, position.y / scale)
    }

    pub fn resize(&mut self, size: PhysicalSize<u32>) {
        self.size = size.cast();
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

    /// Asks for a redraw, unless the scene is the one already showing.
    pub fn show(&mut self, scene: Scene) {
        if self.scene.as_ref() != Some(&scene) {
            self.scene = Some(scene);
            self.window.request_redraw();
        }
    }

    pub fn has_button_at(&self, point: Point) -> bool {
        let target = self.scene.as_ref().and_then(|scene| scene.target_at(point));
        target.is_some_and(|target| target.radius.is_some())
    }

    pub fn redraw(&mut self) -> Result<(), SoftBufferError> {
        let Some(scene) = &self.scene else { return Ok(()) };
        let (width, height) = scene.viewport.pixels();
        let side = |pixels: u16| NonZeroU32::new(pixels.into()).unwrap_or(NonZeroU32::MIN);
        self.surface.resize(side(width), side(height))?;
        let mut buffer = self.surface.buffer_mut()?;
        self.painter.paint(scene, &mut buffer);
        self.window.pre_present_notify();
        buffer.present()
    }
}

/// As large as 1280x800 is on an ordinary monitor, if that fits.
fn opening_size(monitor: PhysicalSize<u32>, density: f64) -> Size {
    let fit =
        (f64::from(monitor.width) / USUAL.width).min(f64::from(monitor.height) / USUAL.height);
    (USUAL * if density <= fit { density } else { fit * SHARE_OF_MONITOR }).round()
}

fn icon() -> Option<Icon> {
    let mut scene = Scene::new(Viewport::of_display(ICON_PIXELS, ICON_PIXELS, 1.0), theme::PANEL);
    let style = Style::bold(scene.area().height(), theme::ACCENT).centred();
    scene.text("t", scene.area().center(), style);
    let opaque = |pixel: u32| (pixel << 8 | 0xff).to_be_bytes();
    let rgba = typein_raster::paint(&scene).into_iter().flat_map(opaque).collect();
    Icon::from_rgba(rgba, ICON_PIXELS.into(), ICON_PIXELS.into()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_opens_at_a_size_that_suits_the_monitor() {
        let on = |width, height, density| opening_size(PhysicalSize::new(width, height), density);
        assert_eq!(on(1920, 1080, 1.0), USUAL);
        assert_eq!(on(3840, 2160, 2.0), USUAL * 2.0);
        assert_eq!(on(1920, 1080, 1.5), Size::new(1469.0, 918.0));
        assert_eq!(on(1366, 768, 1.0), Size::new(1044.0, 653.0));
    }
}
