//! Arbitrary programs and files, from fixed seeds.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use typein_core::View;

use super::*;

/// Mostly digits, letters, punctuation and lower case, so that the pieces often fit together.
fn token_bytes() -> impl Strategy<Value = Vec<u8>> {
    let token = prop_oneof![
        4 => select(&b"0123ABELRXY**++??>)\x04\x10\x11\x08\x70\x71\xB0"[..]).prop_map(|byte| vec![byte]),
        3 => any::<u8>().prop_map(|byte| vec![byte]),
        2 => (0xB0..=0xCA_u8).prop_map(|letter| vec![0xBB, letter]),
        2 => (select(&[0x5C, 0x5D, 0x5E, 0x62, 0x63, 0x7E, 0xAA, 0xBB, 0xEF][..]), 0..0x60_u8).prop_map(|(prefix, byte)| vec![prefix, byte]),
    ];
    vec(token, 0..24).prop_map(|tokens| tokens.concat())
}

/// One word of the language, and some awkward values for it.
fn call() -> impl Strategy<Value = String> {
    let word = prop_oneof![0..=0xFF_u16, 0xBB00..0xBB6A_u16, 0xEF00..0xEF38_u16];
    let values = "0|1|2|⁻1|.5|99|ᴇ12|9ᴇ99|⁻9ᴇ99|ᴇ⁻99|𝑖|X|L₁|L₂|{0}|[A]|Str1|\"\"|Y₁|1/X";
    let value = select(values.split('|').collect::<Vec<_>>());
    (word, vec(value, 0..6), 0..4).prop_map(|(word, values, place)| {
        let before = if place == 0 { values.last().copied().unwrap_or_default() } else { "" };
        format!(
            "{{1,2,4→L₁:ClrList L₂:[[1,2][3,4→[A]:\"X→Str1:\"X²→Y₁\n{before}\\{{#{word:02X}}}{}\n",
            values.join(",")
        )
    })
}

fn survive(file: SourceFile) {
    Ti83.recognise(&file);
    Ti83.outline(&file);
    if let Ok(calculator) = Ti83.boot(&[file], &BootOptions::default(), &mut Vec::new()) {
        let mut rig = Rig::new(calculator);
        play(&mut rig, "press 2;press down;press enter");
        rig.cartridge.draw(&View::default());
        assert_eq!(rig.cartridge.facts().graph.unwrap().len(), 63);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(83), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_tokens_list_and_convert_back(tokens in token_bytes()) {
        let file = program_file(&tokens);
        let text = list(&file);
        // The version byte is worked out afresh, and with it the checksum.
        let data = |file: &[u8]| file[69..file.len() - 2].to_vec();
        prop_assert_eq!(data(&convert(listing(&text), "8xp")), data(file.bytes()), "{}", text);
    }

    #[test]
    fn any_tokens_run_without_a_panic(tokens in token_bytes()) {
        survive(program_file(&tokens));
    }

    #[test]
    fn any_word_takes_any_values_without_a_panic(text in call()) {
        survive(listing(&text));
    }

    #[test]
    fn a_damaged_file_is_refused_or_run(name in select(&["chart.83g", "packed.8xg", "memory.8xg"][..]), damage in vec(any::<(usize, u8)>(), 1..6)) {
        let mut bytes = sample(name).bytes().to_vec();
        for (at, byte) in damage {
            let length = bytes.len();
            bytes[at % length] = byte;
        }
        survive(SourceFile::new(name, bytes));
    }
}

#[test]
fn deep_or_endless_expressions_end_in_a_message() {
    for (text, code) in [
        ("(".repeat(5000) + "1", "MEMORY"),
        ("2".to_owned() + &"!".repeat(5000), "MEMORY"),
        (format!("\"{}Y₁→Y₁\nY₁", "abs(".repeat(110)), "MEMORY"),
        ("\"AB→Str1\nWhile 1\nStr1+Str1→Str1\nEnd".to_owned(), "MEMORY"),
        ("Σ(1,X,1,ᴇ13)".to_owned(), "endless statement"),
    ] {
        let status = play(&mut start(listing(&text)), "");
        assert!(
            matches!(&status, Status::Error(fault) | Status::Unsupported(fault) if fault.code == code),
            "{status:?}"
        );
    }
}
