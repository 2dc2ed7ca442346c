//! The text file that stands for the ZX Printer's paper.

use typein_runtime::store::{Consent, Ledger};
use typein_runtime::{MemoryDisk, Store};

use super::*;

fn paper(rig: &mut Rig) -> String {
    String::from_utf8(rig.store.read("printer.txt").unwrap()).unwrap()
}

fn printed(listing: &str) -> String {
    let mut rig = start(Model::Spectrum, listing);
    play(&mut rig, "");
    assert!(notices(&rig).contains("printer.txt"));
    paper(&mut rig)
}

#[test]
fn lines_are_laid_out_as_on_the_paper() {
    let listing = "10 LPRINT \"£\",1: LPRINT : LPRINT TAB 30;\"wrap\": LPRINT \"end\";";
    assert_eq!(printed(listing), format!("£{:15}1\n\n{:30}wr\nap\nend\n", "", ""));
    assert_eq!(printed("10 LLIST"), "  10 LLIST\n");
    assert_eq!(printed("10 PRINT AT 1,1;\"hi\": COPY"), format!("\n hi{}", "\n".repeat(21)));
}

#[test]
fn a_line_is_kept_while_the_program_runs_on() {
    assert_eq!(printed("10 LPRINT 1\n20 GO TO 20"), "1\n");
}

#[test]
fn a_long_printout_is_whole() {
    let print = "10 FOR i=1 TO 400: LPRINT \"abcdefghijklmnopqrstuvwxyz \";i: NEXT i";
    for then in ["STOP", "INPUT a", "PAUSE 0", "IF INKEY$=\"\" THEN GO TO 20"] {
        let text = printed(&format!("{print}\n20 {then}"));
        assert_eq!((text.lines().count(), text.ends_with("z 400\n")), (400, true), "{then}");
    }
}

#[test]
fn it_follows_earlier_printouts_and_spares_a_file_of_the_users() {
    let disk = || Store::new(MemoryDisk::holding([("printer.txt", &b"old\n"[..])]));
    let guarded = disk().guarded(Ledger::new(MemoryDisk::default()), Consent::Refused);
    for (store, text, notice) in [(disk(), "old\n1\n", "is in"), (guarded, "old\n", "is lost")] {
        let mut rig = start(Model::Spectrum, "10 LPRINT 1");
        rig.store = store;
        assert_eq!(play(&mut rig, ""), Status::Finished);
        assert_eq!(paper(&mut rig), text);
        assert!(notices(&rig).contains(notice));
    }
}
