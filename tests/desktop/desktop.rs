//! A private X server with the real command's window on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const WIDTH: usize = 1280;
pub const HEIGHT: usize = 800;
const PATIENCE: Duration = Duration::from_secs(60);

/// A child that is ended when it is dropped.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(
            command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}; see .ci/desktop")),
        )
    }

    /// How it ended, and what it wrote to standard error.
    pub fn finish(mut self) -> (ExitStatus, String) {
        let status = eventually("typein ends", || self.0.try_wait().unwrap());
        let mut complaints = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
        (status, complaints)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub fn eventually<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
        sleep(Duration::from_millis(20));
    }
}

pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    eventually(what, || holds().then_some(()));
}

pub struct Desktop {
    server: Process,
    display: String,
    folder: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]);
        xvfb.arg(format!("{WIDTH}x{HEIGHT}x24")).arg("-fbdir").arg(folder.path());
        let mut server = Process::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb starts").unwrap());
        Self { server, display, folder }
    }

    pub fn lose_display(&mut self) {
        self.server.0.kill().unwrap();
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.folder()).stdin(Stdio::null());
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("TYPEIN_HOME", self.folder()).env("HOME", self.folder());
        command.env("PULSE_SERVER", format!("unix:{}/sound", self.folder().display()));
        command
    }

    pub fn typein(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_typein"), arguments);
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        command
    }

    /// Starts typein, and gives its window the keys as a window manager would.
    pub fn open(&self, arguments: &str) -> Process {
        let typein = Process::start(&mut self.typein(arguments));
        until("a window opens", || !self.title().is_empty());
        self.act_on_window("windowfocus --sync");
        until("it is drawn", || self.row(HEIGHT - 1).iter().any(|pixel| *pixel != 0));
        typein
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = self.command("xdotool", arguments).output().expect("xdotool; see .ci/desktop");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub fn act_on_window(&self, action: &str) -> String {
        self.xdotool(&format!("search --onlyvisible --name ^typein {action}"))
    }

    pub fn title(&self) -> String {
        self.act_on_window("getwindowname")
    }

    /// One row of the screen, as `0x00RRGGBB`. Xvfb keeps its pixels at the end of a file.
    pub fn row(&self, y: usize) -> Vec<u32> {
        let path = self.folder().join("Xvfb_screen0");
        let start = fs::metadata(&path).unwrap().len() - (4 * WIDTH * (HEIGHT - y)) as u64;
        let mut bytes = [0; 4 * WIDTH];
        File::open(path).unwrap().read_exact_at(&mut bytes, start).unwrap();
        bytes.as_chunks().0.iter().map(|pixel| u32::from_le_bytes(*pixel) & 0xffffff).collect()
    }
}
