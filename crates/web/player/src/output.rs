//! Pictures, text, sound and files, on their way to the page.

use std::io;
use std::time::Duration;

use typein_cabinet::Cabinet;
use typein_capture::GifRecorder;
use typein_core::{App, SAMPLE_RATE};
use typein_render::pixels::Size;
use typein_sound::Mixer;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::disks::Download;
use crate::{Arcade, Outcome, canvas, json};

pub struct Recording {
    gif: io::Result<GifRecorder<Vec<u8>>>,
    seconds: f64,
}

impl Recording {
    pub fn update(&mut self, elapsed: Duration, cabinet: &Cabinet) {
        self.seconds += elapsed.as_secs_f64();
        if let Ok(gif) = &mut self.gif
            && gif.is_due(self.seconds)
            && let Err(error) = gif.record(self.seconds, &cabinet.screenshot())
        {
            self.gif = Err(error);
        }
    }
}

#[wasm_bindgen]
impl Arcade {
    #[wasm_bindgen(js_name = bufferSize)]
    pub fn buffer_size(&self, width: f64, height: f64) -> Vec<u16> {
        canvas::buffer_size(width, height)
    }

    /// Brings [`Arcade::pixels`] up to date. Returns the x, y, width and height of each change.
    pub fn draw(&mut self, width: u16, height: u16) -> Vec<i32> {
        let size = Size::new(width, height);
        let (columns, rows) = size.cells();
        let areas = self.canvas.show(self.cabinet.draw(columns, rows), size);
        areas.iter().flat_map(|area| [area.x, area.y, area.width, area.height]).collect()
    }

    /// Where the canvas's RGBA bytes lie in [`Arcade::memory`].
    pub fn pixels(&self) -> *const u8 {
        self.canvas.rgba().as_ptr()
    }

    #[wasm_bindgen(unchecked_return_type = "WebAssembly.Memory")]
    pub fn memory(&self) -> JsValue {
        wasm_bindgen::memory()
    }

    pub fn text(&self) -> String {
        self.canvas.lines().join("\n")
    }

    /// The buttons that suit the picture, as JSON.
    pub fn controls(&self) -> String {
        json(&self.canvas.controls())
    }

    pub fn title(&self) -> String {
        self.cabinet.title()
    }

    #[wasm_bindgen(js_name = sampleRate)]
    pub fn sample_rate(&self) -> u32 {
        SAMPLE_RATE
    }

    #[wasm_bindgen(js_name = isSilent)]
    pub fn is_silent(&self) -> bool {
        self.mixer.borrow().is_silent()
    }

    /// The next samples.
    pub fn sound(&mut self, count: usize) -> Vec<f32> {
        let mut samples = vec![0.0; count];
        self.mixer.borrow_mut().fill(&mut samples);
        samples
    }

    /// Drops the sound that is still to come.
    pub fn hush(&mut self) {
        self.mixer.replace(Mixer::live());
    }

    #[wasm_bindgen(js_name = takeFullScreenWish)]
    pub fn take_full_screen_wish(&mut self) -> bool {
        std::mem::take(&mut self.wishes_full_screen)
    }

    #[wasm_bindgen(js_name = takeDownload)]
    pub fn take_download(&mut self) -> Option<Download> {
        self.downloads.try_recv().ok()
    }

    pub fn png(&self) -> Vec<u8> {
        typein_capture::png(&self.cabinet.screenshot())
    }

    #[wasm_bindgen(js_name = startGif)]
    pub fn start_gif(&mut self) {
        self.recording = Some(Recording { gif: Ok(GifRecorder::new(Vec::new())), seconds: 0.0 });
    }

    #[wasm_bindgen(js_name = finishGif)]
    pub fn finish_gif(&mut self) -> Outcome<Vec<u8>> {
        let Recording { gif, seconds } =
            self.recording.take().ok_or("nothing is being recorded")?;
        gif.and_then(|gif| gif.finish(seconds)).map_err(|cause| format!("there is no GIF: {cause}"))
    }
}
