use typein_core::digest;

use super::*;

const SAMPLE: &str = include_str!("../../../tests/maze/lesson-1.txt");

fn at_step(step: u32) -> Lesson {
    Lesson::new(&Setup::default().with("step", step))
}

fn run(lesson: &mut Lesson, seconds: u32) {
    lesson.advance(50 * seconds, &mut Speaker::off());
}

fn after(step: u32, seconds: u32) -> Lesson {
    let mut lesson = at_step(step);
    run(&mut lesson, seconds);
    lesson
}

fn press(lesson: &mut Lesson, keys: &str) {
    keys.chars()
        .map(|key| if key == '\t' { Key::Tab } else { Key::typing(key) })
        .for_each(|key| lesson.input(Input::Type(key)));
}

fn bytes(lesson: &Lesson, start: u16, length: u16) -> Vec<u8> {
    (start..start + length).map(|address| lesson.peek(address).unwrap()).collect()
}

fn screen_holds_only(lesson: &Lesson, codes: [u8; 2]) -> bool {
    bytes(lesson, 1024, 1000).iter().all(|code| codes.contains(code))
}

fn screen_says(lesson: &Lesson, text: &str) -> bool {
    lesson.machine.facts().screen.unwrap().iter().any(|row| row.trim() == text)
}

#[test]
fn each_step_shows_what_its_text_claims() {
    assert_eq!(after(1, 30).status(), Status::Running);
    assert_eq!(bytes(&after(2, 25), 1024 + 23 * 40, 80), [b' '; 80]);
    assert!(screen_holds_only(&after(3, 17), [205, 206]));
    assert!(screen_holds_only(&after(4, 17), [109, 110]));
    assert!(screen_says(&after(5, 1), "77  78"));
    assert!(screen_says(&after(6, 3), "0 DIFFER"));
    assert_eq!(after(7, 16).facts().get("longest"), Some(&Fact::Number(274)));

    let seeded = after(9, 12);
    let band = |row: u16| bytes(&seeded, 1024 + 40 * row, 160);
    assert!(band(1) == band(11) && band(1) != band(6));

    let walked = bytes(&after(10, 40), 55296, 1000);
    assert!(walked.chunks(40).any(|row| row[39] & 15 == 7));
    assert!(screen_says(&after(11, 2), "77  205"));
}

#[test]
fn every_step_fits_the_smallest_view_without_scrolling() {
    for step in 1..=at_step(1).step_count() {
        assert_eq!(draw::most_scroll(&at_step(step)), 0, "step {step}");
    }
}

#[test]
fn a_listing_can_be_changed_run_again_and_restored() {
    let mut lesson = at_step(5);
    press(&mut lesson, "e");
    assert!(lesson.takes_text() && screen_says(&lesson, "20 PRINT PEEK(1024);PEEK(1025)"));
    press(&mut lesson, "10 print chr$(65);chr$(66)\n\t");
    run(&mut lesson, 1);
    assert!(!lesson.takes_text() && screen_says(&lesson, "1  2"));
    press(&mut lesson, "nb");
    run(&mut lesson, 1);
    assert!(screen_says(&lesson, "1  2"));
    press(&mut lesson, "o");
    run(&mut lesson, 1);
    assert!(screen_says(&lesson, "77  78"));
}

#[test]
fn enter_opens_a_steps_tool_before_it_goes_on() {
    let mut lesson = at_step(8);
    press(&mut lesson, "\n");
    assert!(matches!(lesson.focus, Focus::Scanning(_)));
    press(&mut lesson, "\n\n");
    assert_eq!(lesson.facts().get("step"), Some(&Fact::Number(9)));
}

#[test]
fn hurrying_changes_only_the_pace() {
    let mut hurried = at_step(7);
    press(&mut hurried, " ");
    run(&mut hurried, 1);
    assert_eq!(digest(&*hurried.machine), digest(&*after(7, HURRY).machine));
}

#[test]
fn a_teachers_file_is_read_however_it_was_saved() {
    for text in [SAMPLE.to_owned(), format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))] {
        let lesson: LessonText = text.parse().unwrap();
        assert_eq!(
            lesson.steps[0].paragraphs,
            ["Two lines make one paragraph.", "This is another."]
        );
        assert_eq!(lesson.steps[0].listing, "10 PRINT \"{clr}HELLO\"\n");
        assert_eq!((lesson.steps[1].show, lesson.step_count()), (Some(Show::Inspector), 2));
    }
}

#[test]
fn a_faulty_file_is_refused_with_the_line_at_fault() {
    let refusal = |text: &str| text.parse::<LessonText>().unwrap_err();
    assert_eq!(refusal("typein lesson 2\n# A"), LessonError::Version("2".into()));
    assert_eq!(refusal("Just words"), LessonError::NoSteps);
    assert_eq!(refusal("# A\n```\n10 END\n# B\n```"), LessonError::Unclosed(2));
    assert_eq!(refusal("# A\n```\n1 END\n```\n```\n```"), LessonError::SecondListing(5));
    assert_eq!(refusal("# A\nshow: off"), LessonError::UnknownShow(2));
    assert!(matches!(refusal("# A\n```\n10 PRINT \"{blurple}\"\n```"), LessonError::Listing(3, _)));
}
