//! What a frame of each game costs at 1920x1080, on one thread: `cargo bench --bench scenes`.

use std::process::ExitCode;
use std::time::Instant;

use typein_core::scene::Viewport;
use typein_core::{Speaker, View};
use typein_games::GAMES;
use typein_raster::Painter;

const SIZE: (u16, u16) = (1920, 1080);
/// Long enough for two computer players to reach a game's big moments.
const FRAMES: usize = 90 * 60;
/// The busiest moment is the costliest run of this many frames.
const MOMENT: usize = 30;
const TARGET_MILLISECONDS: f64 = 8.0;

fn main() -> ExitCode {
    let view = View::of_viewport(Viewport::of_display(SIZE.0, SIZE.1, 1.0));
    let mut pixels = vec![0; usize::from(SIZE.0) * usize::from(SIZE.1)];
    let mut all_met = true;
    println!("{:12}{:>10}{:>18}", "ms a frame", "mean", "busiest moment");
    for game in GAMES {
        let (mut rig, mut painter) = (game.rig(&game.demonstration(3)), Painter::default());
        let mut frame = |_| {
            let start = Instant::now();
            rig.tick(&mut Speaker::off());
            let scene = rig.cartridge.scene(&view).expect("a demonstration has a scene");
            painter.paint(&scene, &mut pixels);
            start.elapsed().as_secs_f64() * 1e3
        };
        let costs: Vec<_> = (0..FRAMES).map(&mut frame).collect();
        let mean = |costs: &[f64]| costs.iter().sum::<f64>() / costs.len() as f64;
        let busiest = costs.windows(MOMENT).map(mean).fold(0.0, f64::max);
        println!("{game:12}{:10.1}{busiest:18.1} (target {TARGET_MILLISECONDS})", mean(&costs));
        all_met &= busiest <= TARGET_MILLISECONDS;
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
