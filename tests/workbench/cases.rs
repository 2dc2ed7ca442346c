//! Files as people really have them. Each folder of `cases/` has an `expected.jsonl`, in which a
//! row has the command's `args` and its `right` results, any one of which will do: an `exit`
//! status, with text that the output `has` or `lacks` in either case of letters.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::Desk;

fn passes(folder: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/workbench/cases").join(folder);
    let desk = Desk::with(&[]);
    for file in fs::read_dir(&folder).unwrap().flatten() {
        fs::copy(file.path(), desk.0.path().join(file.file_name())).unwrap();
    }
    let failure = |row: &str| {
        let case: Value = serde_json::from_str(row).unwrap();
        let texts = |list: &Value| -> Vec<String> {
            list.as_array()
                .into_iter()
                .flatten()
                .map(|it| it.as_str().unwrap().to_owned())
                .collect()
        };
        let arguments = texts(&case["args"]);
        let done = desk.command(&arguments[0]).args(&arguments[1..]).output().unwrap();
        let mut output = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        for file in arguments.iter().filter(|argument| desk.path(argument).is_file()) {
            output = output.replace(file, "FILE");
        }
        let has = |text: &String| output.to_lowercase().contains(&text.to_lowercase());
        let holds = |right: &Value| {
            right["exit"].as_i64() == done.status.code().map(i64::from)
                && texts(&right["has"]).iter().all(has)
                && !texts(&right["lacks"]).iter().any(has)
        };
        let is_right = case["right"].as_array().unwrap().iter().any(holds);
        (!is_right).then(|| format!("{}: {}\n{}", arguments.join(" "), done.status, output.trim()))
    };
    let cases = fs::read_to_string(folder.join("expected.jsonl")).unwrap();
    let failures: Vec<_> = cases.lines().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn reading() {
    passes("reading");
}

#[test]
fn checking() {
    passes("checking");
}
