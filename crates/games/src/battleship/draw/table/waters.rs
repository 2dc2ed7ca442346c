//! What one grid shows. The other side's ships are left out here, so no drawing can give them away.

use typein_core::{Colour, Seat, theme};

use super::palette::{HEAT, HULL, Palette, WRECK};
use crate::Board;
use crate::battleship::computer::Heat;
use crate::battleship::game::{Game, Phase, Review};
use crate::battleship::rules::{Berth, Shot, Square};

pub struct Waters<'a> {
    pub board: Board,
    /// Bottom first, so that a ship in hand lies over the rest.
    pub ships: Vec<(Berth, Colour)>,
    pub shots: &'a [Shot],
    /// The ticks since the last of those shots, if none has been fired since.
    pub impact: Option<u32>,
    pub cursor: Option<Square>,
    /// The column whose row is being asked for.
    pub column: Option<u8>,
    pub heat: Option<Heat>,
    pub palette: Palette,
}

impl<'a> Waters<'a> {
    /// The waters in which `owner`'s fleet lies.
    pub fn of(game: &'a Game, owner: Seat, palette: Palette) -> Self {
        let battle = game.battle();
        let (fleet, chart) = (battle.fleet(owner), battle.chart(owner.other()));
        let in_hand = game.ship_in_hand().filter(|_| owner == game.viewer);
        let is_open =
            owner == game.viewer || battle.winner().is_some() || !game.is_human(game.viewer);
        let moored = fleet.berths().iter().copied();
        let mut ships: Vec<_> = moored
            .filter(|berth| is_open && in_hand.is_none_or(|held| held.ship != berth.ship))
            .map(|berth| (berth, if chart.sinking(berth.ship).is_some() { WRECK } else { HULL }))
            .collect();
        let verdict = |berth| if fleet.check(berth).is_ok() { palette.good } else { palette.hit };
        ships.extend(in_hand.map(|berth| (berth, verdict(berth))));

        let is_target = owner != game.viewer && game.phase == Phase::Firing && game.is_aiming();
        let cursor = in_hand.map(|berth| berth.start).or(is_target.then(|| game.cursor()));
        let is_latest = game.last_shot().is_some_and(|(shooter, _)| shooter != owner);
        Self {
            board: battle.board(),
            ships,
            shots: chart.shots(),
            impact: is_latest.then_some(game.since_shot),
            cursor,
            column: cursor.filter(|_| game.is_spelling()).map(|_| game.cursor().column),
            heat: (is_target && game.shows_hint()).then(|| Heat::of(chart)),
            palette,
        }
    }

    /// As the reviewed player saw them just before the shot that is shown.
    pub fn in_review(game: &'a Game, review: &Review, palette: Palette) -> Self {
        let chart = game.battle().chart(review.seat);
        Self {
            board: chart.board(),
            ships: Vec::new(),
            shots: &chart.shots()[..review.index],
            impact: None,
            cursor: Some(review.verdict().shot.square),
            column: None,
            heat: Some(Heat::of(&chart.after(review.index))),
            palette,
        }
    }

    /// The water of a square, which is `plain` unless it has a reason to stand out.
    pub fn colour(&self, square: Square, plain: Colour) -> Colour {
        let warmth = self.heat.as_ref().map_or(0.0, |heat| heat.share_of_best(square));
        // Squared, since the differences that matter are near the top.
        let plain = plain.mixed(HEAT, (warmth * warmth * 100.0) as u8);
        if self.column == Some(square.column) { plain.mixed(theme::ACCENT, 22) } else { plain }
    }
}
