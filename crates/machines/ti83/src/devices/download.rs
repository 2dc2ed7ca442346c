//! Takes in the programs and variables in the calculator's folder, so that its home screen has
//! something to start.

use typein_core::{FileReply, FileRequest};
use typein_listing::SourceFile;

use super::backup::FILE_PREFIX;
use crate::basic::engine::Engine;
use crate::platform;

const MAX_FILES: usize = 200;
/// Several times the longest listing that a calculator has room for.
const MAX_FILE_BYTES: u64 = 500_000;

#[derive(Clone, Debug, Default, Hash)]
pub struct Download {
    /// The files still to be read, last first; `None` until the folder has been listed.
    unread: Option<Vec<String>>,
}

impl Download {
    /// `None` once all has been read.
    pub fn request(&self) -> Option<FileRequest> {
        match &self.unread {
            None => Some(FileRequest::List),
            Some(names) => names.last().map(|name| FileRequest::Read { name: name.clone() }),
        }
    }

    /// Gives what the user should be told, if anything.
    pub fn reply(&mut self, reply: FileReply, engine: &mut Engine) -> Option<String> {
        let name = self.unread.get_or_insert_default().pop();
        match (name, reply) {
            (None, FileReply::Names(files)) => {
                let is_wanted = |(name, size): &(String, u64)| {
                    *size <= MAX_FILE_BYTES
                        && !name.starts_with(FILE_PREFIX)
                        && platform::may_hold_programs(name)
                };
                let names = files.into_iter().filter(is_wanted).map(|(name, _)| name);
                self.unread = Some(names.take(MAX_FILES).collect());
                None
            }
            (Some(name), FileReply::Bytes(bytes)) => {
                match platform::contents(&SourceFile::new(name, bytes)) {
                    Ok(contents) => {
                        contents.into_iter().for_each(|content| engine.receive(content, false));
                        None
                    }
                    Err(error) => Some(error.to_string()),
                }
            }
            (Some(name), FileReply::Failed(error)) => {
                Some(format!("{name} could not be read: {error}"))
            }
            _ => None,
        }
    }
}
