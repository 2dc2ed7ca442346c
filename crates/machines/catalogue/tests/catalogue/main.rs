//! Opening files, with the real machines behind it.

mod detecting;
mod opening;
mod projects;

use typein_catalogue::{Opened, Wanted, open};
use typein_listing::{Platform, SourceFile};

const C64: &str = "10 POKE 53280,0:GET A$:IF A$=\"\" THEN 10\n";
const SPECTRUM: &str = "10 BORDER 1: PRINT AT 1,2;\"hi\": GO TO 10\n";
const TI83: &str = "ClrHome\nFor(I,1,3\nDisp I\nEnd\n";

fn machine(name: &str) -> &'static dyn Platform {
    typein_catalogue::platform(name).unwrap()
}

fn listing(text: &str) -> SourceFile {
    SourceFile::new("test.bas", text)
}

fn opened(name: &str, text: &str) -> Opened {
    let wanted = Wanted { machine: Some(machine(name)), program: None };
    open(&[listing(text)], &wanted, &mut Vec::new()).unwrap()
}

fn converted(name: &str, text: &str, extension: &str) -> Vec<u8> {
    opened(name, text).convert(extension, &mut Vec::new()).unwrap()
}
