//! The other end of a link: where it is, the keys shared with it, and when it was last heard.

use std::net::SocketAddr;
use std::time::Instant;

use typein_core::Seat;

use super::packet::{self, Key, Nonce};
use crate::Code;

pub struct Peer {
    pub address: SocketAddr,
    pub nonce: Nonce,
    pub last_heard: Option<Instant>,
    seat: Seat,
    sending_key: Key,
    receiving_key: Key,
    /// The counters of the last packet sent, and of the newest received.
    sent: u64,
    newest: u64,
}

impl Peer {
    pub fn new(seat: Seat, address: SocketAddr, nonce: Nonce, code: &Code) -> Self {
        Self {
            address,
            nonce,
            last_heard: None,
            seat,
            sending_key: Key::for_sender(code, &nonce, seat.other()),
            receiving_key: Key::for_sender(code, &nonce, seat),
            sent: 0,
            newest: 0,
        }
    }

    /// Whether any sealed packet has come from it.
    pub fn has_spoken(&self) -> bool {
        self.newest > 0
    }

    /// The next datagram for it.
    pub fn seal(&mut self, payload: &[u8]) -> Vec<u8> {
        self.sent += 1;
        packet::sealed(&self.sending_key, self.sent, payload)
    }

    /// Whether it sealed this. Only its newest packet shows that it is still there, and where: a
    /// host follows a guest whose address changes, but not a recording of one.
    pub fn accept(
        &mut self,
        datagram: &[u8],
        counter: u64,
        from: SocketAddr,
        now: Instant,
    ) -> bool {
        if !self.receiving_key.has_signed(datagram) {
            return false;
        }
        if counter <= self.newest {
            return from == self.address;
        }
        self.newest = counter;
        self.last_heard = Some(now);
        if self.seat == super::GUEST {
            self.address = from;
        }
        true
    }
}
