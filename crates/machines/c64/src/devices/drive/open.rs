//! Opening a file by its name.

use super::name::{self, FileSpec, Mode};
use super::{Attempt, Channel, Clash, DosStatus, Failure, Records, Volume, Writer};
use crate::formats::{Entry, Kind};

pub(super) fn file(volume: &mut Volume, spec: &FileSpec) -> Attempt<Channel> {
    let &FileSpec { name, kind, mode, replace, record_length } = spec;
    if mode == Mode::Write {
        let kind = kind.unwrap_or(Kind::Sequential);
        let has_old = volume.check_writable(name, kind, replace)?.is_some();
        return Ok(Channel::Writing(Writer::new(name, kind, Clash::replacing(replace), has_old)));
    }
    let mut found: Vec<Entry> = volume.entries_like(name)?;
    found.retain(|entry| name::matches(name, &entry.name));
    found.sort_by_key(|entry| volume.is_superseded(entry));
    let missing = match record_length {
        _ if !found.is_empty() => DosStatus::FILE_TYPE_MISMATCH,
        Some(_) if name.is_empty() || name::is_pattern(name) => DosStatus::BAD_NAME,
        Some(length) => return records(name, &[length]),
        None => DosStatus::FILE_NOT_FOUND,
    };
    let entry = found.into_iter().find(|entry| kind.is_none_or(|kind| kind == entry.kind));
    let entry = entry.ok_or(Failure::Refused(missing))?;
    let bytes = volume.read(&entry)?;
    match (entry.kind, mode) {
        (Kind::Relative, _)
            if record_length.is_some_and(|length| bytes.first() != Some(&length)) =>
        {
            Err(Failure::Refused(DosStatus::NO_RECORD))
        }
        (Kind::Relative, _) => records(&entry.name, &bytes),
        (kind, Mode::Append) if entry.can_be_deleted() => {
            Ok(Channel::Writing(Writer::new(&entry.name, kind, Clash::Append, true)))
        }
        (kind, Mode::Append) => {
            let mut writer = Writer::new(&entry.name, kind, Clash::Refuse, false);
            bytes.into_iter().for_each(|byte| writer.write(byte, &mut DosStatus::default()));
            Ok(Channel::Writing(writer))
        }
        _ => Ok(Channel::reading(bytes)),
    }
}

fn records(name: &[u8], file: &[u8]) -> Attempt<Channel> {
    Records::new(name, file)
        .map(Channel::Records)
        .ok_or(Failure::Refused(DosStatus::RECORD_OVERFLOW))
}
