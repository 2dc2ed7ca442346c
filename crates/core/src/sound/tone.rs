//! One voice of an effect or of a note.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    /// High for a quarter of each cycle: reedier than a square.
    Pulse,
    Saw,
    /// An electric piano's tine, which mellows as it rings.
    Tine,
    /// Struck metal, whose overtones are no multiples of its pitch.
    Bell,
    /// Rumble or crackle, with a rough pitch.
    Noise,
    /// White noise without what lies below its pitch.
    Hiss,
}

/// How a tone's level moves from its start to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Envelope {
    Held,
    Fading,
    /// Falls fast and then rings. Its pitch and its filter move in the same way.
    Struck,
    /// Eases in, sags a little and eases out, as a blown or a bowed note does.
    Blown,
    /// Rises for a third of its time, and falls for the rest.
    Swelling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    pub hertz: f32,
    /// The pitch that it slides to.
    pub end_hertz: f32,
    pub seconds: f32,
    /// Seconds before it starts, to build a tune of several tones.
    pub delay: f32,
    /// From 0 to 1.
    pub volume: f32,
    pub envelope: Envelope,
    /// A low-pass filter's cutoff in hertz, at the start and at the end.
    pub filter: Option<[f32; 2]>,
    /// How far its pitch wavers once it has settled, as a share of that pitch.
    pub vibrato: f32,
    /// How much of it goes to the reverberation, from 0 to 1.
    pub reverb: f32,
}

impl Tone {
    pub const fn new(wave: Wave, hertz: f32, seconds: f32) -> Self {
        Self {
            wave,
            hertz,
            end_hertz: hertz,
            seconds,
            delay: 0.0,
            volume: 1.0,
            envelope: Envelope::Held,
            filter: None,
            vibrato: 0.0,
            reverb: 0.0,
        }
    }

    pub const fn beep(hertz: f32, seconds: f32) -> Self {
        Self::new(Wave::Square, hertz, seconds)
    }

    pub const fn struck(wave: Wave, hertz: f32, seconds: f32) -> Self {
        Self::new(wave, hertz, seconds).shaped(Envelope::Struck)
    }

    pub const fn sliding_to(self, end_hertz: f32) -> Self {
        Self { end_hertz, ..self }
    }

    pub const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    pub const fn at_volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    pub const fn shaped(self, envelope: Envelope) -> Self {
        Self { envelope, ..self }
    }

    pub const fn fading(self) -> Self {
        self.shaped(Envelope::Fading)
    }

    pub const fn filtered(self, start_hertz: f32, end_hertz: f32) -> Self {
        Self { filter: Some([start_hertz, end_hertz]), ..self }
    }

    pub const fn with_vibrato(self, vibrato: f32) -> Self {
        Self { vibrato, ..self }
    }

    pub const fn with_reverb(self, reverb: f32) -> Self {
        Self { reverb, ..self }
    }

    /// With its pitch multiplied by `ratio`.
    pub const fn pitched(self, ratio: f32) -> Self {
        Self { hertz: self.hertz * ratio, end_hertz: self.end_hertz * ratio, ..self }
    }

    /// Up to a semitone off, and differently for each `count`, so that no two in a row are alike.
    pub const fn varied(self, count: u32) -> Self {
        const RATIOS: [f32; 7] = [1.0, 1.04, 0.97, 1.06, 0.99, 0.945, 1.02];
        self.pitched(RATIOS[count as usize % RATIOS.len()])
    }
}
