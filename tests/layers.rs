//! The folders of `crates/` are layers, and dependencies point down only.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// From the top. The command, which lies outside `crates/`, is above them all.
const LAYERS: [&str; 11] = [
    "testing", "web", "cabinet", "tools", "net", "games", "machines", "runtime", "hosts", "media",
    "core",
];

fn layer(folder: &Path) -> Option<&str> {
    folder.strip_prefix(Path::new(ROOT).join("crates")).ok()?.iter().next()?.to_str()
}

fn depth(layer: &str) -> usize {
    let depth = LAYERS.iter().position(|&known| known == layer);
    depth.unwrap_or_else(|| panic!("crates/{layer} has no place among the layers"))
}

fn may_depend(user: &str, used: &str, is_for_tests: bool) -> bool {
    match (user, used) {
        (_, "testing") if is_for_tests => true,
        // Only the command chooses a host, and the cabinet has no use for the tools.
        (_, "hosts") | ("cabinet", "tools") => user == used,
        _ => depth(user) <= depth(used),
    }
}

#[test]
fn dependencies_point_down() {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version", "1"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(ROOT).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut checked = 0;
    for package in metadata["packages"].as_array().unwrap() {
        let Some(user) = package["manifest_path"].as_str().map(Path::new).and_then(layer) else {
            continue;
        };
        for dependency in package["dependencies"].as_array().unwrap() {
            let Some(folder) = dependency["path"].as_str() else { continue };
            let used = layer(Path::new(folder));
            assert!(
                used.is_some_and(|used| may_depend(user, used, dependency["kind"] == "dev")),
                "{} may not depend on {}",
                package["name"],
                dependency["name"]
            );
            checked += 1;
        }
    }
    assert!(checked > LAYERS.len(), "the crates were not found");
}

#[test]
fn the_rule_refuses_what_it_should() {
    for (user, used) in
        [("net", "cabinet"), ("cabinet", "tools"), ("runtime", "hosts"), ("core", "testing")]
    {
        assert!(!may_depend(user, used, false), "{user} on {used}");
    }
}

#[test]
fn no_other_crate_reaches_into_a_game() {
    let files = ["src", "crates"]
        .into_iter()
        .flat_map(|top| walkdir::WalkDir::new(Path::new(ROOT).join(top)));
    for path in files.map(|entry| entry.unwrap().into_path()) {
        let within = path.strip_prefix(ROOT).unwrap();
        let is_test = within
            .iter()
            .any(|part| ["tests", "tests.rs", "benches"].iter().any(|name| part == *name));
        let is_exempt = is_test || matches!(layer(&path), Some("games" | "testing"));
        if is_exempt || path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let source = fs::read_to_string(&path).unwrap();
        let code = source.split("#[cfg(test)]").next().unwrap();
        for game in typein_games::GAMES {
            assert!(!code.contains(&format!("{game}::")), "{} names {game}", within.display());
        }
    }
}
