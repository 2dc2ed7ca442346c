//! Compares a report with what a case expects. Only the fields that are present count.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use typein_runtime::{Report, RunStatus};

/// Stands for graphics and the cursor, whose shapes depend on a font.
const ANY_CELL: char = '\u{fffd}';
const TIME_TOLERANCE: f64 = 0.02;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expectation {
    pub status: Option<RunStatus>,
    /// `Some(None)` expects no error.
    #[serde(deserialize_with = "present")]
    pub error: Option<Option<ExpectedError>>,
    pub screen: Option<Vec<String>>,
    pub memory: BTreeMap<String, String>,
    pub pixels: Pixels,
    pub seconds: Option<f64>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct ExpectedError {
    code: String,
    #[serde(default, deserialize_with = "present")]
    line: Option<Option<u32>>,
}

/// As (row, column).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Pixels {
    on: Vec<(usize, usize)>,
    off: Vec<(usize, usize)>,
}

/// Tells a field that is `null` from one that is absent.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

impl Expectation {
    pub fn difference(&self, report: &Report) -> Option<String> {
        let checks = [Self::outcome, Self::text, Self::bytes, Self::graph, Self::time];
        checks.iter().find_map(|check| check(self, report))
    }

    fn outcome(&self, report: &Report) -> Option<String> {
        let same_error = match (&self.error, &report.error) {
            (None, _) | (Some(None), None) => true,
            (Some(Some(want)), Some(got)) => {
                want.code == got.code && want.line.is_none_or(|line| line == got.line)
            }
            _ => false,
        };
        (!same_error || self.status.is_some_and(|status| status != report.status)).then(|| {
            format!(
                "want {:?} {:?}, got {:?} {:?}",
                self.status, self.error, report.status, report.error
            )
        })
    }

    fn text(&self, report: &Report) -> Option<String> {
        let screen = self.screen.as_ref()?;
        (0..screen.len().max(report.screen.len())).find_map(|row| {
            let [want, got] =
                [screen, &report.screen].map(|rows| rows.get(row).map_or("", String::as_str));
            let width = want.len().max(got.len());
            let [wanted, seen] =
                [want, got].map(|text| text.chars().chain(std::iter::repeat(' ')).take(width));
            let differs =
                wanted.zip(seen).any(|(wanted, seen)| wanted != ANY_CELL && wanted != seen);
            differs.then(|| format!("row {row}: want {want:?}, got {got:?}"))
        })
    }

    fn bytes(&self, report: &Report) -> Option<String> {
        self.memory.iter().find_map(|(span, want)| {
            let got = report.memory.get(span).map_or("", String::as_str);
            let at = (0..want.len())
                .step_by(2)
                .find(|&at| want.get(at..at + 2) != got.get(at..at + 2))?;
            let [want, got] =
                [want, got].map(|hex| hex.chars().skip(at).take(16).collect::<String>());
            Some(format!("memory {span}, byte {}: want {want}, got {got}", at / 2))
        })
    }

    fn graph(&self, report: &Report) -> Option<String> {
        let pixel = |row: usize, column: usize| {
            report.graph.as_ref()?.get(row)?.as_bytes().get(column).copied()
        };
        [("on", b'#', &self.pixels.on), ("off", b'.', &self.pixels.off)].into_iter().find_map(
            |(state, mark, places)| {
                let (row, column) =
                    places.iter().find(|&&(row, column)| pixel(row, column) != Some(mark))?;
                Some(format!("pixel {row},{column} is not {state}"))
            },
        )
    }

    fn time(&self, report: &Report) -> Option<String> {
        let want = self.seconds?;
        ((report.seconds - want).abs() > TIME_TOLERANCE * want)
            .then(|| format!("seconds: want {want}, got {}", report.seconds))
    }
}

#[cfg(test)]
mod tests {
    use typein_runtime::ErrorReport;

    use super::*;

    fn differs(expect: &str) -> bool {
        let report = Report {
            machine: Some("c64"),
            game: None,
            status: RunStatus::Error,
            error: Some(ErrorReport {
                code: "SYNTAX".into(),
                line: Some(10),
                message: String::new(),
            }),
            seconds: 1.0,
            state: Vec::new(),
            screen: vec!["AB".into()],
            graph: Some(vec!["#.".into()]),
            memory: BTreeMap::from([("0:2".into(), "0102".into())]),
            notices: Vec::new(),
        };
        serde_json::from_str::<Expectation>(expect).unwrap().difference(&report).is_some()
    }

    #[test]
    fn each_field_can_agree_and_can_differ() {
        for (same, other) in [
            (r#"{"status": "error"}"#, r#"{"status": "waiting"}"#),
            ("{}", r#"{"error": null}"#),
            (r#"{"error": {"code": "SYNTAX"}}"#, r#"{"error": {"code": "SYNTAX", "line": null}}"#),
            (r#"{"screen": ["A\ufffd\ufffd"]}"#, r#"{"screen": ["A"]}"#),
            (r#"{"memory": {"0:2": "0102"}}"#, r#"{"memory": {"0:2": "0103"}}"#),
            (r#"{"pixels": {"on": [[0, 0]]}}"#, r#"{"pixels": {"off": [[0, 0]]}}"#),
            (r#"{"seconds": 1.02}"#, r#"{"seconds": 1.03}"#),
        ] {
            assert!(!differs(same), "{same}");
            assert!(differs(other), "{other}");
        }
    }
}
