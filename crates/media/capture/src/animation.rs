//! Records pictures as a looping GIF, a frame at a time.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use typein_core::Rect;
use typein_render::pixels::Size;

use crate::camera::Image;
use crate::palette::{self, TRANSPARENT, UNCHANGED};
use crate::{Camera, Shot};

/// GIF counts in hundredths of a second. This takes every second tick at both 50 and 60 a second.
const LEAST_GAP: u64 = 3;
/// Viewers show a shorter frame for a tenth of a second instead.
const LEAST_DELAY: u64 = 2;

/// Holds one frame in memory, and writes only the pixels that change.
pub struct GifRecorder<W: Write> {
    /// Until the first picture settles the size.
    file: Option<W>,
    film: Option<Film<W>>,
    camera: Camera,
    last_shot: Option<Shot>,
    next_due: u64,
}

impl<W: Write> GifRecorder<W> {
    pub fn new(file: W, camera: Camera) -> Self {
        let camera = Camera { is_small: true, ..camera };
        Self { file: Some(file), film: None, camera, last_shot: None, next_due: 0 }
    }

    /// Whether it is time for another picture. The ones in between need not be drawn.
    pub fn is_due(&self, seconds: f64) -> bool {
        hundredths(seconds) >= self.next_due
    }

    /// Shows what `frame` makes with the camera from `seconds` on.
    pub fn record(&mut self, seconds: f64, frame: impl Fn(&Camera) -> Shot) -> io::Result<()> {
        let now = hundredths(seconds);
        self.next_due = now + LEAST_GAP;
        let mut shot = frame(&self.camera);
        if let Some(film) = self.film.as_ref().filter(|film| film.size != shot.size()) {
            shot = frame(&Camera { size: Some(film.size), ..self.camera });
        }
        if self.last_shot.as_ref() == Some(&shot) {
            return Ok(());
        }
        let image = self.camera.develop(self.last_shot.insert(shot));
        if let Some(file) = self.file.take() {
            self.film = Some(Film::new(file, image.size).map_err(io_error)?);
        }
        self.film.as_mut().map_or(Ok(()), |film| film.show(now, image)).map_err(io_error)
    }

    /// Keeps the last picture up until `seconds`, and completes the file.
    pub fn finish(self, seconds: f64) -> io::Result<W> {
        let mut film = self.film.ok_or_else(|| io::Error::other("nothing was shown"))?;
        film.write_held(hundredths(seconds)).map_err(io_error)?;
        let mut file = film.encoder.into_inner().map_err(io_error)?;
        file.flush().map(|()| file)
    }
}

struct Film<W: Write> {
    encoder: Encoder<W>,
    size: Size,
    pixels: Vec<u32>,
    /// What a viewer sees after the held frame.
    shown: Vec<u32>,
    /// The newest frame, which waits to learn how long it lasts.
    held: Option<Frame<'static>>,
    /// The length of the frames written, in hundredths.
    written: u64,
}

impl<W: Write> Film<W> {
    fn new(file: W, size: Size) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(file, size.width, size.height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let shown = vec![UNCHANGED; size.pixel_count()];
        Ok(Self { encoder, size, pixels: Vec::new(), shown, held: None, written: 0 })
    }

    fn show(&mut self, now: u64, image: Image) -> Result<(), EncodingError> {
        self.pixels = image.pixels;
        if let Some(area) = self.changes_within(self.size.area()) {
            self.write_held(now)?;
            self.held = Some(self.take_frame(area));
        }
        Ok(())
    }

    fn row(&self, area: Rect, y: i32) -> std::ops::Range<usize> {
        let start = y as usize * usize::from(self.size.width) + area.x as usize;
        start..start + area.width as usize
    }

    fn changes_within(&self, area: Rect) -> Option<Rect> {
        let changes_in_row = |y| {
            let row = Some(self.row(area, y))
                .filter(|row| self.pixels[row.clone()] != self.shown[row.clone()])?;
            let pairs = || self.pixels[row.clone()].iter().zip(&self.shown[row.clone()]);
            let first = pairs().position(|(new, old)| new != old)? as i32;
            let last = pairs().rposition(|(new, old)| new != old)? as i32;
            Some(Rect::new(area.x + first, y, last - first + 1, 1))
        };
        (area.y..area.bottom()).filter_map(changes_in_row).reduce(Rect::joined)
    }

    fn take_frame(&mut self, area: Rect) -> Frame<'static> {
        let mut colours = Vec::with_capacity((area.width * area.height) as usize);
        for y in area.y..area.bottom() {
            let row = self.row(area, y);
            let (new, old) = (&self.pixels[row.clone()], &mut self.shown[row]);
            colours.extend(
                new.iter().zip(&*old).map(|(new, old)| if new == old { UNCHANGED } else { *new }),
            );
            old.copy_from_slice(new);
        }
        frame(area, &colours)
    }

    fn write_held(&mut self, until: u64) -> Result<(), EncodingError> {
        let Some(mut next) = self.held.take() else { return Ok(()) };
        loop {
            let delay = until.saturating_sub(self.written).clamp(LEAST_DELAY, u16::MAX.into());
            next.delay = delay as u16;
            self.encoder.write_frame(&next)?;
            self.written += delay;
            if self.written >= until {
                return Ok(());
            }
            // A picture that outlasts the longest delay goes on as frames that change nothing.
            next = frame(Rect::new(0, 0, 1, 1), &[UNCHANGED]);
        }
    }
}

fn frame(area: Rect, colours: &[u32]) -> Frame<'static> {
    let indexed = palette::index(colours);
    Frame {
        left: area.x as u16,
        top: area.y as u16,
        width: area.width as u16,
        height: area.height as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        palette: Some(indexed.palette),
        buffer: indexed.pixels.into(),
        ..Frame::default()
    }
}

fn hundredths(seconds: f64) -> u64 {
    (seconds * 100.0).round() as u64
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use typein_core::{Picture, Shape, View, theme};
    use typein_render::pixels;

    use super::*;

    const SIZE: Size = Size::of_cells(10, 2, 1);

    const CAMERA: Camera = Camera::new(typein_raster::paint);

    fn showing(picture: &Picture) -> impl Fn(&Camera) -> Shot {
        |camera| camera.frame(|_| picture.clone(), |_| None)
    }

    fn ball_at(x: i32) -> Picture {
        let mut picture = Picture::new(&View::new(10, 2), theme::NIGHT);
        picture.add(Shape::block(Rect::new(x, 5, 4, 4), theme::ACCENT));
        picture
    }

    fn record(pictures: impl IntoIterator<Item = (f64, Picture)>, end: f64) -> Vec<u8> {
        let mut recorder = GifRecorder::new(Vec::new(), CAMERA);
        for (seconds, picture) in pictures {
            if recorder.is_due(seconds) {
                recorder.record(seconds, showing(&picture)).unwrap();
            }
        }
        recorder.finish(end).unwrap()
    }

    /// What a viewer shows at each frame, and for how many hundredths.
    fn view(file: &[u8]) -> Vec<(Vec<u32>, u32)> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut canvas = vec![0; SIZE.pixel_count()];
        let show = |frame: Frame| {
            for (at, rgba) in (0..).zip(frame.buffer.chunks(4)).filter(|(_, rgba)| rgba[3] != 0) {
                let (x, y) = (frame.left + at % frame.width, frame.top + at / frame.width);
                canvas[usize::from(y * SIZE.width + x)] =
                    u32::from_be_bytes([0, rgba[0], rgba[1], rgba[2]]);
            }
            (canvas.clone(), frame.delay.into())
        };
        options.read_info(file).unwrap().into_iter().map(Result::unwrap).map(show).collect()
    }

    #[test]
    fn a_second_of_play_lasts_a_second_and_shows_every_other_tick() {
        let frames =
            view(&record((0..60).map(|tick| (f64::from(tick) / 60.0, ball_at(tick))), 1.0));
        assert_eq!(frames.len(), 30);
        assert_eq!(frames.iter().map(|(_, delay)| delay).sum::<u32>(), 100);
        for (tick, (shown, _)) in (0..).step_by(2).zip(frames) {
            assert!(shown == pixels::render(&ball_at(tick), SIZE), "tick {tick}");
        }
    }

    #[test]
    fn a_still_picture_takes_no_more_frames_than_its_length_needs() {
        let frames = view(&record((0..700).map(|second| (f64::from(second), ball_at(0))), 700.0));
        assert_eq!(frames.iter().map(|(_, delay)| *delay).collect::<Vec<_>>(), [65_535, 4_465]);
        assert!(frames[0].0 == frames[1].0);
    }

    #[test]
    fn a_picture_that_grows_is_shrunk_to_the_first_size() {
        let larger = Picture::new(&View::new(40, 9), theme::GOOD);
        let frames = view(&record([(0.0, ball_at(0)), (1.0, larger)], 2.0));
        assert!(frames[1].0.iter().all(|pixel| *pixel == theme::GOOD.to_hex()));
    }

    #[test]
    fn a_full_disk_is_reported() {
        let mut room = [0; 40];
        let mut recorder = GifRecorder::new(room.as_mut_slice(), CAMERA);
        let outcome =
            recorder.record(0.0, showing(&ball_at(0))).and_then(|()| recorder.finish(1.0));
        assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::WriteZero);
    }
}
