//! What goes to device 4, and to the RS-232 port.

use crate::{notices, run, run_among};

fn printed(listing: &str) -> String {
    String::from_utf8(run(listing).store.read("printer.txt").unwrap()).unwrap()
}

#[test]
fn what_is_printed_is_added_to_a_text_file() {
    let listing =
        "10 OPEN 4,4:PRINT#4,\"A\";1:CLOSE 4:FOR I=1 TO 2000:NEXT:OPEN 4,4:PRINT#4,\"{sh s}\"";
    let rig = run_among(&[("printer.txt", "earlier\n")], listing);

    assert_eq!(rig.store.read("printer.txt").unwrap(), "earlier\nA 1 \n♥\n".as_bytes());
    assert_eq!(notices(&rig), "what the program printed is in printer.txt");
}

#[test]
fn the_printer_obeys_its_own_codes() {
    let listing = "10 OPEN 200,4,7:PRINT#200,\"{sh a}B\";CHR$(145);\"C\";CHR$(16);\"06D\":PRINT#200,\"E\"
        20 OPEN 4,4:PRINT#4,CHR$(8);CHR$(255);CHR$(26);\"A\";CHR$(200);CHR$(15);\"F\";CHR$(17);\"G\"";
    assert_eq!(printed(listing), "AbC   D\ne\nFg\n");
}

#[test]
fn a_listing_on_paper_names_its_control_codes() {
    let line = "10 OPEN 4,4:CMD 4:LIST:PRINT \"{clr}\"";
    assert_eq!(printed(line).trim().lines().next(), Some(line));
}

#[test]
fn what_goes_to_the_serial_port_is_kept_too() {
    let rig = run("10 OPEN 2,2,0,CHR$(6):PRINT#2,\"A\";CHR$(98):CLOSE 2");
    assert_eq!(rig.store.read("rs232.txt").unwrap(), b"Ab\n");
}
