//! The crowd above the front wall, which gets to its feet as a rally goes on.

use typein_core::scene::motion::{lerp, scatter, wave};
use typein_core::scene::{Circle, Paint, Point, Rect, Scene, Vec2};
use typein_core::{Colour, Seat, theme};

use super::{Artist, HALL};
use crate::art::particles::dice;
use crate::art::{at, joined, outline};

const TIERS: u64 = 3;
/// In heads' radii: the room that one person has, and how high each tier is above the last.
const SEAT_WIDTH: f64 = 4.2;
const TIER_HEIGHT: f64 = 2.5;
/// The gallery's height, in the same.
const HEIGHT: f64 = 12.0;
const SHOULDERS: &str = "M-1.6 4.2 V2.2 Q-1.6 .9 0 .9 Q1.6 .9 1.6 2.2 V4.2Z";
const RAISED_ARMS: &str =
    "M-1.6 2.4 L-2.3-1.3 L-1.6-1.4 L-.8 1.6Z M.8 1.6 L1.6-1.4 L2.3-1.3 L1.6 2.4Z";
const SKINS: [Colour; 3] = [Colour::hex(0xf0c39a), Colour::hex(0xc48a5c), Colour::hex(0x8a5a3c)];
const PLAIN_SHIRT: Colour = Colour::hex(0x7a6fa8);
const JUMPS_A_SECOND: f64 = 2.0;

struct Spectator {
    head: Point,
    is_cheering: bool,
    /// Whose colour they wear.
    side: Option<Seat>,
    skin: usize,
}

impl Artist<'_> {
    pub(super) fn gallery(&self, scene: &mut Scene) {
        let rail = self.camera.air(0.0, 0.0, 1.0).y;
        let radius = (rail - self.camera.room.y0) / HEIGHT;
        let gallery = Rect::new(0.0, self.camera.room.y0, scene.area().x1, rail);
        let (excitement, cheer) = (self.excitement(), self.cheer());
        let seats = (gallery.width() / radius / SEAT_WIDTH).ceil() as u64;
        scene.placed(at(Point::new(0.0, rail), radius), |scene| {
            for tier in (0..TIERS).rev() {
                let people: Vec<_> =
                    (0..=seats).map(|seat| self.spectator(tier, seat, excitement, cheer)).collect();
                let gloom = lerp(0.42, 0.12, excitement.max(cheer.1)) + 0.17 * tier as f64;
                self.tier(scene, &people, gloom);
            }
        });
        self.balcony(
            scene,
            Rect { y0: rail - 1.8 * radius, y1: rail - 0.3 * radius, ..gallery },
            excitement,
        );
    }

    /// `cheer` is whose point it was, and how much is still being made of it.
    fn spectator(&self, tier: u64, seat: u64, excitement: f64, cheer: (Seat, f64)) -> Spectator {
        let [reserve, loyalty, skin, beat] = dice(tier, seat);
        let side = [Some(Seat::One), None, Some(Seat::Two)][(loyalty * 3.0) as usize % 3];
        let joy = if side == Some(cheer.0.other()) { 0.0 } else { cheer.1 };
        let roused = ((excitement.max(joy) - 0.8 * reserve) * 4.0).clamp(0.0, 1.0);
        let jump = wave(beat + self.stage.idle_time() * JUMPS_A_SECOND);
        let across = (seat as f64 + 0.5 * tier as f64 - 0.7 + 0.4 * beat) * SEAT_WIDTH;
        let up = 4.0 + TIER_HEIGHT * tier as f64 + 0.5 * skin + roused * (0.7 + 0.5 * jump);
        Spectator {
            head: Point::new(across, -up),
            is_cheering: roused > 0.5,
            side,
            skin: (scatter(seat, tier) * 3.0) as usize,
        }
    }

    fn tier(&self, scene: &mut Scene, people: &[Spectator], gloom: f64) {
        let (seated, cheering) =
            (outline(SHOULDERS), joined([SHOULDERS, RAISED_ARMS].map(outline)));
        for side in [Some(Seat::One), None, Some(Seat::Two)] {
            let bodies = people.iter().filter(|person| person.side == side).map(|person| {
                // Those in front stand behind the balcony, and no lower.
                let shortened = ((-person.head.y - 0.5) / 4.2).min(1.0);
                at(person.head, 1.0).pre_scale_non_uniform(1.0, shortened)
                    * if person.is_cheering { &cheering } else { &seated }
            });
            let shirt = side.map_or(PLAIN_SHIRT, |seat| self.stage.colour(seat));
            scene.fill(joined(bodies), shirt.toward(HALL, gloom + 0.1));
        }
        for (index, skin) in SKINS.into_iter().enumerate() {
            let heads = people.iter().filter(|person| person.skin % SKINS.len() == index);
            scene.fill(
                joined(heads.map(|person| Circle::new(person.head, 1.0))),
                skin.toward(HALL, gloom),
            );
        }
    }

    /// Its strip of lamps lights up from the middle as the rally grows.
    fn balcony(&self, scene: &mut Scene, front: Rect, excitement: f64) {
        scene.fill(front, Paint::down(front, Colour::hex(0x33264a), Colour::hex(0x1d152c)));
        let pitch = 1.5 * front.height();
        let lamps = |reach: f64| {
            let count = (reach * front.width() / 2.0 / pitch) as i32;
            joined((-count..count).map(|lamp| {
                let centre = front.center() + Vec2::new((f64::from(lamp) + 0.5) * pitch, 0.0);
                Rect::from_center_size(centre, (pitch / 2.0, front.height() / 3.0))
            }))
        };
        scene.fill(lamps(1.0), theme::ACCENT.at(0.14));
        scene.fill(lamps(excitement), theme::ACCENT);
    }
}
