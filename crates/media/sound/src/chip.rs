//! Joins a sound chip's samples, which come in bursts, into an even stream.

use std::collections::VecDeque;

use crate::samples_in;

/// How far a backlog may grow beyond the cushion before it is skipped.
const SLACK_SECONDS: f32 = 0.04;
/// What remains of a jump after each sample: it is smoothed over a few milliseconds.
const JUMP_DECAY: f32 = 0.985;
const INAUDIBLE: f32 = 1e-5;

pub struct ChipStream {
    queue: VecDeque<f32>,
    cushion: usize,
    /// Whether the next sample carries straight on from the last.
    joined: bool,
    last: f32,
    jump: f32,
    /// Samples of silence still to come before the queue.
    wait: usize,
}

impl ChipStream {
    pub fn new(cushion_seconds: f32) -> Self {
        let cushion = samples_in(cushion_seconds);
        Self { queue: VecDeque::new(), cushion, joined: false, last: 0.0, jump: 0.0, wait: 0 }
    }

    pub fn is_silent(&self) -> bool {
        self.queue.is_empty() && self.last == 0.0
    }

    pub fn add(&mut self, samples: &[f32]) {
        if samples.is_empty() {
            return;
        }
        if self.queue.is_empty() && !self.joined {
            self.wait = self.cushion;
        } else if self.queue.len() > self.cushion + samples_in(SLACK_SECONDS) {
            self.queue.drain(..self.queue.len() - self.cushion);
            self.joined = false;
        }
        self.queue.extend(samples);
    }

    pub fn next_sample(&mut self) -> f32 {
        let next = if self.wait == 0 { self.queue.pop_front() } else { None };
        self.wait = self.wait.saturating_sub(1);
        let sample = next.unwrap_or(0.0);
        if !self.joined || next.is_none() {
            self.jump = self.last - sample;
        }
        self.joined = next.is_some();
        self.jump = if self.jump.abs() < INAUDIBLE { 0.0 } else { self.jump * JUMP_DECAY };
        self.last = sample + self.jump;
        self.last
    }
}
