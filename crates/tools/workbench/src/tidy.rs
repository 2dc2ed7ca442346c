//! Joins a listing's wrapped rows, and makes every mend that is sure.

use typein_listing::{Diagnostic, Edit, Edited, Platform, Severity, SourceFile, code};

use crate::check;

/// A mend can make another sure: a line that has its number back is one that a jump may name.
const MOST_ROUNDS: usize = 3;

pub struct Tidied {
    pub text: String,
    /// What was mended, with its place in the file as it was.
    pub done: Vec<Diagnostic>,
    /// The errors and warnings that remain, with their places in `text`.
    pub left: Vec<Diagnostic>,
}

pub fn tidy(platform: &dyn Platform, file: &SourceFile) -> Tidied {
    let (mut current, mut rounds, mut done) = (file.clone(), Vec::<Edited>::new(), Vec::new());
    loop {
        let mut found = check(platform, &current);
        let joins: Vec<_> =
            found.iter().filter(|it| it.code == code::LAYOUT).filter_map(sure_edit).collect();
        let may_join = joins.is_empty() || reads_alike(platform, &current, joins);
        let is_made =
            |it: &Diagnostic| sure_edit(it).is_some() && (may_join || it.code != code::LAYOUT);
        let text = current.text().unwrap_or_default();
        let edited = Edited::new(text, found.iter().filter(|it| is_made(it)).filter_map(sure_edit));
        if edited.text == text || rounds.len() == MOST_ROUNDS {
            found.retain(|it| it.severity > Severity::Note);
            done.sort_by_key(|it: &Diagnostic| it.span);
            return Tidied { text: text.to_owned(), done, left: found };
        }
        found.retain(is_made);
        done.extend(found.into_iter().map(|it| rounds.iter().rev().fold(it, Diagnostic::before)));
        current = SourceFile::of_text(file.name(), &*edited.text);
        rounds.push(edited);
    }
}

fn sure_edit(diagnostic: &Diagnostic) -> Option<&Edit> {
    diagnostic.fix.as_ref().filter(|fix| fix.is_sure).map(|fix| &fix.edit)
}

/// Joining can upset what surrounds the rows, such as a viewer's count of them.
fn reads_alike(platform: &dyn Platform, file: &SourceFile, joins: Vec<&Edit>) -> bool {
    let lines = |file: &SourceFile| -> Vec<_> {
        platform
            .outline(file)
            .lines
            .iter()
            .map(|it| (it.number, it.body.text().trim().to_owned()))
            .collect()
    };
    let joined = Edited::new(file.text().unwrap_or_default(), joins).text;
    lines(file) == lines(&SourceFile::of_text(file.name(), joined))
}

impl Tidied {
    /// A row for each mend, and the count.
    pub fn summary(&self, original: &SourceFile) -> String {
        let (locator, text) =
            (crate::report::Locator::new(original), original.text().unwrap_or_default());
        let row = |mend: &Diagnostic| {
            let message = match (sure_edit(mend), &mend.help) {
                (Some(edit), _) if mend.code != code::LAYOUT => {
                    format!("`{}` became `{}`", &text[edit.span.range()], edit.text)
                }
                (_, Some(doubt)) => format!("{}; {doubt}", mend.message),
                _ => mend.message.to_string(),
            };
            format!("{}\n", locator.locate(&Diagnostic { message: message.into(), ..mend.clone() }))
        };
        let rows: String = self.done.iter().map(row).collect();
        format!(
            "{rows}Made {}, and left {}.",
            crate::report::count(self.done.len(), "change"),
            crate::report::count(self.left.len(), "problem")
        )
    }
}
