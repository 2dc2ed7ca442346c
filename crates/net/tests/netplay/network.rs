//! A seeded network that delays, loses, doubles and damages datagrams, on a clock of its own.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::{Duration, Instant};

use typein_core::Random;
use typein_net::{Clock, Transport};

#[derive(Clone, Copy)]
pub struct Weather {
    /// One way, in milliseconds. Jitter reorders datagrams too.
    pub delay: i32,
    pub jitter: i32,
    pub lost: f64,
    pub doubled: f64,
    pub damaged: f64,
}

pub const CALM: Weather = Weather { delay: 1, jitter: 0, lost: 0.0, doubled: 0.0, damaged: 0.0 };
pub const STORM: Weather =
    Weather { delay: 75, jitter: 30, lost: 0.1, doubled: 0.05, damaged: 0.05 };
pub const OUTAGE: Weather = Weather { lost: 1.0, ..CALM };

struct InFlight {
    due: Instant,
    from: SocketAddr,
    to: SocketAddr,
    bytes: Vec<u8>,
}

struct State {
    now: Instant,
    weather: Weather,
    random: Random,
    in_flight: Vec<InFlight>,
    /// Every datagram that was sent, with its sender.
    log: Vec<(SocketAddr, Vec<u8>)>,
}

#[derive(Clone)]
pub struct Network(Rc<RefCell<State>>);

pub fn address(port: u16) -> SocketAddr {
    SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port)
}

impl Network {
    pub fn new(seed: u64, weather: Weather) -> Self {
        let (now, random) = (Instant::now(), Random::new(seed, 0));
        Self(Rc::new(RefCell::new(State {
            now,
            weather,
            random,
            in_flight: Vec::new(),
            log: Vec::new(),
        })))
    }

    pub fn socket(&self, port: u16) -> Box<dyn Transport> {
        Box::new(Socket { network: self.clone(), address: address(port) })
    }

    pub fn now(&self) -> Instant {
        self.0.borrow().now
    }

    pub fn pass(&self, time: Duration) {
        self.0.borrow_mut().now += time;
    }

    pub fn set_weather(&self, weather: Weather) {
        self.0.borrow_mut().weather = weather;
    }

    pub fn sent_from(&self, port: u16) -> Vec<Vec<u8>> {
        let state = self.0.borrow();
        state
            .log
            .iter()
            .filter(|(from, _)| from.port() == port)
            .map(|(_, bytes)| bytes.clone())
            .collect()
    }

    pub fn has_carried(&self, text: &str) -> bool {
        let holds = |bytes: &[u8]| bytes.windows(text.len()).any(|part| part == text.as_bytes());
        self.0.borrow().log.iter().any(|(_, bytes)| holds(bytes))
    }
}

struct Socket {
    network: Network,
    address: SocketAddr,
}

impl Clock for Socket {
    fn now(&self) -> Instant {
        self.network.now()
    }

    fn sleep(&self, time: Duration) {
        self.network.pass(time);
    }
}

impl Transport for Socket {
    fn send(&mut self, datagram: &[u8], to: SocketAddr) {
        let State { now, weather, random, in_flight, log } = &mut *self.network.0.borrow_mut();
        log.push((self.address, datagram.to_vec()));
        if random.fraction() < weather.lost {
            return;
        }
        for _ in 0..=u8::from(random.fraction() < weather.doubled) {
            let mut bytes = datagram.to_vec();
            if random.fraction() < weather.damaged {
                bytes[random.below(datagram.len())] ^= 1 << random.below(8);
            }
            let delay = weather.delay + random.within(-weather.jitter..=weather.jitter);
            let due = *now + Duration::from_millis(delay as u64);
            in_flight.push(InFlight { due, from: self.address, to, bytes });
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let State { now, in_flight, .. } = &mut *self.network.0.borrow_mut();
        let index = in_flight
            .iter()
            .position(|datagram| datagram.to == self.address && datagram.due <= *now);
        let InFlight { from, bytes, .. } = in_flight.remove(index.ok_or(ErrorKind::WouldBlock)?);
        let length = bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&bytes[..length]);
        Ok((length, from))
    }
}
