//! A machine is a value, and nothing that a program does can wreck more than that value.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use typein_core::{Input, Key, Speaker, Stop, View, digest};

use super::*;

/// It waits in every way there is, changes its own text, and has its own interrupt routine.
const BUSY: &str = r#"
10 DEF FN f(x)=VAL "x*2"+USR 40020
20 CLEAR 39999: FOR a=40000 TO 40025: READ b: POKE a,b: NEXT a
30 POKE 65279,71: POKE 65280,156: RANDOMIZE USR 40000
40 FOR i=1 TO 30: PRINT FN f(i),"a string that is long enough to take a frame": NEXT i
50 CIRCLE 99,99,20: BEEP .1,5: PAUSE 3: POKE 23761,CODE "x": INPUT n: LIST 40: GO TO 40
60 DATA 62,254,237,71,237,94,201,245,58,0,91,60,50,0,91,241,195,56,0,0,118,62,33,215,201,0
"#;

fn advance(machine: &mut dyn Cartridge, mut ticks: u32) {
    while ticks > 0 {
        let advance = machine.advance(ticks, &mut Speaker::off());
        ticks -= advance.ticks;
        if let Some(Stop::File(_)) = advance.stop {
            machine.input(Input::File(typein_core::FileReply::Done));
        }
    }
}

#[test]
fn ticks_at_once_equal_single_ticks_on_clones_that_step_and_listen() {
    let mut whole = boot(Model::Spectrum, &[text_file(BUSY)]);
    let mut single = whole.clone();
    single.as_machine_mut().unwrap().set_stepping(true);
    for round in 0..40 {
        for machine in [&mut whole, &mut single] {
            machine.input(Input::Type(if round % 2 == 0 { Key::Char('1') } else { Key::Enter }));
        }
        advance(&mut *whole, 23);
        for _ in 0..23 {
            single = single.clone();
            while single.advance(1, &mut Speaker::on()).ticks == 0 {}
        }
        assert_eq!(digest(&whole), digest(&single), "round {round}");
        assert!(!whole.status().has_ended(), "{:?}", whole.status());
    }
    assert_ne!(whole.peek(23296), Some(0), "the interrupt routine has run");
}

const WORKOUT: &str = r#"
10 DEF FN a$(p$,n)=p$(n TO )+STR$ n: DIM m(2,3): DIM c$(2,4): LET s$="abc": LET long=1
20 FOR i=1 TO 3: READ x: LET m(1,i)=x: LET s$=FN a$(s$,2): GO SUB 60: NEXT i: RESTORE
30 PRINT AT 20,3;s$,long;TAB 9;#1;SCREEN$ (1,1)': PLOT 5,5: DRAW 9,9: LIST 60: INPUT "?";LINE c$(1)
40 FOR j=1 TO 0: NEXT j: SAVE "x" DATA m(): LOAD "x" DATA m(): CLS : GO TO 20
50 DATA 1,2.5,VAL "3"
60 LET long=long+1: LPRINT long: RETURN
"#;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn pokes_anywhere_wreck_only_the_machine(
        pokes in proptest::collection::vec((prop_oneof![3 => 23552..23760_u16, 1 => 23755..24500_u16], any::<u8>(), 0..12_u32), 1..30),
    ) {
        let mut machine = boot(Model::Spectrum, &[text_file(WORKOUT)]);
        for (address, value, ticks) in pokes {
            machine.as_machine_mut().unwrap().poke(address, value);
            let keys = if machine.status().has_ended() { "GO TO 20\n" } else { "\n" };
            keys.chars().for_each(|key| machine.input(Input::Type(Key::typing(key))));
            advance(&mut *machine, ticks);
        }
        let inside = machine.as_machine().unwrap();
        drop((inside.lines(), inside.variables(), inside.position()));
        prop_assert_eq!(machine.draw(&View::default()).layers.len(), 1);
    }

    #[test]
    fn any_machine_code_and_rom_call_runs_the_same_twice(
        routine in prop_oneof![0..0x40_u16, 0..0x4000_u16],
        code in proptest::collection::vec(any::<u8>(), 40),
    ) {
        let mut machine = boot(Model::Spectrum, &[text_file("10 PRINT USR 40000")]);
        let call = [0xcd, routine as u8, (routine >> 8) as u8];
        for (address, &byte) in (40000..).zip(code[..8].iter().chain(&call).chain(&code)) {
            machine.as_machine_mut().unwrap().poke(address, byte);
        }
        let mut twin = machine.clone();
        advance(&mut *machine, 8);
        (0..8).for_each(|_| advance(&mut *twin, 1));
        prop_assert_eq!(digest(&machine), digest(&twin));
    }
}

/// Calls a routine with AF, BC, DE, HL and IX taken from `registers`, and says if it was served.
fn call_with(mut machine: Box<dyn Cartridge>, routine: u16, registers: [u8; 10]) -> bool {
    let [low, high] = routine.to_le_bytes();
    // LD SP,40014: POP AF: POP BC: POP DE: POP HL: POP IX: CALL routine: JR to itself
    let code = [0x31, 0x4e, 0x9c, 0xf1, 0xc1, 0xd1, 0xe1, 0xdd, 0xe1, 0xcd, low, high, 0x18, 0xfe];
    for (address, &byte) in (40000..).zip(code.iter().chain(&registers)) {
        machine.as_machine_mut().unwrap().poke(address, byte);
    }
    advance(&mut *machine, 2);
    !matches!(machine.status(), Status::Unsupported(it) if it.code == format!("ROM call {routine}"))
}

#[test]
fn every_routine_of_the_rom_takes_any_registers() {
    let config = ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(1), ..Default::default() };
    let byte = prop_oneof![Just(0), Just(0xff), any::<u8>()];
    for (model, fewest) in [(Model::Spectrum, 200), (Model::Ts2068, 80)] {
        let fresh = boot(model, &[text_file("10 PRINT 1+USR 40000")]);
        let served: Vec<_> =
            (0..0x3900).filter(|&at| call_with(fresh.clone(), at, [0; 10])).collect();
        assert!(served.len() >= fewest, "{}", served.len());
        proptest!(config.clone(), |(registers in proptest::array::uniform10(byte.clone()))| {
            for &routine in &served {
                call_with(fresh.clone(), routine, registers);
            }
        });
    }
}
