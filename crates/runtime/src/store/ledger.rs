//! Which files in the user's folders typein made.
//!
//! A file is listed by a fingerprint of its place and one of its contents, so one that the user has
//! since moved or changed is theirs. The list is spread over 256 pages, so that a change costs the
//! same however many files there are. Losing a page costs only a question.

use typein_core::fingerprint;

use super::Disk;

/// The oldest lines drop off a full page.
const LINES_PER_PAGE: usize = 512;

pub struct Ledger(Box<dyn Disk>);

impl Ledger {
    pub fn new(pages: impl Disk + 'static) -> Self {
        Self(Box::new(pages))
    }

    pub(super) fn lists(&self, disk: &dyn Disk, name: &str, contents: u64) -> bool {
        let (place, _lock) = (place(disk, name), self.0.lock());
        self.page(&place).lines().any(|other| other == line(&place, contents))
    }

    /// With no contents, the file is struck off.
    pub(super) fn note(&mut self, disk: &dyn Disk, name: &str, contents: Option<u64>) {
        let (place, _lock) = (place(disk, name), self.0.lock());
        let (page, new) = (self.page(&place), contents.map(|contents| line(&place, contents)));
        let others = page.lines().filter(|line| !line.starts_with(&place));
        let lines: Vec<_> = new.as_deref().into_iter().chain(others).take(LINES_PER_PAGE).collect();
        // The file itself is written, and a failure here only makes it the user's.
        let _ = self.0.write_hastily(page_name(&place), lines.join("\n").as_bytes());
    }

    fn page(&self, place: &str) -> String {
        String::from_utf8_lossy(&self.0.read(page_name(place)).unwrap_or_default()).into_owned()
    }
}

fn place(disk: &dyn Disk, name: &str) -> String {
    let path = format!("{}/{name}", disk.address().unwrap_or_default());
    format!("{:016x}", fingerprint(path.as_bytes()))
}

fn page_name(place: &str) -> &str {
    &place[place.len() - 2..]
}

fn line(place: &str, contents: u64) -> String {
    format!("{place} {contents:016x}")
}
