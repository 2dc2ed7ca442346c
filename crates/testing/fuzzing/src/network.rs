//! What another computer can send. No socket is opened: both ends share a wire in memory.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Instant;

use typein_games::Game;
use typein_net::{Code, EDITION, Invitation, Link, Message, Terms, Wire};

const CODE: &str = "01abc-defgh-jkmnp-qrstv";
const PEER: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 1);

/// What is sent on it is the next thing received.
#[derive(Clone, Default)]
struct Loop(Rc<RefCell<VecDeque<Vec<u8>>>>);

impl Wire for Loop {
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
    let _ = postcard::from_bytes::<Message>(bytes);
    let mut wire = Loop::default();
    wire.send(bytes, PEER);
    let _ = Link::listen(Box::new(wire), code(), EDITION).poll(Instant::now());
}

pub fn samples() -> Vec<Vec<u8>> {
    let terms = Terms::new(Game::Pong, &Game::Pong.default_setup());
    let knock = [b"typein\x01".as_slice(), &[7; 64]].concat();
    vec![
        format!("127.0.0.1:1/{CODE}").into_bytes(),
        postcard::to_allocvec(&terms).unwrap_or_default(),
        knock,
    ]
}
