//! Asking the user before a program touches a file of theirs.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    Given,
    Refused,
    Ask,
}

/// What a program wants to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// See the user's files, all of them.
    Read,
    Replace,
    Delete,
    Rename,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// For this file, until the run ends.
    Yes,
    YesToAll,
    /// This once.
    No,
    NoToAll,
}

/// The program waits until this is answered. One that is dropped is asked again.
#[derive(Clone, Debug)]
pub struct Question {
    pub act: Act,
    /// Where the file is; empty for [`Act::Read`].
    pub place: String,
    name: String,
    answer: Arc<OnceLock<Answer>>,
}

impl Question {
    pub fn answer(&self, answer: Answer) {
        self.answer.get_or_init(|| answer);
    }
}

pub(super) enum Verdict {
    Yes,
    No,
    Asking,
}

/// Remembers the user's answers for one run.
pub(super) struct Gate {
    consent: Consent,
    asks: bool,
    allowed: BTreeSet<String>,
    question: Option<Question>,
    is_shown: bool,
}

impl Gate {
    pub fn new(consent: Consent) -> Self {
        let asks = consent == Consent::Ask;
        Self { consent, asks, allowed: BTreeSet::new(), question: None, is_shown: false }
    }

    /// Whether any consent came by way of a question.
    pub fn asks(&self) -> bool {
        self.asks
    }

    pub fn pass(&mut self, act: Act, name: &str, place: impl FnOnce() -> String) -> Verdict {
        let asked = self.question.take().filter(|question| question.name == name);
        match asked.as_ref().and_then(|question| question.answer.get()) {
            Some(Answer::Yes) => _ = self.allowed.insert(name.to_owned()),
            Some(Answer::YesToAll) => self.consent = Consent::Given,
            Some(Answer::No) => return Verdict::No,
            Some(Answer::NoToAll) => self.consent = Consent::Refused,
            None => {}
        }
        match self.consent {
            _ if self.allowed.contains(name) => Verdict::Yes,
            Consent::Given => Verdict::Yes,
            Consent::Refused => Verdict::No,
            Consent::Ask => {
                let name = name.to_owned();
                let anew = || Question { act, place: place(), name, answer: Arc::default() };
                (self.question, self.is_shown) = (Some(asked.unwrap_or_else(anew)), false);
                Verdict::Asking
            }
        }
    }

    pub fn take_question(&mut self) -> Option<Question> {
        self.question.clone().filter(|_| !std::mem::replace(&mut self.is_shown, true))
    }
}
