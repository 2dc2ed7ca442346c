//! What the link cable would do: bring in a folder's programs, and back the memory up.

mod backup;
mod download;
mod programs;

use typein_core::{FileReply, FileRequest, NoticeLog};

pub use self::backup::Backup;
pub use self::download::Download;
use crate::basic::engine::Engine;

#[derive(Clone, Debug, Hash)]
pub struct LinkPort {
    /// It comes first, and is there until its files have been read.
    download: Option<Download>,
    backup: Option<Backup>,
    notices: NoticeLog,
}

impl LinkPort {
    pub fn new(download: Option<Download>, backup: Option<Backup>) -> Self {
        Self { download, backup, notices: NoticeLog::default() }
    }

    /// Whether it will never ask for a file.
    pub fn is_unplugged(&self) -> bool {
        self.download.is_none() && self.backup.is_none()
    }

    #[inline]
    pub fn request(&mut self, engine: &Engine) -> Option<FileRequest> {
        match &self.download {
            Some(download) => download.request(),
            None => self.backup.as_mut()?.request(engine),
        }
    }

    pub fn reply(&mut self, reply: FileReply, engine: &mut Engine) {
        let notice = match (&mut self.download, &mut self.backup) {
            (Some(download), _) => download.reply(reply, engine),
            (None, backup) => backup.as_mut().and_then(|backup| backup.reply(reply, engine)),
        };
        if let Some(notice) = notice {
            self.notices.add(notice);
        }
        if self.download.take_if(|download| download.request().is_none()).is_some()
            && let Some(backup) = &mut self.backup
        {
            backup.start_from(engine);
        }
    }

    /// The program waits or has ended, so a person may close typein at any moment.
    pub fn hurry(&mut self) {
        self.backup.iter_mut().for_each(Backup::hurry);
    }

    pub fn has_unkept_changes(&self, engine: &Engine) -> bool {
        self.backup.as_ref().is_some_and(|backup| backup.has_unkept_changes(engine))
    }

    pub fn notices(&self) -> &[String] {
        self.notices.all()
    }
}
