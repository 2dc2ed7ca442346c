//! The store's rules, over real folders.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use typein_core::{Expected, FileError, FileReply, FileRequest};
use typein_runtime::store::{Act, Answer, Bin, Consent, Ledger, MemoryFolder};
use typein_runtime::{Disk, Folder, MemoryDisk, Overlay, Store};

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

/// A run of a program in the folder `work`.
fn guarded(home: &Path, may_change: Consent) -> Store {
    fs::create_dir_all(home.join("work")).unwrap();
    Store::new(Folder::new(home.join("work")))
        .guarded(Ledger::new(Folder::new(home.join("made"))), may_change)
        .with_bin(Bin::in_folder(home.join("bin")))
}

fn delete(store: &mut Store, name: &str) -> Option<FileReply> {
    store.serve(&FileRequest::Delete { name: name.into(), expects: Expected::Anything })
}

fn in_bin(bin: &Bin) -> Vec<String> {
    bin.contents().unwrap().map(|file| String::from_utf8(file.bytes).unwrap()).collect()
}

const PROTECTED: FileReply = FileReply::Failed(FileError::Protected);

#[test]
fn what_typein_made_is_its_own_until_the_user_changes_it() {
    let home = tempfile::tempdir().unwrap();
    let run = || guarded(home.path(), Consent::Refused);
    for name in ["made", "edited"] {
        run().write(name, b"1").unwrap();
    }
    fs::write(home.path().join("work/edited"), "2").unwrap();
    assert_eq!(write(&mut run(), "made", "3", true), FileReply::Done);
    assert_eq!(write(&mut run(), "edited", "3", true), PROTECTED);
    assert_eq!(delete(&mut run(), "made"), Some(FileReply::Done));
    assert_eq!(delete(&mut run(), "edited"), Some(PROTECTED));
    assert_eq!(in_bin(run().bin().unwrap()), ["3", "1"]);
}

#[test]
fn each_answer_reaches_as_far_as_it_says() {
    for (answer, first, second) in [
        (Answer::No, PROTECTED, None),
        (Answer::NoToAll, PROTECTED, Some(PROTECTED)),
        (Answer::Yes, FileReply::Done, None),
        (Answer::YesToAll, FileReply::Done, Some(FileReply::Done)),
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut store = guarded(home.path(), Consent::Ask);
        for name in ["a", "b"] {
            fs::write(home.path().join("work").join(name), name).unwrap();
        }
        assert_eq!(delete(&mut store, "a"), None);
        store.take_question().unwrap().answer(answer);
        assert_eq!((delete(&mut store, "a"), delete(&mut store, "b")), (Some(first), second));
    }
}

#[test]
fn a_file_that_the_user_let_be_renamed_is_still_theirs() {
    let home = tempfile::tempdir().unwrap();
    let mut store = guarded(home.path(), Consent::Given);
    fs::write(home.path().join("work/a"), "mine").unwrap();
    let rename =
        FileRequest::Rename { name: "a".into(), to: "b".into(), expects: Expected::Anything };
    assert_eq!(store.serve(&rename), Some(FileReply::Done));
    assert_eq!(delete(&mut guarded(home.path(), Consent::Refused), "b"), Some(PROTECTED));
}

#[test]
fn a_change_that_expects_other_bytes_is_refused() {
    let mut store = Store::new(MemoryDisk::holding([("a", "theirs")]));
    let request =
        FileRequest::Write { name: "a".into(), bytes: vec![], expects: Expected::of(b"old") };
    assert_eq!(store.serve(&request), Some(FileReply::Failed(FileError::Changed)));
}

#[test]
fn a_links_program_sees_the_users_files_only_if_they_agree() {
    let read = FileRequest::Read { name: "diary".into() };
    let names = |names: &[&str]| FileReply::Names(names.iter().map(|&it| (it.into(), 1)).collect());
    for (answer, seen, listed) in [
        (Answer::NoToAll, FileReply::Failed(FileError::NotFound), names(&["own"])),
        (Answer::YesToAll, FileReply::Bytes(b"x".into()), names(&["diary", "own"])),
    ] {
        let mut store =
            Store::default().lending(MemoryDisk::holding([("diary", "x")]), Consent::Ask);
        assert_eq!(write(&mut store, "own", "y", false), FileReply::Done);
        assert_eq!((store.serve(&FileRequest::List), store.serve(&read)), (None, None));
        let question = store.take_question().unwrap();
        assert_eq!(question.act, Act::Read);
        question.answer(answer);
        assert_eq!(
            (store.serve(&read), store.serve(&FileRequest::List)),
            (Some(seen), Some(listed))
        );
        assert_ne!(delete(&mut store, "diary"), Some(FileReply::Done));
    }
}

#[test]
fn recovering_a_file_keeps_the_one_that_it_displaces() {
    let home = tempfile::tempdir().unwrap();
    let mut store = guarded(home.path(), Consent::Given);
    for text in ["old", "new"] {
        store.write("a", text.as_bytes()).unwrap();
    }
    let mut bin = Bin::in_folder(home.path().join("bin"));
    let old = bin.contents().unwrap().next().unwrap();
    bin.restore(&old).unwrap();
    assert_eq!((store.read("a").unwrap(), &*in_bin(&bin)[0]), (b"old".into(), "new"));
}

#[test]
fn a_program_that_writes_in_a_loop_cannot_push_the_users_file_out_of_the_bin() {
    const ROOM: u64 = 16 * 4096;
    let home = tempfile::tempdir().unwrap();
    let bin = Bin::new(Folder::new(home.path().join("bin")), ROOM, |at| Box::new(Folder::new(at)));
    let mut store = guarded(home.path(), Consent::Given).with_bin(bin);
    fs::write(home.path().join("work/0"), "mine").unwrap();
    for count in 0..100 {
        store.write(&(count % 7).to_string(), count.to_string().as_bytes()).unwrap();
    }
    let held = in_bin(store.bin().unwrap());
    assert!(held.len() <= 16, "{held:?}");
    assert_eq!((&*held[0], &**held.last().unwrap()), ("92", "mine"));
}

#[cfg(unix)]
#[test]
fn other_users_cannot_look_into_the_bin() {
    use std::os::unix::fs::PermissionsExt;

    let home = tempfile::tempdir().unwrap();
    let mut store = guarded(home.path(), Consent::Given);
    store.write("secret", b"1").unwrap();
    store.remove("secret").unwrap();
    assert_eq!(home.path().join("bin").metadata().unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn the_bin_drops_what_is_older_than_its_days() {
    let home = tempfile::tempdir().unwrap();
    let mut store = guarded(home.path(), Consent::Given);
    let mut bin = Folder::new(home.path().join("bin"));
    let days_ago = |days: u32| {
        let time = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() - u64::from(days) * 86_400;
        format!("{time}000000-2-0")
    };
    bin.write(&days_ago(Bin::DAYS + 1), b"/\0a\0stale").unwrap();
    bin.write(&days_ago(Bin::DAYS - 1), b"/\0a\0fresh").unwrap();
    store.write("b", b"1").unwrap();
    store.remove("b").unwrap();
    assert_eq!(in_bin(store.bin().unwrap()), ["1", "fresh"]);
}

#[test]
fn an_image_that_cannot_be_changed_goes_to_one_copy() {
    let home = tempfile::tempdir().unwrap();
    let (folder, original) = (Folder::new(home.path()), home.path().join("a.d64"));
    fs::write(&original, "0").unwrap();
    let mut permissions = original.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&original, permissions).unwrap();
    let mut store = Store::default()
        .changing_image("a.d64", folder.clone(), "a.d64")
        .copying_images_to(folder.clone());
    for (old, new) in [(b"0", b"1"), (b"1", b"2")] {
        let (image, expects) = ("a.d64".into(), Expected::of(old));
        let request = FileRequest::WriteImage { image, bytes: new.into(), expects };
        assert_eq!(store.serve(&request), Some(FileReply::Done));
    }
    assert_eq!(["a.d64", "a-copy-1.d64"].map(|name| folder.read(name).unwrap()), [b"0", b"2"]);
    assert!(store.notices()[0].contains("read-only"));
}

/// Counts the names that it is made to list.
struct Counting(MemoryDisk, Arc<AtomicUsize>);

impl Disk for Counting {
    fn list(&self) -> Result<Vec<(String, u64)>, FileError> {
        self.0.list().inspect(|names| _ = self.1.fetch_add(names.len(), Ordering::Relaxed))
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, FileError> {
        self.0.read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.0.write(name, bytes)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        self.0.delete(name)
    }
}

#[test]
fn the_work_for_each_file_does_not_grow_with_the_folder() {
    for files in [200, 2000] {
        let listed = Arc::new(AtomicUsize::new(0));
        let mut store = Store::new(Counting(MemoryDisk::default(), Arc::clone(&listed)));
        for number in 0..files {
            let (name, find) =
                (format!("F%20{number}.seq"), FileRequest::Find { key: format!("f{number}") });
            assert_eq!(store.serve(&find), Some(FileReply::Names(Vec::new())));
            assert_eq!(
                store.serve(&FileRequest::Read { name: name.clone() }),
                Some(FileReply::Failed(FileError::NotFound))
            );
            store.write(&name, b"x").unwrap();
            assert_eq!(store.serve(&find), Some(FileReply::Names(vec![(name, 1)])));
        }
        assert!(listed.load(Ordering::Relaxed) < 40 * files);
    }
}

#[test]
fn variables_follow_a_program_that_moves_and_no_other() {
    let home = tempfile::tempdir().unwrap();
    let path = |name: &str| home.path().join(name);
    // Counts the runs of the program at a place, having moved it there from another.
    let run = |from: Option<&str>, file: &str, program: &str| {
        from.inspect(|old| fs::remove_file(path(old)).unwrap());
        fs::create_dir_all(path(file).parent().unwrap()).unwrap();
        fs::write(path(file), program).unwrap();
        let found =
            MemoryFolder::find(&path("saves"), &path(file), program.as_bytes(), str::to_owned);
        let memory = found.path.join(path(file).file_stem().unwrap());
        let runs = fs::read(&memory).unwrap_or_default().len() + 1;
        fs::write(memory, vec![0; runs]).unwrap();
        runs
    };
    assert_eq!(run(None, "a/GAME.txt", "A\nB\nC"), 1);
    assert_eq!(run(None, "copy/GAME.txt", "A\nB\nC"), 1);
    assert_eq!(run(Some("a/GAME.txt"), "b/RENAMED.txt", "A\nB\nC"), 2);
    assert_eq!(run(Some("b/RENAMED.txt"), "edited/RENAMED.txt", "A\nB\nD"), 3);
    assert_eq!(run(Some("edited/RENAMED.txt"), "stranger/RENAMED.txt", "X\nY\nZ"), 1);
}

#[test]
fn a_file_left_by_another_run_never_hides_the_users() {
    let home = tempfile::tempdir().unwrap();
    let folder = |name: &str| Folder::new(home.path().join(name));
    let run = || {
        Store::new(folder("programs"))
            .with_bin(Bin::in_folder(home.path().join("bin")))
            .lending(folder("work"), Consent::Given)
            .preferring_lent(Ledger::new(folder("succeeded")))
    };
    let assert_sees = |text: &str| {
        let read = run().serve(&FileRequest::Read { name: "data".into() });
        assert_eq!(read, Some(FileReply::Bytes(text.into())));
        let names = vec![("data".to_owned(), text.len() as u64)];
        assert_eq!(run().serve(&FileRequest::List), Some(FileReply::Names(names)));
    };
    run().write("data", b"stale").unwrap();
    folder("work").write("data", b"mine").unwrap();
    assert_sees("mine");
    assert_eq!(delete(&mut run(), "data"), Some(PROTECTED));

    let (bytes, expects) = (b"mine and more".into(), Expected::of(b"mine"));
    let append = FileRequest::Write { name: "data".into(), bytes, expects };
    assert_eq!(run().serve(&append), Some(FileReply::Done));
    assert_sees("mine and more");
    assert_eq!(in_bin(run().bin().unwrap()), ["stale"]);

    folder("work").write("data", b"edited").unwrap();
    assert_sees("edited");
}

#[test]
fn the_stages_of_a_growing_file_stay_out_of_the_bin() {
    let home = tempfile::tempdir().unwrap();
    let mut store = guarded(home.path(), Consent::Given);
    fs::write(home.path().join("work/log"), "a").unwrap();
    for text in ["ab", "abc", "abcd", "x"] {
        store.write("log", text.as_bytes()).unwrap();
    }
    assert_eq!(in_bin(store.bin().unwrap()), ["abcd", "a"]);
}

#[cfg(unix)]
#[test]
fn a_private_file_stays_private_when_it_is_replaced_or_recovered() {
    let home = tempfile::tempdir().unwrap();
    let mut store = guarded(home.path(), Consent::Given);
    let mut work = Folder::new(home.path().join("work"));
    work.write("diary", b"1").unwrap();
    work.set_mode("diary", 0o600).unwrap();
    store.write("diary", b"2").unwrap();
    assert_eq!(work.mode("diary"), Some(0o600));
    store.remove("diary").unwrap();
    let bin = store.bin().unwrap();
    let newest = bin.contents().unwrap().next().unwrap();
    bin.restore(&newest).unwrap();
    assert_eq!((work.read("diary").unwrap(), work.mode("diary")), (b"2".into(), Some(0o600)));
}

#[test]
fn a_write_clears_away_what_a_killed_one_left_and_nothing_else() {
    let home = tempfile::tempdir().unwrap();
    let yesterday = SystemTime::now() - Duration::from_secs(86_400);
    for name in [".typein-killed.part", ".game.prg.backup", "typein-mine.part"] {
        fs::File::create(home.path().join(name)).unwrap().set_modified(yesterday).unwrap();
    }
    fs::write(home.path().join(".typein-in-use.part"), "").unwrap();
    for text in ["new", "replaced"] {
        Folder::new(home.path()).write("a", text.as_bytes()).unwrap();
    }
    let mut left: Vec<_> =
        fs::read_dir(home.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, [".game.prg.backup", ".typein-in-use.part", "a", "typein-mine.part"]);
}

#[test]
fn a_copy_waits_for_the_lock_while_another_is_still_at_work() {
    let home = tempfile::tempdir().unwrap();
    let mut busy = Folder::new(home.path());
    let lock = busy.lock();
    thread::scope(|copies| {
        let waiting = copies.spawn(|| {
            let folder = Folder::new(home.path());
            let _lock = folder.lock();
            folder.read("count").unwrap()
        });
        // Longer than an idle holder is waited for.
        for count in 1..=35 {
            busy.write_hastily("count", &[count]).unwrap();
            thread::sleep(Duration::from_millis(100));
        }
        drop(lock);
        assert_eq!(waiting.join().unwrap(), [35]);
    });
}

#[test]
fn a_program_cannot_scratch_more_of_the_users_files_than_the_bin_holds() {
    let home = tempfile::tempdir().unwrap();
    let bin =
        Bin::new(Folder::new(home.path().join("bin")), 16 * 4096, |at| Box::new(Folder::new(at)));
    let mut store = guarded(home.path(), Consent::Given).with_bin(bin);
    let names: Vec<_> = (10..30).map(|number| number.to_string()).collect();
    for name in &names {
        fs::write(home.path().join("work").join(name), name).unwrap();
        delete(&mut store, name);
    }
    let mut found = in_bin(store.bin().unwrap());
    assert_eq!(found.len(), 14);
    found.extend(store.list().unwrap().into_iter().map(|(name, _)| name));
    found.sort();
    assert_eq!(found, names);
    assert!(store.notices()[0].contains("24 was left as it is"));
}
