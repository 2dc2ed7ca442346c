//! A hall, after Schroeder: echoes side by side that feed themselves, then stages that smear them.

/// Delays in samples. They are primes, so that the echoes never fall together.
const ECHOES: [usize; 6] = [1_427, 1_637, 1_871, 2_053, 2_293, 2_539];
const SMEARS: [usize; 3] = [601, 421, 223];
/// What is left after each echo. The hall rings for about a second and a half.
const FEEDBACK: f32 = 0.82;
/// The share of the treble that gets through each echo.
const TREBLE: f32 = 0.55;
const SMEARING: f32 = 0.6;
const LEVEL: f32 = 0.2;
/// By now an echo is below the last bit of a 16-bit sample.
const RINGING_SAMPLES: usize = 140_000;

struct Delay {
    samples: Vec<f32>,
    at: usize,
    dulled: f32,
}

impl Delay {
    fn new(length: usize) -> Self {
        Self { samples: vec![0.0; length], at: 0, dulled: 0.0 }
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = sample;
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
    }

    fn echo(&mut self, sample: f32) -> f32 {
        let late = self.samples[self.at];
        self.dulled += (late - self.dulled) * TREBLE;
        self.push(sample + self.dulled * FEEDBACK);
        late
    }

    fn smear(&mut self, sample: f32) -> f32 {
        let late = self.samples[self.at];
        let fed = sample + late * SMEARING;
        self.push(fed);
        late - fed * SMEARING
    }
}

pub struct Reverb {
    echoes: [Delay; ECHOES.len()],
    smears: [Delay; SMEARS.len()],
    samples_left: usize,
}

impl Default for Reverb {
    fn default() -> Self {
        Self { echoes: ECHOES.map(Delay::new), smears: SMEARS.map(Delay::new), samples_left: 0 }
    }
}

impl Reverb {
    pub fn is_silent(&self) -> bool {
        self.samples_left == 0
    }

    pub fn add_to(&mut self, out: &mut [f32], source: &[f32]) {
        for (out, &sample) in out.iter_mut().zip(source) {
            if sample != 0.0 {
                self.samples_left = RINGING_SAMPLES;
            }
            if self.samples_left > 0 {
                self.samples_left -= 1;
                let echoed = self.echoes.iter_mut().map(|delay| delay.echo(sample)).sum();
                *out += LEVEL * self.smears.iter_mut().fold(echoed, |sum, delay| delay.smear(sum));
            }
        }
    }
}
