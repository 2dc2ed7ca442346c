//! What each rival wears, on a head whose radius is 50.

use typein_core::scene::Scene;
use typein_core::{Colour, theme};

use super::outline;
use crate::Rival;

/// Up the ladder: the outline and the colour of each hat, and then of its trim.
const HATS: [[(&str, u32); 2]; 8] = [
    // A nightcap.
    [
        ("M-44-34 Q-30-74 16-72 Q52-70 62-34 Q46-54 36-52 L44-34Z", 0x9d8cff),
        (
            "M-47-27 Q0-39 47-27 L45-39 Q0-51-45-39Z M54-28 A8 8 0 1 0 70-28 A8 8 0 1 0 54-28Z",
            0xffffff,
        ),
    ],
    // A funnel.
    [("M-36-38 L-7-62 V-74 H7 V-62 L36-38Z", 0xc9743a), ("M-40-33 V-41 H40 V-33Z", 0xf0b27a)],
    // A bow, on the left.
    [
        ("M-26-46 L-58-58 L-52-22Z M-26-46 L-4-73 L6-38Z", 0x5fe08a),
        ("M-34-46 A8 8 0 1 0-18-46 A8 8 0 1 0-34-46Z", 0xe8ffe0),
    ],
    // A propeller.
    [
        ("M-32-36 Q-28-57-3-58 V-67 H3 V-58 Q28-57 32-36Z", 0xff6b6b),
        ("M0-68 Q-22-80-44-68 Q-22-59 0-68 Q22-80 44-68 Q22-59 0-68Z", 0xffe066),
    ],
    // Wings and a bolt.
    [
        ("M-40-22 Q-68-30-68-62 Q-52-46-32-42Z M40-22 Q68-30 68-62 Q52-46 32-42Z", 0xffffff),
        ("M-8-30 L-1-48 L-15-48 L12-76 L5-58 L19-58Z", 0xffd21f),
    ],
    // Earmuffs.
    [
        ("M-57-10 Q-58-66 0-66 Q58-66 57-10 H49 Q50-57 0-57 Q-50-57-49-10Z", 0x7fe3ff),
        (
            "M-67 2 A13 20 0 1 0-41 2 A13 20 0 1 0-67 2Z M41 2 A13 20 0 1 0 67 2 A13 20 0 1 0 41 2Z",
            0xf2fdff,
        ),
    ],
    // A top hat.
    [
        ("M-48-34 V-42 H-27 L-30-75 H30 L27-42 H48 V-34Z", 0x77709a),
        ("M-27-43 L-28-53 H28 L27-43Z", 0xffd21f),
    ],
    // Horns and a star.
    [
        ("M-44-26 Q-70-44-52-75 Q-48-50-26-43Z M44-26 Q70-44 52-75 Q48-50 26-43Z", 0xff5470),
        ("M0-72 L5-56 L20-50 L5-44 L0-28 L-5-44 L-20-50 L-5-56Z", 0xfff3a6),
    ],
];

pub(super) fn draw(scene: &mut Scene, rival: Rival) {
    for (svg, colour) in HATS[rival.rung - 1] {
        let shape = outline(svg);
        scene.stroke(&shape, 3.0, theme::NIGHT);
        scene.fill(&shape, Colour::hex(colour));
    }
}
