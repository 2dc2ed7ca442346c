//! What the network needs from the world. Tests supply a simulated one.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use crate::{Invitation, Link, NetError};

pub trait Clock {
    fn now(&self) -> Instant;

    /// Only a headless match sleeps; in the cabinet the host does.
    fn sleep(&self, time: Duration);
}

/// A datagram socket that never blocks, with the clock by which its datagrams travel.
pub trait Transport: Clock {
    fn send(&mut self, datagram: &[u8], to: SocketAddr);

    /// Fails with [`io::ErrorKind::WouldBlock`] when nothing is waiting.
    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)>;
}

/// Opens links. The cabinet is handed one, and knows no sockets.
pub trait Connector {
    /// This computer's addresses on the networks that it has joined.
    fn own_addresses(&self) -> Vec<IpAddr>;

    /// Listens on `ADDRESS:PORT`, of which either part may be left out. Gives an invitation for
    /// each network, the likeliest first.
    fn listen(&self, place: &str) -> Result<(Link, Vec<Invitation>), NetError>;

    fn connect(&self, invitation: &Invitation) -> Result<Link, NetError>;
}
