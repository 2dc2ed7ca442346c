//! The command channel: what the drive can be told about whole files.

use super::name::{self, without_drive};
use super::{Attempt, Clash, DosStatus, Volume};
use crate::formats::Entry;

pub(super) fn run(volume: &mut Volume, command: &[u8]) -> Attempt<DosStatus> {
    let names = without_drive(command);
    match command {
        [] | [b'I', ..] => Ok(DosStatus::OK),
        [b'V', ..] => volume.validate().map(|()| DosStatus::OK),
        [b'S' | b'R' | b'C' | b'N', ..] if names == command => Ok(DosStatus::NO_NAME),
        [b'S', ..] => scratch(volume, names),
        [b'R', ..] => copy(volume, names, true),
        [b'C', ..] => copy(volume, names, false),
        [b'N', ..] => volume
            .format(names.split(|&byte| byte == b',').next().unwrap_or_default())
            .map(|()| DosStatus::OK),
        _ => Ok(DosStatus::UNKNOWN_COMMAND),
    }
}

fn list(names: &[u8]) -> impl Iterator<Item = &[u8]> {
    names.split(|&byte| byte == b',').map(without_drive)
}

fn candidates(volume: &mut Volume, patterns: &[u8]) -> Attempt<Vec<Entry>> {
    match list(patterns).collect::<Vec<_>>()[..] {
        [only] => volume.entries_like(only),
        _ => volume.entries(),
    }
}

fn scratch(volume: &mut Volume, patterns: &[u8]) -> Attempt<DosStatus> {
    let mut doomed = candidates(volume, patterns)?;
    doomed.retain(|entry| {
        entry.can_be_deleted()
            && !entry.is_locked
            && list(patterns).any(|pattern| name::matches(pattern, &entry.name))
    });
    Ok(DosStatus::SCRATCHED.at([volume.delete(&doomed)?.min(99) as u8, 0]))
}

/// `NEW=OLD`, where a copy may join several old files.
fn copy(volume: &mut Volume, names: &[u8], renames: bool) -> Attempt<DosStatus> {
    let Some(equals) = names.iter().position(|&byte| byte == b'=') else {
        return Ok(DosStatus::NO_NAME);
    };
    let entries = candidates(volume, &names[equals + 1..])?;
    let find = |old| entries.iter().find(|entry| name::matches(old, &entry.name));
    let sources: Option<Vec<&Entry>> = list(&names[equals + 1..]).map(find).collect();
    let Some(sources @ [first, ..]) = sources.as_deref() else {
        return Ok(DosStatus::FILE_NOT_FOUND);
    };
    let name = name::FileSpec::parse(&names[..equals]).name;
    if renames {
        return volume.rename(first, name).map(|()| DosStatus::OK);
    }
    let contents = sources.iter().map(|entry| volume.read(entry)).collect::<Attempt<Vec<_>>>()?;
    volume.write(name, first.kind, &contents.concat(), Clash::Refuse).map(|_| DosStatus::OK)
}
