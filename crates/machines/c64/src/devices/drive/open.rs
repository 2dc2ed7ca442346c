//! Opening a file by its name.

use super::name::{self, Mode, Request};
use super::{Attempt, Channel, Clash, Failure, Records, Report, Volume};
use crate::formats::{Entry, Kind};

pub(super) fn file(volume: &mut Volume, request: &Request) -> Attempt<Channel> {
    let &Request { name, kind, mode, replace, record_length } = request;
    if mode == Mode::Write {
        volume.check_writable(name, replace)?;
        let kind = kind.unwrap_or(Kind::Sequential);
        return Ok(Channel::writing(name.to_vec(), kind, Clash::replacing(replace)));
    }
    let mut found: Vec<Entry> = volume.entries_like(name)?;
    found.retain(|entry| name::matches(name, &entry.name));
    let missing = match record_length {
        _ if !found.is_empty() => Report::FILE_TYPE_MISMATCH,
        Some(_) if name.is_empty() || name::is_pattern(name) => Report::BAD_NAME,
        Some(length) => return records(name, &[length]),
        None => Report::FILE_NOT_FOUND,
    };
    let entry = found.into_iter().find(|entry| kind.is_none_or(|kind| kind == entry.kind));
    let entry = entry.ok_or(Failure::Refused(missing))?;
    let bytes = volume.read(&entry)?;
    match (entry.kind, mode) {
        (Kind::Relative, _)
            if record_length.is_some_and(|length| bytes.first() != Some(&length)) =>
        {
            Err(Failure::Refused(Report::NO_RECORD))
        }
        (Kind::Relative, _) => records(&entry.name, &bytes),
        (kind, Mode::Append) if entry.can_be_deleted() => {
            Ok(Channel::writing(entry.name, kind, Clash::Append))
        }
        (kind, Mode::Append) => {
            Ok(Channel::Writing { name: entry.name, kind, bytes, clash: Clash::Refuse })
        }
        _ => Ok(Channel::reading(bytes)),
    }
}

fn records(name: &[u8], file: &[u8]) -> Attempt<Channel> {
    Records::new(name, file).map(Channel::Records).ok_or(Failure::Refused(Report::RECORD_OVERFLOW))
}
