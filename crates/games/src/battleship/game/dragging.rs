//! Placing ships by dragging them. One click takes hold of a ship and the next lets it go, so a
//! press and a release are enough. A ship that is let go where it lay turns round.

use typein_core::Spot;

use super::action::Action;
use super::{Event, Game, Phase};
use crate::Board;
use crate::battleship::rules::{Berth, Heading, Ship, Square};

/// Replays hold spots, so handles are numbered beyond all of a menu's items and a board's columns.
const FIRST_DOCK_ITEM: u16 = 100;
const FIRST_COLUMN: u8 = 100;

/// What a drag can start on, cross or end on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Handle {
    /// A ship's place beside the board.
    Dock(Ship),
    Water(Square),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grip {
    origin: Handle,
    /// The squares from the ship's top or left end to where it is held.
    along: u8,
    has_moved: bool,
}

impl Handle {
    pub fn spot(self) -> Spot {
        match self {
            Self::Dock(ship) => Spot::Item(FIRST_DOCK_ITEM + ship as u16),
            Self::Water(Square { column, row }) => {
                Spot::Cell { column: FIRST_COLUMN + column, row }
            }
        }
    }

    fn at(spot: Spot, board: Board) -> Option<Self> {
        match spot {
            Spot::Cell { column, row } => {
                board.square(column.checked_sub(FIRST_COLUMN)?, row).map(Self::Water)
            }
            _ => board.ships().iter().copied().map(Self::Dock).find(|dock| dock.spot() == spot),
        }
    }
}

impl Game {
    pub(super) fn handle_at(&self, spot: Spot) -> Option<Handle> {
        let is_within_reach = self.phase.is_placing() && self.dialog.is_none();
        Handle::at(spot, self.battle.board()).filter(|_| is_within_reach)
    }

    pub(super) fn drag_over(&mut self, handle: Handle) {
        match (self.grip, self.phase, handle) {
            (Some(grip), Phase::Berth(_, heading), Handle::Water(square)) => {
                let has_moved = grip.has_moved || handle != grip.origin;
                self.grip = Some(Grip { has_moved, ..grip });
                self.set_cursor(start_of(square, heading, grip.along));
            }
            (None, Phase::Ships, Handle::Dock(ship)) => self.highlight(Action::Pick(ship)),
            _ => {}
        }
    }

    pub(super) fn click_handle(&mut self, handle: Handle) {
        self.drag_over(handle);
        match (self.grip, self.ship_in_hand()) {
            (Some(grip), Some(berth)) => self.let_go(grip, berth),
            _ => self.take_hold(handle),
        }
    }

    fn take_hold(&mut self, origin: Handle) {
        let fleet = self.battle.fleet(self.viewer);
        let middle = |ship: Ship| (ship.length() - 1) / 2;
        let (berth, along) = match origin {
            Handle::Dock(ship) => {
                let centre = self.middle_square();
                let offered = || self.free_berth(ship, Heading::Across, centre, middle(ship));
                (fleet.berth(ship).or_else(offered), middle(ship))
            }
            Handle::Water(square) => match (fleet.berth_at(square), fleet.unplaced()) {
                (Some(berth), _) => (Some(berth), distance(berth.start, square)),
                (None, Some(next)) => {
                    return self.moor(next, Heading::Across, square, middle(next));
                }
                (None, None) => return,
            },
        };
        let Some(berth) = berth else { return };
        self.cursors[self.viewer.index()] = berth.start;
        self.enter(Phase::Berth(berth.ship, berth.heading));
        self.grip = Some(Grip { origin, along, has_moved: false });
        self.note(Event::Aimed { from: berth.start });
    }

    fn let_go(&mut self, grip: Grip, berth: Berth) {
        match grip.origin {
            Handle::Water(pivot) if !grip.has_moved => {
                self.moor(berth.ship, berth.heading.turned(), pivot, grip.along);
                self.note(Event::Turned(berth.ship));
            }
            _ => self.place(berth),
        }
        self.offer_next_ship();
    }

    fn moor(&mut self, ship: Ship, heading: Heading, square: Square, along: u8) {
        match self.free_berth(ship, heading, square, along) {
            Some(berth) => self.place(berth),
            None => self.refuse(format!("the {ship} has no room to lie {heading}")),
        }
    }

    /// The free berth that comes nearest to having the ship's square number `along` on `square`.
    fn free_berth(&self, ship: Ship, heading: Heading, square: Square, along: u8) -> Option<Berth> {
        let (fleet, wanted) = (self.battle.fleet(self.viewer), start_of(square, heading, along));
        let berths = ship.berths(self.battle.board().squares());
        let free = berths.filter(|&berth| berth.heading == heading && fleet.check(berth).is_ok());
        free.min_by_key(|berth| distance(berth.start, wanted))
    }
}

fn start_of(held: Square, heading: Heading, along: u8) -> Square {
    let step = heading.step();
    let back = |at: u8, step: u8| at.saturating_sub(step * along);
    Square::new(back(held.column, step.column), back(held.row, step.row))
}

fn distance(from: Square, to: Square) -> u8 {
    from.column.abs_diff(to.column) + from.row.abs_diff(to.row)
}
