//! The window's targets, measured on the real command under Xvfb at 1280x800 with PulseAudio:
//! `cargo bench --bench window --features desktop-tests`.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/desktop/desktop.rs"]
mod desktop;
#[path = "../tests/desktop/listener.rs"]
mod listener;

use std::fs;
use std::io::Write;
use std::process::{ExitCode, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::desktop::{Desktop, Process};
use crate::listener::Listener;

/// Longer than a countdown, and than the sound device lingers.
const WARM_UP: Duration = Duration::from_secs(5);
const SAMPLE: Duration = Duration::from_secs(8);
/// In percent of a core: 8 ms in each of 60 frames.
const IN_MOTION: f64 = 48.0;
const TRIALS: usize = 21;
const PONG: &str = "play pong --players hard,hard --seed 1";

fn main() -> ExitCode {
    let desktop = Desktop::new();
    let mut listener = Listener::new(&desktop);
    let mut all_met = true;
    let mut report = |what: &str, figure: f64, unit: &str, target: f64| {
        println!("{what:44}{figure:7.1} {unit:3} (target {target})");
        all_met &= figure < target;
    };

    let (picture, sound) = delays(&desktop, &mut listener);
    report("from a key to the picture", picture, "ms", 16.7);
    report("from a key to its sound", sound, "ms", 60.0);
    for (what, arguments, keys, target) in [
        ("the menu, with its preview", "", "", IN_MOTION),
        ("Squash", "play squash --players hard,hard --seed 1", "key Return", IN_MOTION),
        ("Pong", PONG, "key Return", IN_MOTION),
        ("the scrolling maze", "play maze --mode scroll", "key Return", IN_MOTION),
        ("Pong, paused", PONG, "key Return p", 0.5),
        ("the menu, hidden", "", "search --name ^typein windowunmap", 0.5),
    ] {
        let typein = desktop.open(arguments);
        desktop.xdotool(keys);
        let (cpu, megabytes) = load(typein.0.id());
        report(&format!("{what}: CPU"), cpu, "%", target);
        report(&format!("{what}: memory"), megabytes, "MB", 100.0);
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The share of one core in percent, and the peak resident megabytes.
fn load(process: u32) -> (f64, f64) {
    let number = |text: &str| text.split_whitespace().next().unwrap().parse::<f64>().unwrap();
    let nanoseconds = || -> f64 {
        let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
        threads
            .map(|thread| number(&fs::read_to_string(thread.path().join("schedstat")).unwrap()))
            .sum()
    };
    sleep(WARM_UP);
    let before = nanoseconds();
    sleep(SAMPLE);
    let share = (nanoseconds() - before) / SAMPLE.as_nanos() as f64;
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    (100.0 * share, number(status.split_once("VmHWM:").unwrap().1) / 1024.0)
}

/// The median milliseconds from a key that changes the volume to its picture and to its beep.
fn delays(desktop: &Desktop, listener: &mut Listener) -> (f64, f64) {
    let _typein = desktop.open("play pong");
    desktop.xdotool("key Return p s");
    let mut script = desktop.command("xdotool", "-");
    let mut xdotool = Process::start(script.stdin(Stdio::piped()));
    let mut keys = xdotool.0.stdin.take().unwrap();
    let volume_row = || (96..288).step_by(6).flat_map(|y| desktop.row(y)).collect::<Vec<_>>();

    let (mut pictures, mut sounds) = (Vec::new(), Vec::new());
    listener.hear(WARM_UP.as_secs_f64());
    for key in ["Left", "Right"].into_iter().cycle().take(TRIALS) {
        listener.hear(0.5);
        let (before, start) = (volume_row(), Instant::now());
        let is_in_time = || start.elapsed() < SAMPLE;
        writeln!(keys, "key --delay 0 {key}").unwrap();
        while volume_row() == before && is_in_time() {
            sleep(Duration::from_micros(200));
        }
        pictures.push(start.elapsed());
        while listener.hear(0.001).iter().all(|sample| *sample == 0.0) && is_in_time() {}
        sounds.push(start.elapsed());
    }
    let median =
        |mut times: Vec<Duration>| times.select_nth_unstable(TRIALS / 2).1.as_secs_f64() * 1e3;
    (median(pictures), median(sounds))
}
