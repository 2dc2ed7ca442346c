use typein_core::Random;
use typein_link::{Link, LinkError};

const VERSION_1: &str = include_str!("version-1.txt").trim_ascii();

fn maze() -> Link {
    with_file(b"10 PRINT CHR$(205.5+RND(1)); : GOTO 10\n".to_vec())
}

fn with_file(bytes: Vec<u8>) -> Link {
    Link { machine: "c64".into(), program: None, files: vec![("maze.bas".into(), bytes)] }
}

#[test]
fn a_link_of_version_1_opens_even_with_punctuation_after_it() {
    for tail in ["", ").", "&from=mail"] {
        assert_eq!(Link::from_address(&format!("{VERSION_1}{tail}")), Ok(maze()));
    }
}

#[test]
fn several_files_and_a_choice_of_program_come_back() {
    let files = vec![("é.8xg".into(), (0..=255).collect()), ("empty".into(), Vec::new())];
    let link = Link { machine: "ti83".into(), program: Some("MAIN".into()), files };
    let url = link.url("https://example.org/typein/#editor").unwrap();
    let fragment = url.strip_prefix("https://example.org/typein/#").unwrap();
    assert_eq!(Link::from_address(fragment), Ok(link));
}

#[test]
fn a_link_that_is_cut_short_or_altered_never_runs_as_something_else() {
    for at in 0..VERSION_1.len() {
        assert_eq!(Link::from_address(&VERSION_1[..at]), Err(LinkError::Damaged), "cut at {at}");
        let altered = format!("{}A{}", &VERSION_1[..at], &VERSION_1[at + 1..]);
        assert!(Link::from_address(&altered).ok().is_none_or(|link| link == maze()), "{altered}");
    }
}

#[test]
fn a_newer_version_is_named() {
    assert_eq!(Link::from_address("program=2.abc"), Err(LinkError::Newer(2)));
}

#[test]
fn what_no_browser_would_open_is_refused() {
    let mut random = Random::new(1, 0);
    let noise = with_file((0..800_000).map(|_| random.below(256) as u8).collect());
    assert_eq!(noise.url("https://example.org/"), Err(LinkError::TooLarge));
    assert_eq!(Link::from_address(&noise.to_fragment().unwrap()), Err(LinkError::TooLarge));
    assert_eq!(with_file(vec![0; 21 << 20]).to_fragment(), Err(LinkError::TooLarge));
}
