//! Variables that last from one run to the next.

use typein_listing::Memory;

use super::*;

const MEMORY_FILE: &str = "memory-main.8xg";

/// Switches on with what the last calculator wrote, as after closing typein without warning.
fn reopen(file: &SourceFile, memory: Memory, last: Option<Rig>) -> Rig {
    let mut rig =
        Rig::new(boot(std::slice::from_ref(file), &BootOptions { memory, ..Default::default() }));
    if let Some(last) = last {
        rig.store = last.store;
    }
    rig
}

fn with_memory(file: &SourceFile, bytes: &[u8]) -> Rig {
    let mut rig = reopen(file, Memory::Resume, None);
    rig.store.write(MEMORY_FILE, bytes).unwrap();
    rig
}

#[test]
fn variables_last_unless_the_start_is_fresh() {
    let counter = listing("A+1→A\nDisp A\nWhile 1\nEnd\n");
    let mut last = None;
    for (memory, expected) in [
        (Memory::Resume, "1"),
        (Memory::Resume, "2"),
        (Memory::Forget, "1"),
        (Memory::Resume, "3"),
        (Memory::Fresh, "1"),
    ] {
        let mut rig = reopen(&counter, memory, last);
        play(&mut rig, "");
        assert_eq!(screen(&rig), expected, "{memory:?}");
        last = Some(rig);
    }
}

#[test]
fn two_calculators_keep_each_others_variables() {
    let mut first = reopen(&listing("Pause \n5→P\n"), Memory::Resume, None);
    play(&mut first, "");
    let mut second = reopen(&listing("6→Q\n"), Memory::Resume, None);
    play(&mut second, "");
    first.store = second.store;
    play(&mut first, "press enter");
    let mut third = reopen(&listing("Disp P,Q\n"), Memory::Resume, Some(first));
    play(&mut third, "");
    assert_eq!(screen(&third), "5 / 6 / Done");
}

#[test]
fn a_calculator_that_replaces_anothers_value_says_so() {
    let mut first = reopen(&listing("Pause \n5→P\n"), Memory::Resume, None);
    play(&mut first, "");
    let mut second = reopen(&listing("6→P\n"), Memory::Resume, None);
    play(&mut second, "");
    first.store = second.store;
    play(&mut first, "press enter");
    assert!(first.cartridge.as_machine().unwrap().notices()[0].contains("can be recovered"));
}

#[test]
fn a_busy_program_writes_about_once_a_second() {
    let mut rig = reopen(&listing("While 1\nA+1→A\nEnd\n"), Memory::Resume, None);
    headless::run(&mut rig, 10.0, &mut ());
    assert!((9..=11).contains(&rig.file_changes), "{}", rig.file_changes);
}

#[test]
fn a_memory_file_of_the_first_release_still_opens() {
    let mut rig = with_memory(
        &listing("UnArchive ʟBEST\nDisp A,ʟBEST,[A](2,1),Str1,Y₁(3)\n"),
        sample("memory.8xg").bytes(),
    );
    play(&mut rig, "");
    assert_eq!(screen(&rig), "1.5 / {7 8} / 3 / ADA / 9 / Done");
}

#[test]
fn a_damaged_memory_file_is_reported_and_left_alone() {
    let damaged = sample("memory.8xg").bytes()[..90].to_vec();
    let mut rig = with_memory(&listing("A+1→A\n"), &damaged);
    assert_eq!((play(&mut rig, ""), &*screen(&rig)), (Status::Finished, "1"));
    assert!(rig.cartridge.has_unsaved_work());
    assert!(rig.cartridge.as_machine().unwrap().notices()[0].contains(MEMORY_FILE));
    assert_eq!(rig.store.read(MEMORY_FILE), Ok(damaged));
}

#[test]
fn battleship_is_played_saved_closed_and_resumed() {
    let text = listing(include_str!("../../../../../examples/ti83/battleship.txt"));
    let group = SourceFile::new("BATLSHIP.83g", convert(text, "83g"));
    let shot = |column: char, row: u32| format!("press {column};wait 0.5;press {row};wait 3;");
    let seas = |rig: &Rig| rig.cartridge.facts().graph.unwrap()[..57].to_vec();

    let mut first = reopen(&group, Memory::Resume, None);
    play(&mut first, "wait 1;press 1;wait 1;press 1;wait 12");
    play(&mut first, &('a'..='h').map(|column| shot(column, 1)).collect::<String>());
    play(&mut first, "press a;wait 1");
    let before = seas(&first);
    play(&mut first, "press delete;wait 1;press 2;wait 2");
    assert!(screen(&first).starts_with("GAME SAVED"));

    let mut second = reopen(&group, Memory::Resume, Some(first));
    play(&mut second, "wait 1;press 2;wait 15");
    assert_eq!((seas(&second), &*variable(&second, "T")), (before, "8"));

    let mut squares = (2..=8).flat_map(|row| ('a'..='h').map(move |column| shot(column, row)));
    while play(&mut second, &squares.next().expect("an end before the squares run out"))
        == Status::Running
    {}
    assert!([variable(&second, "L₁"), variable(&second, "L₂")].contains(&"{0,0,0,0}".to_owned()));
}
