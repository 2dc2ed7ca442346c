//! Any machine code, called from BASIC. It reaches every routine that stands in for a ROM with any
//! registers, and may wreck any pointer that the rest of the program then uses.

use crate::programs;

pub struct Caller {
    machine: &'static str,
    /// Where the code goes, which is where `listing` calls it.
    address: u16,
    listing: &'static str,
    /// Each stores in one of BASIC's pointers, or calls the ROM, and returns.
    samples: &'static [&'static [u8]],
}

pub const C64: Caller = Caller {
    machine: "c64",
    address: 49152,
    listing: r#"10 A$="A"+"B":DIM B(3),C$(2):DEF FNF(X)=X+1:FOR I=1 TO 2:GOSUB 30
20 READ C$(I):A$=MID$(A$+C$(I),2):Z=FNF(I):PRINT A$;B(I);FRE(0):NEXT:INPUT A$:LIST
30 SYS 49152,1,"A":RETURN:DATA X,Y"#,
    samples: &[
        b"\xa9\x09\x85\x2e\xa9\x00\x85\x33\x60",
        b"\xa9\x41\xa2\x01\xa0\x02\x20\xd2\xff\x60",
        b"\x20\xfd\xae\x20\x9e\xad\x20\xdd\xbd\x20\x1e\xab\x60",
    ],
};

pub const SPECTRUM: Caller = Caller {
    machine: "spectrum",
    address: 32768,
    listing: r#"10 LET a$="ab": DIM b(3): DEF FN f(x)=x+1: FOR i=1 TO 2: GO SUB 30
20 READ c$: LET a$=a$(2 TO )+c$: LET z=FN f(i): PRINT a$;b(i): PLOT i,i: NEXT i: INPUT a$: LIST
30 RANDOMIZE USR 32768: RETURN: DATA "x","y""#,
    samples: &[
        b"\x21\x00\x60\x22\x4b\x5c\xc9",
        b"\x3e\x02\x01\x01\x02\x11\x00\x80\x21\x00\x40\xcd\x01\x16\xc9",
        b"\x3e\x41\xd7\xcd\x28\x2d\xef\x31\x0f\x38\xcd\xe3\x2d\xc9",
    ],
};

impl Caller {
    pub fn run(&self, code: &[u8]) {
        let mut cartridge =
            programs::boot(self.machine, self.listing.as_bytes()).expect("the listing is sound");
        let machine = cartridge.as_machine_mut().expect("it is a machine");
        (self.address..=u16::MAX)
            .zip(code)
            .for_each(|(address, &byte)| machine.poke(address, byte));
        programs::run_and_inspect(cartridge);
    }

    pub fn seeds(&self) -> Vec<Vec<u8>> {
        self.samples.iter().map(|code| code.to_vec()).collect()
    }
}
