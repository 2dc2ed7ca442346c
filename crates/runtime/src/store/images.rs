//! Changes to the tape and disk images that a machine was started with.

use std::collections::BTreeMap;
use std::sync::mpsc::Sender;

use typein_core::{Expected, FileError, FileReply, fingerprint};

use super::{Bin, Disk, Origin, Store};

const LONGEST_STEM: usize = 40;

#[derive(Default)]
pub(super) struct Images {
    /// By the names that they came with.
    homes: BTreeMap<String, Home>,
    copies: Option<Box<dyn Disk>>,
    watcher: Option<Sender<u64>>,
}

/// Where an image's changes go.
enum Home {
    Original { disk: Box<dyn Disk>, file: Written },
    Copy(Written),
    Memory(Vec<u8>),
}

struct Written {
    name: String,
    /// The fingerprint of what this run last wrote there.
    last: Option<u64>,
}

impl Written {
    fn change(
        &mut self,
        disk: &mut dyn Disk,
        bin: Option<&mut Bin>,
        bytes: &[u8],
        expects: Expected,
    ) -> Result<FileReply, FileError> {
        let _lock = disk.lock();
        let old = disk.read(&self.name)?;
        match expects.check(Some(&old)) {
            Err(FileError::Changed) => return Ok(FileReply::Bytes(old)),
            checked => checked?,
        }
        if disk.is_read_only(&self.name) {
            return Err(FileError::Protected);
        }
        if let Some(bin) = bin {
            let is_own = self.last == Some(fingerprint(&old));
            let origin = if is_own { Origin::ThisRun } else { Origin::User };
            // The user named this file to be changed, so a bin that fails does not prevent it.
            let _ = bin.keep(disk, &self.name, &old, origin);
        }
        disk.write(&self.name, bytes)?;
        self.last = Some(fingerprint(bytes));
        Ok(FileReply::Done)
    }
}

impl Store {
    /// Lets the machine change the image that it knows as `image`, which is `name` on `disk`.
    pub fn changing_image(mut self, image: &str, disk: impl Disk + 'static, name: &str) -> Self {
        let file = Written { name: name.to_owned(), last: None };
        self.images.homes.insert(image.to_owned(), Home::Original { disk: Box::new(disk), file });
        self
    }

    /// Where any other image goes when it is changed. Without this, it stays in memory.
    pub fn copying_images_to(mut self, disk: impl Disk + 'static) -> Self {
        self.images.copies = Some(Box::new(disk));
        self
    }

    /// Sends the fingerprint of each image that is changed in place, so that whoever watches its
    /// file can tell the machine's changes from the user's.
    pub fn reporting_images_to(mut self, watcher: Option<Sender<u64>>) -> Self {
        self.images.watcher = watcher;
        self
    }

    /// An image as the machine has left it, if it has changed it.
    pub fn changed_image(&self, image: &str) -> Option<Vec<u8>> {
        match self.images.homes.get(image)? {
            Home::Original { disk, file } => file.last.and_then(|_| disk.read(&file.name).ok()),
            Home::Copy(file) => self.images.copies.as_ref()?.read(&file.name).ok(),
            Home::Memory(bytes) => Some(bytes.clone()),
        }
    }

    /// The machine starts again from the originals, so its next change makes a new copy.
    pub fn leave_copies(&mut self) {
        self.images.homes.retain(|_, home| matches!(home, Home::Original { .. }));
    }

    pub(super) fn write_image(
        &mut self,
        image: &str,
        bytes: &[u8],
        expects: Expected,
    ) -> Result<FileReply, FileError> {
        let (Images { homes, copies, watcher }, bin) = (&mut self.images, self.bin.as_mut());
        let changed = match (homes.get_mut(image), copies) {
            (Some(Home::Original { disk, file }), _) => {
                file.change(&mut **disk, bin, bytes, expects)
            }
            (Some(Home::Copy(file)), Some(disk)) => file.change(&mut **disk, bin, bytes, expects),
            _ => return self.copy_image(image, bytes, ""),
        };
        match changed {
            Ok(FileReply::Done) if matches!(homes.get(image), Some(Home::Original { .. })) => {
                let _ = watcher.as_ref().map(|watcher| watcher.send(fingerprint(bytes)));
                self.notices.add(format!("The program's changes were written to {image}."));
                Ok(FileReply::Done)
            }
            Ok(reply) => Ok(reply),
            Err(FileError::Protected) => self.copy_image(image, bytes, ", since it is read-only"),
            Err(FileError::Exists) => self.copy_image(image, bytes, ", since it was replaced"),
            Err(cause) => self.copy_image(image, bytes, &format!(" ({cause})")),
        }
    }

    fn copy_image(&mut self, image: &str, bytes: &[u8], why: &str) -> Result<FileReply, FileError> {
        let home = if let Some(disk) = &mut self.images.copies {
            let file_name = image.rsplit(['/', '\\']).next().unwrap_or_default();
            let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
            let (stem, extension) = (plain(stem), plain(extension).to_ascii_lowercase());
            let name = disk.add(&|number| format!("{stem}-copy-{number}.{extension}"), bytes)?;
            let place = disk.describe(&name);
            self.notices
                .add(format!("{image} is unchanged{why}. The program's changes are in {place}"));
            Home::Copy(Written { name, last: Some(fingerprint(bytes)) })
        } else {
            self.notices.add(format!(
                "{image} is unchanged: --write or --disk keeps what the program wrote."
            ));
            Home::Memory(bytes.to_vec())
        };
        self.images.homes.insert(image.to_owned(), home);
        Ok(FileReply::Done)
    }
}

pub(super) fn plain(name: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    name.chars().take(LONGEST_STEM).map(plain).collect()
}
