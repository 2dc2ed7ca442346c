//! A screen as a file that can be kept beside a listing, and how two of them differ.

use similar::{Algorithm, ChangeTag, capture_diff_slices};
use typein_listing::{physical_lines, printable};

/// In an expected screen this matches any cell, as it does in a conformance case.
const ANY_CELL: char = char::REPLACEMENT_CHARACTER;

/// What a `.screen` file holds: the text, then the graph screen if there is one to keep.
pub fn to_text(screen: &[String], graph: Option<&[String]>) -> String {
    let graph =
        graph.into_iter().flat_map(|rows| [""].into_iter().chain(rows.iter().map(String::as_str)));
    let used = screen.iter().rposition(|row| !row.trim().is_empty()).map_or(0, |last| last + 1);
    screen[..used]
        .iter()
        .map(|row| row.trim_end())
        .chain(graph)
        .flat_map(|row| [row, "\n"])
        .collect()
}

/// The rows that differ among those that do not, or `None` if the screens are the same. Line ends
/// and trailing blanks do not count, since editors and version control change them.
pub fn difference(expected: &str, actual: &str) -> Option<String> {
    const CONTEXT_ROWS: usize = 2;
    let (expected, actual) = (rows(expected), rows(actual));
    let row =
        |rows: &[&'_ str], index: usize| rows.get(index).copied().unwrap_or_default().to_owned();
    let height = expected.len().max(actual.len());
    if (0..height)
        .all(|index| first_difference(&row(&expected, index), &row(&actual, index)).is_none())
    {
        return None;
    }
    let steps = capture_diff_slices(Algorithm::Myers, &expected, &actual);
    let mut text = String::new();
    for group in similar::group_diff_ops(steps, CONTEXT_ROWS) {
        if !text.is_empty() {
            text.push_str("   ...\n");
        }
        for step in group {
            for change in step.iter_changes(&expected, &actual) {
                let (sign, index) = match change.tag() {
                    ChangeTag::Equal => (' ', change.new_index()),
                    ChangeTag::Delete => ('-', change.old_index()),
                    ChangeTag::Insert => ('+', change.new_index()),
                };
                let number = index.unwrap_or_default() + 1;
                text.push_str(&format!("{sign} {number:2} | {}\n", printable(change.value())));
            }
            if let (&[one], &[other]) = (&expected[step.old_range()], &actual[step.new_range()])
                && let Some(column) = first_difference(one, other)
            {
                text.push_str(&format!("     | {:column$}^\n", ""));
            }
        }
    }
    Some(text)
}

/// A new screen that has the wildcards of the old one: in each row that an old one still matches,
/// and where a row has kept its place and its start.
pub fn with_wildcards(actual: &str, expected: &str) -> String {
    let old = rows(expected);
    let kept = |(index, row): (usize, &str)| {
        let start = |old: &&str| old.split_once(ANY_CELL).map(|(start, _)| row.starts_with(start));
        let has_moved = |old: &&&str| {
            let is_telling = old.contains(ANY_CELL) && old.contains(|c| c != ANY_CELL && c != ' ');
            is_telling && first_difference(old, row).is_none()
        };
        let in_place = old.get(index).filter(|old| start(old) == Some(true));
        let mask = old.iter().find(has_moved).or(in_place).unwrap_or(&"");
        let (mut cells, mut text) = (row.chars(), String::new());
        for wanted in mask.chars() {
            let seen = cells.next().unwrap_or(' ');
            text.push(if wanted == ANY_CELL { wanted } else { seen });
        }
        (text + cells.as_str()).trim_end().to_owned() + "\n"
    };
    actual.lines().enumerate().map(kept).collect()
}

fn rows(text: &str) -> Vec<&str> {
    let text = text.trim_end();
    physical_lines(text).map(|row| text[row.range()].trim_end()).collect()
}

fn first_difference(expected: &str, actual: &str) -> Option<usize> {
    let width = expected.chars().count().max(actual.chars().count());
    let padded =
        |row: &'_ str| row.chars().chain(std::iter::repeat(' ')).take(width).collect::<Vec<_>>();
    let mut cells = padded(expected).into_iter().zip(padded(actual));
    cells.position(|(wanted, seen)| wanted != seen && wanted != ANY_CELL)
}
