//! Matches between two computers.
//!
//! A [`Link`] carries authenticated datagrams between the holders of one [`Code`], over any
//! [`Transport`]. A [`Session`] agrees on a game over it and plays rounds, in the style that the
//! game declares: by rollback, or by moves that are checked against a sealed secret.
//!
//! ```ignore
//! let (link, invitations) = Udp.listen("127.0.0.1:0")?;
//! let mut session = Session::host(link, game, &setup, Entrant::default());
//! session.poll()?; // often
//! session.run(Budget::ticks(due), &mut observer)?; // the runtime's loop
//! ```
//!
//! [`headless::run`] does that for a script, and the cabinet for a person.

mod error;
pub mod headless;
mod invitation;
mod link;
mod message;
mod news;
mod round;
mod session;
mod sync;
mod transport;
mod udp;

pub use error::{Cheat, NetError};
pub use invitation::{Code, Invitation};
pub use link::{Arrival, EDITION, Link, PATIENCE, Refusal};
pub use message::{Greeting, Message};
pub use news::News;
pub use round::Round;
pub use session::{Entrant, Session};
pub use sync::{Commitment, Timeline};
pub use transport::{Clock, Connector, Transport};
pub use udp::{DEFAULT_PORT, Udp};

/// Bytes that nobody else can predict.
fn secret<const N: usize>() -> Result<[u8; N], NetError> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|cause| NetError::NoEntropy(cause.to_string()))?;
    Ok(bytes)
}
