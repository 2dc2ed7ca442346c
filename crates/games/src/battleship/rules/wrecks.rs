//! Where the sunken ships lie, as far as the answers alone can tell.

use super::{Answer, Berth, Chart, Squares};

impl Chart {
    /// The ships whose berths are certain. Among ships that touch, one may be known to have sunk
    /// before it is known which hits were its own.
    pub fn wrecks(&self) -> Vec<Berth> {
        let mut layouts: Vec<Vec<Berth>> = vec![Vec::new()];
        let mut hits = Squares::NONE;
        for shot in self.shots().iter().filter(|shot| shot.answer != Answer::Miss) {
            hits = hits | Squares::of(shot.square);
            let Answer::Sunk(ship) = shot.answer else { continue };
            let extend = |layout: Vec<Berth>| {
                let free = layout.iter().fold(hits, |free, wreck| free - wreck.squares());
                let berths =
                    ship.berths(free).filter(|berth| berth.squares().contains(shot.square));
                berths.map(move |berth| [&layout[..], &[berth]].concat())
            };
            layouts = layouts.into_iter().flat_map(extend).collect();
        }
        let mut wrecks = layouts.pop().unwrap_or_default();
        wrecks.retain(|wreck| layouts.iter().all(|other| other.contains(wreck)));
        wrecks
    }
}
