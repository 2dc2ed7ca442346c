//! Delivers messages once each and in order, by numbering them and resending until acknowledged.

use std::collections::VecDeque;

use crate::Message;

/// The most messages that are resent at a time.
const WINDOW: usize = 8;

#[derive(Default)]
pub struct ReliableChannel {
    unacknowledged: VecDeque<Message>,
    /// The number of the first of those.
    acknowledged: u32,
    /// How many messages have been taken in, and so the number of the next.
    pub received: u32,
}

impl ReliableChannel {
    /// Keeps a message until it is acknowledged, and gives it its number.
    pub fn add(&mut self, message: Message) -> u32 {
        self.unacknowledged.push_back(message);
        self.acknowledged + self.unacknowledged.len() as u32 - 1
    }

    pub fn to_resend(&self) -> Vec<(u32, Message)> {
        (self.acknowledged..).zip(self.unacknowledged.iter().take(WINDOW).cloned()).collect()
    }

    pub fn acknowledge(&mut self, count: u32) {
        while self.acknowledged < count && self.unacknowledged.pop_front().is_some() {
            self.acknowledged += 1;
        }
    }

    /// Whether this message is the next one. Any other has been seen, or will come again.
    pub fn take_in(&mut self, number: u32) -> bool {
        let is_next = number == self.received;
        self.received += u32::from(is_next);
        is_next
    }

    pub fn is_empty(&self) -> bool {
        self.unacknowledged.is_empty()
    }
}
