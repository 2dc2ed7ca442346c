//! Two machines write, scratch and rename at random in one place, taking turns between any two
//! file requests, and are killed at random. Every change that a machine acknowledged must be there,
//! and no other file may have changed.
//!
//! The place is read back here, without the machines' own readers.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use typein_catalogue::platform;
use typein_core::{Cartridge, Input, Key, Random, Speaker, Status, Stop};
use typein_listing::{BootOptions, SourceFile};
use typein_runtime::store::{Bin, Consent, Folder, Ledger, Store};

const SEEDS: u64 = 12;
const STEPS: usize = 12;
/// Where a program counts its finished steps. Their results follow.
const PROGRESS: u16 = 50_000;
const USERS: &str = "KEEP";
const USERS_TEXT: &str = "MINE;";
/// Both machines append to it.
const LOG: &str = "LOG";

type Files = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Folder,
    Disk,
    Tape,
}

#[derive(Debug)]
enum Step {
    Write { name: String, text: String },
    Append { text: String },
    Scratch { name: String },
    Rename { name: String, to: String },
}

impl Step {
    fn random(place: Place, owner: usize, number: usize, random: &mut Random) -> Self {
        // Names on a tape that differ in case are different blocks of one file.
        let names = match place {
            Place::Tape => [["game", "gamE", "gaMe"], ["GAME", "GAMe", "GAmE"]][owner],
            _ => [["A1", "A2", "A3"], ["B1", "B2", "B3"]][owner],
        };
        let [mut name, to] = [(); 2].map(|()| names[random.below(names.len())].to_owned());
        if place == Place::Folder && random.below(6) == 0 {
            name = USERS.to_owned();
        }
        let text = format!("{}{number};", ["A", "B"][owner]);
        match if place == Place::Tape { 0 } else { random.below(6) } {
            0 | 1 => Self::Write { name, text },
            2 | 3 => Self::Append { text },
            4 => Self::Scratch { name },
            _ => Self::Rename { name, to },
        }
    }

    fn line(&self, place: Place, number: usize) -> String {
        let write = |name: &str, text| format!("OPEN 2,8,2,\"{name}\":PRINT#2,\"{text}\";:CLOSE 2");
        let action = match self {
            Self::Write { name, text } if place == Place::Tape => {
                let pokes = (40_000..).zip(text.bytes()).map(|(at, it)| format!("POKE {at},{it}:"));
                format!("{}SAVE \"{name}\" CODE 40000,{}", pokes.collect::<String>(), text.len())
            }
            Self::Write { name, text } => write(&format!("@0:{name},S,W"), text),
            Self::Append { text } => write(&format!("{LOG},S,A"), text),
            Self::Scratch { name } => format!("PRINT#15,\"S0:{name}\""),
            Self::Rename { name, to } => format!("PRINT#15,\"R0:{to}={name}\""),
        };
        let result = match place {
            Place::Tape => "REM".to_owned(),
            _ => format!("INPUT#15,E,E$,T,S:POKE {},E+T", usize::from(PROGRESS) + number),
        };
        format!("{number}0 {action}\n{number}1 {result}\n{number}2 POKE {PROGRESS},{number}\n")
    }

    /// Gives the drive's error number, plus the number of files scratched.
    fn apply(&self, files: &mut Files) -> u8 {
        match self {
            Self::Write { name, .. } if name == USERS => return 26,
            Self::Write { name, text } => _ = files.insert(name.clone(), text.clone()),
            Self::Append { text } => files.entry(LOG.to_owned()).or_default().push_str(text),
            Self::Scratch { name } => return 1 + u8::from(files.remove(name).is_some()),
            Self::Rename { name, .. } if name != USERS && !files.contains_key(name) => return 62,
            Self::Rename { to, .. } if files.contains_key(to) => return 63,
            Self::Rename { name, .. } if name == USERS => return 26,
            Self::Rename { name, to } => {
                _ = files.remove(name).map(|it| files.insert(to.clone(), it))
            }
        }
        0
    }
}

struct Typein {
    machine: Box<dyn Cartridge>,
    store: Store,
    steps: Vec<Step>,
    /// What it is waiting for, and has not yet been given.
    reply: Option<Input>,
    turns_left: usize,
}

impl Typein {
    fn start(place: Place, owner: usize, root: &Path, random: &mut Random) -> Self {
        let steps: Vec<_> = (1..=STEPS).map(|it| Step::random(place, owner, it, random)).collect();
        let opening = if place == Place::Tape { "" } else { ":OPEN 15,8,15" };
        let lines: String = (1..).zip(&steps).map(|(at, step)| step.line(place, at)).collect();
        let listing = format!("1 POKE {PROGRESS},0{opening}\n{lines}");
        let work = Folder::new(root.join("work"));
        let mut store = Store::new(work.clone())
            .guarded(Ledger::new(Folder::new(root.join("made"))), Consent::Refused)
            .with_bin(Bin::in_folder(root.join("bin")));
        let mut files = vec![SourceFile::new("steps.bas", listing)];
        if let Some(image) = place.image() {
            files.push(SourceFile::new(image, fs::read(root.join("work").join(image)).unwrap()));
            store = store.changing_image(image, work, image);
        }
        let mut machine =
            place.machine().boot(&files, &BootOptions::default(), &mut Vec::new()).unwrap();
        machine.as_machine_mut().unwrap().poke(PROGRESS, 0);
        let turns_left = if random.coin() { random.below(4 * STEPS) } else { usize::MAX };
        Self { machine, store, steps, reply: None, turns_left }
    }

    /// Either has one request carried out, or takes the reply: a kill may come between the two.
    fn take_turn(&mut self) {
        self.turns_left -= 1;
        if let Some(reply) = self.reply.take() {
            return self.machine.input(reply);
        }
        loop {
            match self.machine.advance(1, &mut Speaker::off()).stop {
                Some(Stop::File(request)) => {
                    return self.reply = Some(Input::File(self.store.serve(&request).unwrap()));
                }
                Some(Stop::Ended) => {
                    assert_eq!((self.machine.status(), self.done()), (Status::Finished, STEPS));
                    return self.turns_left = 0;
                }
                _ if self.machine.status() == Status::Waiting && !self.machine.is_typing() => {
                    self.machine.input(Input::Type(Key::typing(' ')));
                }
                _ => assert!(self.machine.seconds() < 600.0),
            }
        }
    }

    fn done(&self) -> usize {
        self.machine.peek(PROGRESS).unwrap().into()
    }

    /// Its files after the acknowledged steps, and after the one that it was killed in.
    fn possible_files(&self, place: Place) -> [Files; 2] {
        let mut files = Files::new();
        for (at, step) in (PROGRESS + 1..).zip(&self.steps[..self.done()]) {
            let result = step.apply(&mut files);
            assert!(place == Place::Tape || self.machine.peek(at) == Some(result), "{step:?}");
        }
        let mut later = files.clone();
        self.steps.get(self.done()).map(|step| step.apply(&mut later));
        [files, later]
    }
}

impl Place {
    fn image(self) -> Option<&'static str> {
        [None, Some("game.d64"), Some("game.tap")][self as usize]
    }

    fn machine(self) -> &'static dyn typein_listing::Platform {
        platform(if self == Self::Tape { "spectrum" } else { "c64" }).unwrap()
    }

    fn prepare(self, root: &Path) {
        let work = root.join("work");
        let mut own = Store::new(Folder::new(&work))
            .guarded(Ledger::new(Folder::new(root.join("made"))), Consent::Refused);
        own.write("log.seq", b";").unwrap();
        fs::write(work.join("keep.seq"), USERS_TEXT).unwrap();
        let Some(image) = self.image() else { return };
        let files = match self {
            Self::Tape => vec![SourceFile::new("KEEP.bas", "10 REM")],
            _ => vec![SourceFile::new("keep.seq", USERS_TEXT), SourceFile::new("log.seq", ";")],
        };
        let bytes = self.machine().convert(&files, None, &image[5..], &mut Vec::new()).unwrap();
        fs::write(work.join(image), bytes).unwrap();
    }

    fn files(self, root: &Path) -> Files {
        let mut folder = folder(root);
        match self {
            Self::Folder => (folder.into_iter())
                .map(|(name, bytes)| (name.replace(".seq", "").to_uppercase(), text(&bytes)))
                .collect(),
            Self::Disk => disk_files(&folder.remove("game.d64").unwrap()),
            Self::Tape => tape_files(&folder.remove("game.tap").unwrap()),
        }
    }
}

fn folder(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(root.join("work")).unwrap().flatten();
    entries
        .map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap()))
        .collect()
}

fn text(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| char::from(byte)).collect()
}

/// Every file here fits in one block, and the directory in two.
fn disk_files(image: &[u8]) -> Files {
    let block = |link: &[u8]| {
        let sectors = |track| [21, 19, 18, 17][[17, 24, 30].partition_point(|&last| last < track)];
        &image[((1..link[0]).map(sectors).sum::<usize>() + usize::from(link[1])) * 256..][..256]
    };
    let directory =
        std::iter::successors(Some(block(&[18, 1])), |it| (it[0] != 0).then(|| block(it)));
    let entries = directory.flat_map(|block| block.chunks(32)).filter(|entry| entry[2] != 0);
    let file = |entry: &[u8]| {
        let data = block(&entry[3..]);
        (text(&entry[5..21]).replace('\u{a0}', ""), text(&data[2..=usize::from(data[1])]))
    };
    entries.map(file).collect()
}

fn tape_files(mut tape: &[u8]) -> Files {
    let mut blocks = Vec::new();
    while let Some((length, rest)) = tape.split_first_chunk() {
        let (block, rest) = rest.split_at(u16::from_le_bytes(*length).into());
        blocks.push(&block[1..block.len() - 1]);
        tape = rest;
    }
    blocks.chunks(2).map(|pair| (text(&pair[0][1..11]).trim().to_owned(), text(pair[1]))).collect()
}

fn check(place: Place, seed: u64) {
    let (root, mut random) = (tempfile::tempdir().unwrap(), Random::new(seed, place as u64));
    let root = root.path();
    place.prepare(root);
    let (before, folder_before) = (place.files(root), folder(root));
    let mut copies = [0, 1].map(|owner| Typein::start(place, owner, root, &mut random));
    while copies.iter().any(|copy| copy.turns_left > 0) {
        let copy = &mut copies[random.below(2)];
        if copy.turns_left > 0 {
            copy.take_turn();
        }
    }

    let mut found = place.files(root);
    assert_eq!(found.remove(USERS), Some(before[USERS].clone()), "seed {seed}");
    let log = found.remove(LOG).unwrap_or_default();
    for (owner, copy) in ["A", "B"].into_iter().zip(&copies) {
        let mut own: Files = found.extract_if(.., |_, text| text.starts_with(owner)).collect();
        let logged: String = log.split_inclusive(';').filter(|it| it.starts_with(owner)).collect();
        own.extend((!logged.is_empty()).then(|| (LOG.to_owned(), logged)));
        let possible = copy.possible_files(place);
        assert!(possible.contains(&own), "seed {seed}: {own:?} is not one of {possible:?}");
    }
    assert_eq!(found, Files::new(), "seed {seed}");
    if let Some(image) = place.image() {
        let without_image = |mut files: BTreeMap<_, _>| files.remove(image).map(|_| files);
        assert_eq!(without_image(folder(root)), without_image(folder_before), "seed {seed}");
    }
}

#[test]
fn nothing_is_lost_in_a_folder() {
    (0..SEEDS).for_each(|seed| check(Place::Folder, seed));
}

#[test]
fn nothing_is_lost_on_a_disk() {
    (0..SEEDS).for_each(|seed| check(Place::Disk, seed));
}

#[test]
fn nothing_is_lost_on_a_tape() {
    (0..SEEDS).for_each(|seed| check(Place::Tape, seed));
}
