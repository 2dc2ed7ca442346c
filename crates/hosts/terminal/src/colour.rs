//! Fits colours to what a terminal has.

use std::fmt::Write;

use typein_core::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    None,
    Sixteen,
    /// xterm's 256.
    Indexed,
    True,
}

/// A colour as a terminal is told it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paint {
    #[default]
    Unset,
    Basic(u8),
    Indexed(u8),
    True(Colour),
}

#[derive(Clone, Copy)]
pub enum Plane {
    Ink = 30,
    Paper = 40,
}

const BLACK: u8 = 0;
const RED: u8 = 1;
const GREEN: u8 = 2;
const YELLOW: u8 = 3;
const BLUE: u8 = 4;
const MAGENTA: u8 = 5;
const CYAN: u8 = 6;
const GREY: u8 = 7;
const BRIGHT: u8 = 8;
const DARK_GREY: u8 = BLACK + BRIGHT;
const WHITE: u8 = GREY + BRIGHT;

/// How light each of the sixteen is in a typical terminal, from 0 to 255.
const BASIC_LIGHTNESS: [i32; 16] =
    [0, 70, 120, 165, 50, 85, 145, 215, 115, 110, 185, 235, 110, 130, 205, 255];
/// The least difference in lightness at which text is easily read.
const LEGIBLE: i32 = 65;

const CLOSE: i32 = 0x38;

const CUBE_START: u8 = 16;
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const GREYS_START: u8 = 232;
const GREYS: u8 = 24;

impl Depth {
    /// The nearest (ink, paper). Colours that differ stay different, so that no text vanishes.
    pub fn fit(self, ink: Colour, paper: Colour) -> (Paint, Paint) {
        match self {
            Self::None => (Paint::Unset, Paint::Unset),
            Self::True => (Paint::True(ink), Paint::True(paper)),
            Self::Indexed => {
                let (mut near_ink, near_paper) = (indexed(ink), indexed(paper));
                if near_ink == near_paper && ink != paper {
                    let away =
                        if is_light(paper.lightness()) { Colour::BLACK } else { Colour::WHITE };
                    near_ink = indexed(ink.mixed(away, 25));
                }
                (Paint::Indexed(near_ink), Paint::Indexed(near_paper))
            }
            Self::Sixteen => (Paint::Basic(basic_ink(ink, paper)), Paint::Basic(basic(paper))),
        }
    }
}

/// Whether two areas differ so little that nothing is lost if they look alike.
pub fn are_close(one: Colour, other: Colour) -> bool {
    channels(one).into_iter().zip(channels(other)).all(|(a, b)| (a - b).abs() < CLOSE)
}

impl Paint {
    /// Appends its parameters to a Select Graphic Rendition sequence.
    pub fn select(self, plane: Plane, out: &mut String) {
        let base = plane as u8;
        // Writing to a string cannot fail.
        let _ = match self {
            Self::Unset => write!(out, "{};", base + 9),
            Self::Basic(number @ ..BRIGHT) => write!(out, "{};", base + number),
            Self::Basic(number) => write!(out, "{};", base + 60 + number - BRIGHT),
            Self::Indexed(index) => write!(out, "{};5;{index};", base + 8),
            Self::True(Colour(red, green, blue)) => {
                write!(out, "{};2;{red};{green};{blue};", base + 8)
            }
        };
    }
}

fn channels(Colour(red, green, blue): Colour) -> [i32; 3] {
    [red, green, blue].map(i32::from)
}

fn is_light(lightness: i32) -> bool {
    lightness >= 128
}

fn indexed(colour: Colour) -> u8 {
    let nearest_level = |channel: u8| {
        (0..6).min_by_key(|&level| CUBE_LEVELS[usize::from(level)].abs_diff(channel)).unwrap_or(0u8)
    };
    let levels = [colour.0, colour.1, colour.2].map(nearest_level);
    let grey =
        ((channels(colour).iter().sum::<i32>() / 3 - 3) / 10).min(i32::from(GREYS) - 1) as u8;
    let distance = |other: [u8; 3]| -> i32 {
        channels(colour).into_iter().zip(other).map(|(a, b)| (a - i32::from(b)).pow(2)).sum()
    };
    if distance([8 + 10 * grey; 3]) < distance(levels.map(|level| CUBE_LEVELS[usize::from(level)]))
    {
        GREYS_START + grey
    } else {
        CUBE_START + 36 * levels[0] + 6 * levels[1] + levels[2]
    }
}

/// Goes by hue, since the nearest of sixteen by distance is too often a grey.
fn basic(colour: Colour) -> u8 {
    let [red, green, blue] = channels(colour);
    let (high, low) = (red.max(green).max(blue), red.min(green).min(blue));
    let range = high - low;
    if high < 0x50 {
        return BLACK;
    }
    if range * 3 < high {
        return match colour.lightness() {
            ..0x90 => DARK_GREY,
            0x90..0xe4 => GREY,
            _ => WHITE,
        };
    }
    let degrees = match high {
        _ if high == red => 60 * (green - blue) / range,
        _ if high == green => 120 + 60 * (blue - red) / range,
        _ => 240 + 60 * (red - green) / range,
    };
    let bright = if high > 0xda { BRIGHT } else { 0 };
    match degrees.rem_euclid(360) {
        // The dull yellow of most terminals is the nearest thing to orange and to brown.
        18..42 => YELLOW,
        42..75 => YELLOW + bright,
        75..160 => GREEN + bright,
        160..200 => CYAN + bright,
        200..265 => BLUE + bright,
        265..335 => MAGENTA + bright,
        _ => RED + bright,
    }
}

fn basic_ink(ink: Colour, paper: Colour) -> u8 {
    let (near, ground) = (basic(ink), basic(paper));
    let ground_lightness = BASIC_LIGHTNESS[usize::from(ground)];
    let contrast = |number: u8| (BASIC_LIGHTNESS[usize::from(number)] - ground_lightness).abs();
    let was_legible = (ink.lightness() - paper.lightness()).abs() >= LEGIBLE;
    let needed = if was_legible { LEGIBLE } else { i32::from(ink != paper) };
    let last_resort = if is_light(ground_lightness) { BLACK } else { GREY };
    [near, near ^ BRIGHT].into_iter().find(|&n| contrast(n) >= needed).unwrap_or(last_resort)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use typein_core::theme;

    use super::*;

    #[test]
    fn the_seats_stay_warm_and_cold_in_sixteen_colours() {
        assert_eq!(theme::SEATS.map(basic), [YELLOW, BLUE + BRIGHT]);
        assert_eq!([theme::NIGHT, theme::TEXT].map(basic), [BLACK, WHITE]);
    }

    #[test]
    fn colours_of_the_256_map_to_themselves() {
        let colours = [0x000000, 0xff8700, 0xffffff, 0x080808, 0xeeeeee].map(Colour::hex);
        assert_eq!(colours.map(indexed), [16, 208, 231, 232, 255]);
    }

    proptest! {
        #[test]
        fn sixteen_colours_keep_ink_apart_from_paper(ink in 0..1u32 << 24, paper in 0..1u32 << 24) {
            let (near_ink, near_paper) = Depth::Sixteen.fit(Colour::hex(ink), Colour::hex(paper));
            prop_assert_eq!(near_ink == near_paper, ink == paper);
        }
    }
}
