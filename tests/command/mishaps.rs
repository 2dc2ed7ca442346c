//! What is stored survives a kill, a full disk, a read-only folder and a second copy of typein,
//! and a closed pipe is no error.

use std::fs::{self, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::process::Signal;
use tempfile::TempDir;

use crate::Run;

const TYPEIN: &str = env!("CARGO_BIN_EXE_typein");
const NOBODY: u32 = 65534;
/// No file may grow, and the first write kills the process.
const KILLED_WHILE_WRITING: &str = "ulimit -c 0; ulimit -f 0";
/// No file may grow, and each write fails.
const DISK_FULL: &str = "trap '' XFSZ; ulimit -f 0";

/// A call that stores `file`, whose content depends on the `#` in `arguments` and `listing`.
struct Store {
    arguments: &'static str,
    listing: &'static str,
    file: &'static str,
}

const STORES: [Store; 5] = [
    Store {
        arguments: r#"play battleship --seed # --keys 'type "rsa1"; wait 3; press delete; type "sr"'"#,
        listing: "",
        file: "saves/battleship.save",
    },
    Store {
        arguments: "play pong --seed # --seconds 1 --record a.replay",
        listing: "",
        file: "a.replay",
    },
    Store { arguments: "play pong --seconds # --record a.wav", listing: "", file: "a.wav" },
    Store {
        arguments: "run A.bas --machine c64 --disk .",
        listing: "10 SAVE \"@0:P\",8:REM #",
        file: "p.prg",
    },
    Store {
        arguments: "run A.bas --machine spectrum --disk . --keys 'wait 1; press space'",
        listing: "10 SAVE \"p\": REM #",
        file: "p.tap",
    },
];

struct Home {
    folder: TempDir,
    store: &'static Store,
}

impl Home {
    /// With the file stored once.
    fn new(store: &'static Store) -> Self {
        let home = Self { folder: TempDir::new().unwrap(), store };
        let run = Run::from(home.command(TYPEIN.as_ref(), "", 1).output().unwrap());
        assert!(home.path().is_file(), "{}: {}{}", store.file, run.out, run.err);
        home
    }

    fn command(&self, typein: &Path, limits: &str, number: u8) -> Command {
        let with_number = |text: &str| text.replace('#', &number.to_string());
        fs::write(self.folder.path().join("A.bas"), with_number(self.store.listing)).unwrap();
        let script =
            format!("{limits}\nexec \"$0\" {} --headless", with_number(self.store.arguments));
        let mut command = Command::new("sh");
        command.args(["-c", &script]).arg(typein).current_dir(&self.folder);
        command.env("TYPEIN_HOME", self.folder.path());
        command
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join(self.store.file)
    }

    fn stored(&self) -> Vec<u8> {
        fs::read(self.path()).unwrap()
    }

    #[track_caller]
    fn assert_can_still_store(&self) {
        let before = self.stored();
        assert!(self.command(TYPEIN.as_ref(), "", 2).output().unwrap().status.success());
        assert_ne!(self.stored(), before, "{}", self.store.file);
    }
}

#[test]
fn a_kill_during_the_write_leaves_the_older_file() {
    for home in STORES.iter().map(Home::new) {
        let before = home.stored();
        let status =
            home.command(TYPEIN.as_ref(), KILLED_WHILE_WRITING, 2).output().unwrap().status;
        assert_eq!(status.signal(), Some(Signal::XFSZ.as_raw()), "{}", home.store.file);
        assert_eq!(home.stored(), before, "{}", home.store.file);
        home.assert_can_still_store();
    }
}

#[test]
fn a_full_disk_is_named_and_leaves_the_older_file() {
    for home in STORES.iter().map(Home::new) {
        let before = home.stored();
        let Run { out, err, .. } =
            home.command(TYPEIN.as_ref(), DISK_FULL, 2).output().unwrap().into();
        assert!(format!("{out}{err}").contains("too large"), "{}: {out}{err}", home.store.file);
        assert_eq!(home.stored(), before, "{}", home.store.file);
        home.assert_can_still_store();
    }
}

#[test]
fn a_read_only_folder_or_file_is_named_and_left_alone() {
    // Root may write anywhere, so it runs a copy as another user, who may not reach the original.
    let (is_root, public) = (rustix::process::geteuid().is_root(), TempDir::new().unwrap());
    let typein = if is_root { public.path().join("typein") } else { TYPEIN.into() };
    let set_mode =
        |path: &Path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    if is_root {
        // Not `fs::copy`: another test's child could inherit the open file, and keep it busy.
        assert!(Command::new("cp").arg(TYPEIN).arg(&typein).status().unwrap().success());
        set_mode(public.path(), 0o755);
        set_mode(&typein, 0o755);
    }
    for home in STORES.iter().map(Home::new) {
        let (before, file) = (home.stored(), home.path());
        let mut command = home.command(&typein, "", 2);
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        set_mode(&home.folder.path().join("A.bas"), 0o644);
        for (folder_mode, file_mode) in [(0o555, 0o666), (0o777, 0o444)] {
            let folders = file.ancestors().skip(1).take_while(|up| up.starts_with(&home.folder));
            folders.for_each(|folder| set_mode(folder, folder_mode));
            set_mode(&file, file_mode);
            let Run { out, err, .. } = command.output().unwrap().into();
            let cause = if file_mode == 0o444 { "read-only" } else { "denied" };
            assert!(format!("{out}{err}").contains(cause), "{}: {out}{err}", home.store.file);
            assert_eq!(home.stored(), before, "{}", home.store.file);
        }
    }
}

#[test]
fn two_copies_that_write_one_file_never_mix_it() {
    let folder = TempDir::new().unwrap();
    let mut copies = ["A", "B"].map(|letter| {
        let listing = format!(
            "10 FOR I=1 TO 20:OPEN 1,8,2,\"@0:DATA,S,W\"\n\
             20 FOR J=1 TO 999:PRINT#1,\"{letter}\";:NEXT:CLOSE 1:NEXT"
        );
        fs::write(folder.path().join(letter), listing).unwrap();
        let mut command = Command::new(TYPEIN);
        command.args(["run", letter, "--headless", "--machine", "c64", "--disk", "."]);
        command.env("TYPEIN_HOME", folder.path().join("home")).stderr(Stdio::null());
        command.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap()
    });
    let is_whole = |bytes: Vec<u8>| bytes == [b'A'; 999] || bytes == [b'B'; 999];
    let read = || fs::read(folder.path().join("data.seq"));
    while copies.iter_mut().any(|copy| copy.try_wait().unwrap().is_none()) {
        // A new file is stored as it grows.
        assert!(read().map_or(true, |bytes| bytes.iter().all(|&byte| byte == bytes[0])));
        std::thread::yield_now();
    }
    assert!(copies.iter_mut().all(|copy| copy.wait().unwrap().success()));
    assert!(read().is_ok_and(is_whole));
}

#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.bas"), "10 PRINT \"{clr}\":GOTO 10\n").unwrap();
    for line in [
        "--help",
        "manual",
        "completions bash",
        "list a.bas",
        "check a.bas --json",
        "renumber a.bas",
        "share a.bas --base https://example.org/",
        "run a.bas --headless --json --seconds 1",
        "play pong --headless --seconds 1",
        "scan . --json",
        "bot battleship",
    ] {
        let (_, closed) = io::pipe().unwrap();
        let mut command = Command::new(TYPEIN);
        command.args(line.split(' ')).current_dir(&folder).stdout(closed);
        let run = Run::from(command.output().unwrap());
        assert!(run.code == 0 && !run.err.contains("pipe"), "{line}: {} {}", run.code, run.err);
    }
}

#[test]
fn an_endless_trace_ends_when_its_reader_does() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.bas"), "10 GOTO 10\n").unwrap();
    let mut command = Command::new(TYPEIN);
    command.args("run a.bas --headless --machine c64 --trace --seconds 1e12".split(' '));
    command.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stderr.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_interrupted_headless_run_leaves_its_recordings_so_far_and_no_litter() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("a.bas"), "10 PRINT I:I=I+1:GOTO 10").unwrap();
        let arguments = "run a.bas --machine c64 --headless --seconds 40000 --trace --record a.gif --record a.wav";
        let mut command = Command::new(TYPEIN);
        command.args(arguments.split(' ')).current_dir(&folder).env("TYPEIN_HOME", folder.path());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        // The trace shows that some seconds have been played.
        let mut trace = child.stderr.take().unwrap();
        trace.read_exact(&mut [0; 4096]).unwrap();
        rustix::process::kill_process(rustix::process::Pid::from_child(&child), signal).unwrap();
        io::copy(&mut trace, &mut io::sink()).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));

        let wav = hound::WavReader::open(folder.path().join("a.wav")).unwrap();
        let seconds = f64::from(wav.duration()) / f64::from(wav.spec().sample_rate);
        let gif = gif::Decoder::new(fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
        let hundredths: f64 = gif.into_iter().map(|frame| f64::from(frame.unwrap().delay)).sum();
        assert!(
            seconds > 1.0 && (hundredths / 100.0 - seconds).abs() < 0.1,
            "{seconds} {hundredths}"
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
