//! What another computer can send. No socket is opened: both ends share a wire in memory.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::{Duration, Instant};

use typein_games::GAMES;
use typein_net::{Clock, Code, EDITION, Invitation, Link, Message, Transport};

const CODE: &str = "01abc-defgh-jkmnp-qrstv";
const PEER: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 1);

/// What is sent on it is the next thing received.
#[derive(Clone, Default)]
struct Loop(Rc<RefCell<VecDeque<Vec<u8>>>>);

impl Clock for Loop {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn sleep(&self, _time: Duration) {}
}

impl Transport for Loop {
    fn send(&mut self, datagram: &[u8], _to: SocketAddr) {
        self.0.borrow_mut().push_back(datagram.to_vec());
    }

    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let datagram = self.0.borrow_mut().pop_front().ok_or(io::ErrorKind::WouldBlock)?;
        let size = datagram.len().min(buffer.len());
        buffer[..size].copy_from_slice(&datagram[..size]);
        Ok((size, PEER))
    }
}

fn code() -> Code {
    CODE.parse().expect("the code is sound")
}

/// Tries the bytes as an invitation, as a datagram, and as a message from the holder of the code.
pub fn receive(bytes: &[u8]) {
    let _ = String::from_utf8_lossy(bytes).parse::<Invitation>();
    if let Ok(Message::Offer(origin)) = postcard::from_bytes(bytes) {
        let _ = typein_games::Game::of_origin(&origin);
    }
    let mut wire = Loop::default();
    wire.send(bytes, PEER);
    let _ = Link::listen(Box::new(wire), code(), EDITION).poll();
}

pub fn samples() -> Vec<Vec<u8>> {
    let offer = Message::Offer(GAMES[0].origin(&GAMES[0].default_setup()));
    let knock = [b"typein\x01".as_slice(), &[7; 64]].concat();
    vec![
        format!("127.0.0.1:1/{CODE}").into_bytes(),
        postcard::to_allocvec(&offer).unwrap_or_default(),
        knock,
    ]
}
