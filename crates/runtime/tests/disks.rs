use std::{fs, thread};

use typein_core::{Expected, FileError, FileReply, FileRequest};
use typein_runtime::{Disk, Folder, Overlay, Store};

fn write(disk: &mut Store, name: &str, text: &str, replace: bool) -> FileReply {
    let expects = if replace { Expected::Anything } else { Expected::Nothing };
    disk.serve(&FileRequest::Write { name: name.into(), bytes: text.into(), expects }).unwrap()
}

#[test]
fn a_file_is_replaced_only_when_that_is_asked() {
    let home = tempfile::tempdir().unwrap();
    let disks = [Store::new(Folder::new(home.path().join("new"))), Store::default()];
    for mut disk in disks {
        assert_eq!(write(&mut disk, "a.prg", "one", false), FileReply::Done);
        assert_eq!(write(&mut disk, "a.prg", "two", false), FileReply::Failed(FileError::Exists));
        assert_eq!(disk.read("a.prg").unwrap(), b"one");
        assert_eq!(write(&mut disk, "a.prg", "three", true), FileReply::Done);
        assert_eq!(disk.list().unwrap(), [("a.prg".to_owned(), 5)]);
    }
}

#[test]
fn no_name_reaches_outside_the_folder() {
    let home = tempfile::tempdir().unwrap();
    let mut disk = Store::new(Folder::new(home.path().join("disk")));
    let absolute = home.path().join("x").display().to_string();
    for name in ["../x", "..", "a/b", "a\\b", "c:x", ".profile", "", "a\0", &absolute] {
        assert_eq!(
            write(&mut disk, name, "text", true),
            FileReply::Failed(FileError::BadName),
            "{name}"
        );
    }
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_link_in_the_folder_is_not_followed() {
    let home = tempfile::tempdir().unwrap();
    let (outside, inside) = (home.path().join("outside"), home.path().join("disk"));
    fs::write(&outside, "mine").unwrap();
    fs::create_dir(&inside).unwrap();
    std::os::unix::fs::symlink(&outside, inside.join("link.prg")).unwrap();
    let mut disk = Store::new(Folder::new(inside));
    assert!(disk.read("link.prg").is_err());
    assert_ne!(write(&mut disk, "link.prg", "theirs", true), FileReply::Done);
    assert_eq!(fs::read_to_string(outside).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn a_link_among_the_users_own_files_is_followed_and_kept() {
    let home = tempfile::tempdir().unwrap();
    let (target, link) = (home.path().join("kept-elsewhere"), home.path().join("settings.toml"));
    fs::write(&target, "old").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let mut disk = Folder::trusted(home.path());
    assert_eq!(disk.read("settings.toml").unwrap(), b"old");
    disk.write("settings.toml", b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(target).unwrap(), "new");
}

#[test]
fn of_two_copies_that_want_a_new_name_only_one_gets_it() {
    let home = tempfile::tempdir().unwrap();
    let claim_all = || {
        let mut disk = Store::new(Folder::new(home.path()));
        (0..30)
            .filter(|name| write(&mut disk, &name.to_string(), "", false) == FileReply::Done)
            .count()
    };
    let claimed = thread::scope(|copies| {
        [copies.spawn(claim_all), copies.spawn(claim_all)].map(|copy| copy.join().unwrap())
    });
    assert_eq!(claimed[0] + claimed[1], 30);
}

#[test]
fn an_overlay_leaves_the_folder_as_it_was() {
    let home = tempfile::tempdir().unwrap();
    let mut folder = Folder::new(home.path());
    folder.write("old", b"1").unwrap();
    let mut overlay = Overlay::new(folder.clone());
    assert_eq!(overlay.read("old").unwrap(), b"1");
    overlay.write("new", b"22").unwrap();
    overlay.delete("old").unwrap();
    assert_eq!(overlay.delete("old"), Err(FileError::NotFound));
    assert_eq!(overlay.list().unwrap(), [("new".to_owned(), 2)]);
    assert_eq!(folder.list().unwrap(), [("old".to_owned(), 1)]);
}
