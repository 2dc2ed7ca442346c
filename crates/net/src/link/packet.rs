//! The three kinds of datagram, and the keys that vouch for them.
//!
//! Each is `typein`, a byte for its kind, and then:
//!
//! | kind | content |
//! | --- | --- |
//! | knock | the guest's nonce, its edition, a tag keyed by the code |
//! | refusal | that nonce, the host's edition, a byte for the reason |
//! | sealed | a counter, a payload, a tag keyed by the code, the nonce and the direction |
//!
//! Knocks and refusals may not change, since they are how two versions find that they differ.
//! A refusal cannot be signed for a guest with the wrong code, so it only repeats the nonce. It is
//! shorter than a knock, so a host cannot be used to amplify traffic.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use typein_core::Seat;

use crate::Code;

/// Fits in one packet on any network, VPNs included.
pub const LARGEST_DATAGRAM: usize = 1200;
const MAGIC: &[u8] = b"typein";
const KNOCK: u8 = 1;
const REFUSAL: u8 = 2;
const SEALED: u8 = 3;
const TAG_BYTES: usize = 16;
const EDITION_BYTES: usize = 32;

pub type Nonce = [u8; 16];

/// Why a host turns a guest away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    OtherVersion = 0,
    WrongCode = 1,
    SeatTaken = 2,
}

impl Refusal {
    const ALL: [Self; 3] = [Self::OtherVersion, Self::WrongCode, Self::SeatTaken];
}

/// HMAC-SHA-256 with its key in place.
#[derive(Clone)]
pub struct Key(Hmac<Sha256>);

impl Key {
    pub fn for_knocking(code: &Code) -> Self {
        Self::new(code.as_bytes())
    }

    /// For what one seat sends, so that no packet can be turned back on its sender.
    pub fn for_sender(code: &Code, nonce: &Nonce, sender: Seat) -> Self {
        let mac = Self::for_knocking(code).0.chain_update(b"session").chain_update(nonce);
        Self::new(&mac.chain_update([sender.number()]).finalize().into_bytes())
    }

    fn new(bytes: &[u8]) -> Self {
        Self(Hmac::new_from_slice(bytes).expect("HMAC takes a key of any length"))
    }

    fn sign(&self, mut datagram: Vec<u8>) -> Vec<u8> {
        let tag = self.0.clone().chain_update(&datagram).finalize().into_bytes();
        datagram.extend(&tag[..TAG_BYTES]);
        datagram
    }

    pub fn has_signed(&self, datagram: &[u8]) -> bool {
        datagram.split_last_chunk::<TAG_BYTES>().is_some_and(|(content, tag)| {
            self.0.clone().chain_update(content).verify_truncated_left(tag).is_ok()
        })
    }
}

/// A datagram of a fitting size, taken apart. Its tag has yet to be checked.
pub enum Packet<'a> {
    Knock { nonce: Nonce, edition: String },
    Refusal { nonce: Nonce, edition: String, reason: Refusal },
    Sealed { counter: u64, payload: &'a [u8] },
}

impl<'a> Packet<'a> {
    pub fn parse(datagram: &'a [u8]) -> Option<Self> {
        if datagram.len() > LARGEST_DATAGRAM {
            return None;
        }
        let (&kind, content) = datagram.strip_prefix(MAGIC)?.split_first()?;
        if kind == SEALED {
            let (counter, rest) = content.split_first_chunk()?;
            let (payload, _) = rest.split_last_chunk::<TAG_BYTES>()?;
            return Some(Self::Sealed { counter: u64::from_le_bytes(*counter), payload });
        }
        let (&nonce, rest) = content.split_first_chunk()?;
        let (edition, rest) = rest.split_first_chunk::<EDITION_BYTES>()?;
        // It will be shown, and anyone may have sent it.
        let printable = edition.iter().filter(|byte| matches!(byte, b' '..=b'~'));
        let edition = printable.map(|&byte| char::from(byte)).collect();
        match (kind, rest) {
            (KNOCK, tag) if tag.len() == TAG_BYTES => Some(Self::Knock { nonce, edition }),
            (REFUSAL, &[reason]) => Some(Self::Refusal {
                nonce,
                edition,
                reason: *Refusal::ALL.get(usize::from(reason))?,
            }),
            _ => None,
        }
    }
}

pub fn knock(key: &Key, nonce: &Nonce, edition: &str) -> Vec<u8> {
    key.sign([MAGIC, &[KNOCK], nonce, &padded(edition)].concat())
}

pub fn refusal(nonce: &Nonce, edition: &str, reason: Refusal) -> Vec<u8> {
    [MAGIC, &[REFUSAL], nonce, &padded(edition), &[reason as u8]].concat()
}

pub fn sealed(key: &Key, counter: u64, payload: &[u8]) -> Vec<u8> {
    key.sign([MAGIC, &[SEALED], &counter.to_le_bytes(), payload].concat())
}

fn padded(edition: &str) -> [u8; EDITION_BYTES] {
    std::array::from_fn(|index| edition.as_bytes().get(index).copied().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code() -> Code {
        "01abc-defgh-jkmnp-qrstv".parse().unwrap()
    }

    #[test]
    fn knocks_and_refusals_keep_their_layout() {
        let start = |kind| [b"typein", &[kind][..], &[7; 16], b"9.9", &[0; 29]].concat();
        let knock = knock(&Key::for_knocking(&code()), &[7; 16], "9.9");
        assert_eq!((&knock[..55], knock.len()), (&start(1)[..], 71));
        assert_eq!(refusal(&[7; 16], "9.9", Refusal::SeatTaken), [start(2), vec![2]].concat());
    }

    #[test]
    fn a_tag_vouches_for_every_byte_and_for_the_direction() {
        let key = |seat| Key::for_sender(&code(), &[7; 16], seat);
        let datagram = sealed(&key(Seat::One), 5, b"payload");
        assert!(key(Seat::One).has_signed(&datagram));
        assert!(!key(Seat::Two).has_signed(&datagram));
        for index in 0..datagram.len() {
            let mut damaged = datagram.clone();
            damaged[index] ^= 1;
            assert!(!key(Seat::One).has_signed(&damaged));
            assert!(!key(Seat::One).has_signed(&datagram[..index]));
        }
    }

    #[test]
    fn an_oversized_datagram_is_not_looked_into() {
        let datagram = sealed(&Key::for_knocking(&code()), 5, &[0; LARGEST_DATAGRAM]);
        assert!(Packet::parse(&datagram).is_none());
    }

    #[test]
    fn a_strangers_edition_cannot_hold_control_characters() {
        let datagram = refusal(&[7; 16], "1\x1b[2J", Refusal::OtherVersion);
        assert!(
            matches!(Packet::parse(&datagram), Some(Packet::Refusal { edition, .. }) if edition == "1[2J")
        );
    }
}
