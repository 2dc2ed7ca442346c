//! Shares files among threads. A thread that panics or hangs costs only the program that it had.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::{Category, Entry};

/// A program is given up after this much wall time, and as much again as its machine time.
const PATIENCE: Duration = Duration::from_secs(60);
const WATCH_INTERVAL: Duration = Duration::from_secs(1);

/// That of a main thread, so that what runs alone runs here.
const STACK_BYTES: usize = 8 << 20;

enum Event {
    /// With the entry to make if nothing more is heard.
    Began(Box<Entry>),
    Found(Box<Entry>),
    Finished,
}

/// Where the work on one file reports.
pub struct Log {
    file: usize,
    events: mpsc::Sender<(usize, Event)>,
}

impl Log {
    pub fn add(&self, entry: Entry) {
        self.send(Event::Found(Box::new(entry)));
    }

    /// Does the work, or adds `lost` if it panics or hangs.
    pub fn guard(&self, lost: Entry, work: impl FnOnce()) {
        self.send(Event::Began(Box::new(lost.clone())));
        if let Err(cause) = panic::catch_unwind(AssertUnwindSafe(work)) {
            let text = cause.downcast_ref::<String>().map(String::as_str);
            let text = text.or(cause.downcast_ref::<&str>().copied()).unwrap_or_default();
            self.add(lost.because("panic", format!("typein failed: {text}")));
        }
    }

    fn send(&self, event: Event) {
        // Nobody listens to a thread that was given up.
        let _ = self.events.send((self.file, event));
    }
}

pub fn patience(seconds: f64) -> Duration {
    PATIENCE.saturating_add(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// The entries of all files, in the order of the files.
pub fn run(
    paths: Vec<PathBuf>,
    jobs: usize,
    patience: Duration,
    advance: &dyn Fn(),
    work: impl Fn(usize, &Path, &Log) + Send + Sync + 'static,
) -> Vec<Entry> {
    let total = paths.len();
    let (sender, events) = mpsc::channel();
    let shared = Arc::new((paths, AtomicUsize::new(0), work));
    let hire = || {
        let (shared, events) = (Arc::clone(&shared), sender.clone());
        let worker = move || {
            let (paths, next, work) = &*shared;
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for (file, path) in indices.map_while(|file| Some((file, paths.get(file)?))) {
                let log = Log { file, events: events.clone() };
                let lost = Entry::new(&path.display().to_string(), Category::Crashed);
                log.guard(lost, || work(file, path, &log));
                log.send(Event::Finished);
            }
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(worker).is_ok()
    };
    let hired = (0..jobs.min(total)).filter(|_| hire()).count();

    let mut left = total;
    let mut found: Vec<Vec<Entry>> = vec![Vec::new(); total];
    let mut is_done = vec![false; total];
    let mut under_way: HashMap<usize, (Instant, Entry)> = HashMap::new();
    while hired > 0 && left > 0 {
        let mut finished = Vec::new();
        match events.recv_timeout(WATCH_INTERVAL.min(patience)) {
            Ok((file, _)) if is_done[file] => {}
            Ok((file, Event::Began(lost))) => drop(under_way.insert(file, (Instant::now(), *lost))),
            Ok((file, Event::Found(entry))) => found[file].push(*entry),
            Ok((file, Event::Finished)) => finished.push(file),
            Err(_) => {}
        }
        for (&file, (since, lost)) in &under_way {
            if since.elapsed() > patience && !finished.contains(&file) {
                found[file]
                    .push(lost.clone().because("hang", "typein did not come back".to_owned()));
                finished.push(file);
                hire();
            }
        }
        for file in finished {
            under_way.remove(&file);
            is_done[file] = true;
            left -= 1;
            advance();
        }
    }
    found.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_or_a_hang_costs_only_its_own_file() {
        let paths = ["panics", "hangs", "runs"].map(PathBuf::from).to_vec();
        let entries = run(paths, 1, Duration::from_secs(2), &|| {}, |index, _, log| match index {
            0 => panic::resume_unwind(Box::new("on purpose")),
            1 => loop {
                thread::park();
            },
            _ => log.add(Entry::new("runs", Category::Ran)),
        });
        let rows: Vec<_> = entries.iter().map(Entry::to_string).collect();
        assert!(rows[0].ends_with("panics: typein failed: on purpose"), "{rows:?}");
        assert!(rows[1].ends_with("hangs: typein did not come back"), "{rows:?}");
        assert_eq!((entries.len(), entries[2].outcome), (3, Category::Ran));
    }
}
