//! An authenticated link between a host and one guest, over datagrams that may be lost, doubled,
//! reordered, damaged or forged.
//!
//! The guest knocks with a fresh nonce until it hears a packet sealed with the keys that follow
//! from the nonce and the code.

mod handshake;
mod packet;
mod peer;
mod reliable;

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

pub use packet::Refusal;
use packet::{LARGEST_DATAGRAM, Packet};
use peer::Peer;
use reliable::ReliableChannel;
use serde::{Deserialize, Serialize};
use typein_core::Seat;

use crate::{Clock, Code, Message, NetError, Transport};

/// Both sides must have the same, since rollback needs the very same rules. Raise the protocol's
/// number when anything that is sent or hashed changes between two releases.
pub const EDITION: &str = concat!(env!("CARGO_PKG_VERSION"), " (protocol 2)");
/// How long the other side may keep silent before the player is told.
pub const PATIENCE: Duration = Duration::from_secs(8);
const HOST: Seat = Seat::One;
const GUEST: Seat = Seat::Two;
/// How often it knocks, pings and resends.
const PULSE: Duration = Duration::from_millis(125);
/// So that a flood cannot keep the game from its ticks.
const MOST_DATAGRAMS_A_POLL: usize = 1024;
/// Each ping counts for one part in so many of the round trip.
const PINGS_SMOOTHED: u32 = 4;
/// Nothing acknowledges a goodbye.
const GOODBYES: usize = 4;

/// The payload of a sealed packet.
#[derive(Serialize, Deserialize)]
enum Frame {
    /// With the microseconds since the sender's link opened, which the pong repeats.
    Ping(u64),
    Pong(u64),
    Reliable(u32, Message),
    /// How many messages have arrived.
    Acknowledgement(u32),
    Rollback(u32, ggrs::Message),
    Goodbye,
}

#[derive(Debug, PartialEq)]
pub enum Arrival {
    Message(Message),
    /// With the round that it belongs to.
    Rollback(u32, ggrs::Message),
    /// Someone knocked, and was refused.
    TurnedAway(Refusal),
    Goodbye,
}

pub struct Link {
    transport: Box<dyn Transport>,
    code: Code,
    edition: &'static str,
    seat: Seat,
    /// `None` at a host until the right knock comes.
    peer: Option<Peer>,
    channel: ReliableChannel,
    /// When it was first polled, and when it last pulsed.
    opened: Option<Instant>,
    pulsed: Option<Instant>,
    round_trip: Option<Duration>,
    /// The reason given by the latest refusals, and how many in a row gave it.
    refused: Option<(Refusal, u32)>,
}

impl Link {
    /// The host's end.
    pub fn listen(transport: Box<dyn Transport>, code: Code, edition: &'static str) -> Self {
        Self::new(transport, code, edition, HOST, None)
    }

    /// The guest's end.
    pub fn knock(
        transport: Box<dyn Transport>,
        host: SocketAddr,
        code: Code,
        edition: &'static str,
    ) -> Result<Self, NetError> {
        let peer = Peer::new(HOST, host, crate::secret()?, &code);
        Ok(Self::new(transport, code, edition, GUEST, Some(peer)))
    }

    fn new(
        transport: Box<dyn Transport>,
        code: Code,
        edition: &'static str,
        seat: Seat,
        peer: Option<Peer>,
    ) -> Self {
        Self {
            transport,
            code,
            edition,
            seat,
            peer,
            channel: ReliableChannel::default(),
            opened: None,
            pulsed: None,
            round_trip: None,
            refused: None,
        }
    }

    /// The host has the first seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn clock(&self) -> &dyn Clock {
        &*self.transport
    }

    /// The smoothed time for a packet to go there and back.
    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    /// How long the other side has not been heard; `None` if it never has.
    pub fn silence(&self) -> Option<Duration> {
        Some(self.clock().now().saturating_duration_since(self.peer.as_ref()?.last_heard?))
    }

    /// Whether every message that was sent has arrived.
    pub fn is_delivered(&self) -> bool {
        self.channel.is_empty()
    }

    /// It will arrive, once and in order, if the other side is ever heard again.
    pub fn send(&mut self, message: Message) {
        let number = self.channel.add(message.clone());
        self.transmit(&Frame::Reliable(number, message));
    }

    /// It may be lost: rollback repeats what matters by itself.
    pub fn send_rollback(&mut self, round: u32, message: ggrs::Message) {
        self.transmit(&Frame::Rollback(round, message));
    }

    /// Takes in what has come, and sends what is due. Fails only for a guest who cannot get in.
    pub fn poll(&mut self) -> Result<Vec<Arrival>, NetError> {
        let now = self.clock().now();
        let age = now.saturating_duration_since(*self.opened.get_or_insert(now));
        let mut arrivals = Vec::new();
        // One byte more than is allowed shows up a datagram that was cut to fit.
        let mut buffer = [0; LARGEST_DATAGRAM + 1];
        for _ in 0..MOST_DATAGRAMS_A_POLL {
            match self.transport.receive(&mut buffer) {
                Ok((length, from)) => {
                    arrivals.extend(self.take(&buffer[..length], from, now, age)?)
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports here what became of a datagram that was sent earlier.
                Err(_) => {}
            }
        }
        if let Some(host) = self.unheard_host().filter(|_| age >= PATIENCE) {
            return Err(NetError::NoAnswer(host.address.to_string()));
        }
        if self.pulsed.is_none_or(|pulsed| now >= pulsed + PULSE) {
            self.pulsed = Some(now);
            self.pulse(age);
        }
        Ok(arrivals)
    }

    fn pulse(&mut self, age: Duration) {
        if self.unheard_host().is_some() {
            return self.knock_again();
        }
        self.transmit(&Frame::Ping(age.as_micros() as u64));
        self.resend();
    }

    fn resend(&mut self) {
        for (number, message) in self.channel.to_resend() {
            self.transmit(&Frame::Reliable(number, message));
        }
    }

    fn transmit(&mut self, frame: &Frame) {
        let Some(peer) = self.peer.as_mut().filter(|peer| peer.last_heard.is_some()) else {
            return;
        };
        let payload = postcard::to_allocvec(frame).expect("plain data always encodes");
        self.transport.send(&peer.seal(&payload), peer.address);
    }

    fn take(
        &mut self,
        datagram: &[u8],
        from: SocketAddr,
        now: Instant,
        age: Duration,
    ) -> Result<Option<Arrival>, NetError> {
        Ok(match Packet::parse(datagram) {
            Some(Packet::Knock { nonce, edition }) if self.seat == HOST => {
                self.answer_knock(datagram, nonce, &edition, from, now)
            }
            Some(Packet::Refusal { nonce, edition, reason })
                if self.unheard_host().is_some_and(|host| host.nonce == nonce) =>
            {
                self.count_refusal(reason, edition)?;
                None
            }
            Some(Packet::Sealed { counter, payload })
                if self
                    .peer
                    .as_mut()
                    .is_some_and(|peer| peer.accept(datagram, counter, from, now)) =>
            {
                postcard::from_bytes(payload).ok().and_then(|frame| self.take_frame(frame, age))
            }
            _ => None,
        })
    }

    fn take_frame(&mut self, frame: Frame, age: Duration) -> Option<Arrival> {
        match frame {
            Frame::Ping(sent) => self.transmit(&Frame::Pong(sent)),
            Frame::Pong(sent) => {
                let sample = age.saturating_sub(Duration::from_micros(sent));
                let mean = self.round_trip.unwrap_or(sample);
                self.round_trip = Some((mean * (PINGS_SMOOTHED - 1) + sample) / PINGS_SMOOTHED);
            }
            Frame::Reliable(number, message) => {
                let is_next = self.channel.take_in(number);
                self.transmit(&Frame::Acknowledgement(self.channel.received));
                return is_next.then_some(Arrival::Message(message));
            }
            Frame::Acknowledgement(count) => self.channel.acknowledge(count),
            Frame::Rollback(round, message) => return Some(Arrival::Rollback(round, message)),
            Frame::Goodbye => return Some(Arrival::Goodbye),
        }
        None
    }
}

impl Drop for Link {
    /// Spares the other side the wait for a timeout.
    fn drop(&mut self) {
        for _ in 0..GOODBYES {
            self.resend();
            self.transmit(&Frame::Goodbye);
        }
    }
}
