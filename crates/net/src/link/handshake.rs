//! Getting in: a guest's knocks, and the host's answers to them.

use std::net::SocketAddr;
use std::time::Instant;

use super::packet::{self, Key, Nonce, Refusal};
use super::peer::Peer;
use super::{Arrival, GUEST, Link};
use crate::NetError;

/// A damaged knock is refused too, so one refusal proves nothing.
const REFUSALS_BELIEVED: u32 = 4;

impl Link {
    /// The host, while this is a guest that is still knocking.
    pub(super) fn unheard_host(&self) -> Option<&Peer> {
        self.peer.as_ref().filter(|peer| self.seat == GUEST && peer.last_heard.is_none())
    }

    pub(super) fn knock_again(&mut self) {
        if let Some(&Peer { nonce, address, .. }) = self.unheard_host() {
            let knock = packet::knock(&Key::for_knocking(&self.code), &nonce, self.edition);
            self.transport.send(&knock, address);
        }
    }

    /// Gives the seat to whoever knocked, or tells them why not.
    pub(super) fn answer_knock(
        &mut self,
        knock: &[u8],
        nonce: Nonce,
        edition: &str,
        from: SocketAddr,
        now: Instant,
    ) -> Option<Arrival> {
        let admitted = self.check_knock(knock, edition).and_then(|()| self.admit(nonce, from, now));
        let reason = admitted.err()?;
        self.transport.send(&packet::refusal(&nonce, self.edition, reason), from);
        Some(Arrival::TurnedAway(reason))
    }

    fn check_knock(&self, knock: &[u8], edition: &str) -> Result<(), Refusal> {
        if edition != self.edition {
            Err(Refusal::OtherVersion)
        } else if !Key::for_knocking(&self.code).has_signed(knock) {
            Err(Refusal::WrongCode)
        } else {
            Ok(())
        }
    }

    fn admit(&mut self, nonce: Nonce, from: SocketAddr, now: Instant) -> Result<(), Refusal> {
        match &mut self.peer {
            Some(guest) if guest.nonce != nonce => return Err(Refusal::SeatTaken),
            // Until the guest has sealed a packet, the first knock may have been a stranger's copy.
            Some(guest) if !guest.has_spoken() => guest.address = from,
            Some(_) => {}
            None => {
                let guest = self.peer.insert(Peer::new(GUEST, from, nonce, &self.code));
                guest.last_heard = Some(now);
                self.pulsed = None;
            }
        }
        Ok(())
    }

    /// Fails once the host has given one reason often enough in a row.
    pub(super) fn count_refusal(
        &mut self,
        reason: Refusal,
        edition: String,
    ) -> Result<(), NetError> {
        let count = match self.refused {
            Some((last, count)) if last == reason => count + 1,
            _ => 1,
        };
        self.refused = Some((reason, count));
        match reason {
            _ if count < REFUSALS_BELIEVED => Ok(()),
            Refusal::OtherVersion => Err(NetError::OtherVersion(edition)),
            Refusal::WrongCode => Err(NetError::WrongCode),
            Refusal::SeatTaken => Err(NetError::SeatTaken),
        }
    }
}
