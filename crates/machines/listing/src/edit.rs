//! Changes to a file's text, as data.

use crate::Span;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// The edit that would mend what a [`Diagnostic`](crate::Diagnostic) is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub edit: Edit,
    /// Nothing else can have been meant, so it may be made unasked.
    pub is_sure: bool,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

/// A text after some edits, with the way back to the text before them.
pub struct Edited {
    pub text: String,
    /// For each edit in order, what it wrote and what it replaced.
    moves: Vec<(Span, Span)>,
}

impl Edited {
    /// Of two edits that overlap, the later is not made.
    pub fn new<'a>(original: &str, edits: impl IntoIterator<Item = &'a Edit>) -> Self {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort();
        let (mut text, mut moves, mut copied) = (String::new(), Vec::new(), 0);
        for edit in edits {
            let Some(before) = original.get(copied..edit.span.start) else { continue };
            text += before;
            moves.push((Span::new(text.len(), text.len() + edit.text.len()), edit.span));
            text += &edit.text;
            copied = edit.span.end;
        }
        Self { text: text + &original[copied..], moves }
    }

    /// A span that reaches into an edit covers all that the edit replaced.
    pub fn origin(&self, span: Span) -> Span {
        self.moved(span, |&(new, old)| (new, old))
    }

    /// The other way: where a span of the text before the edits now is.
    pub fn destination(&self, span: Span) -> Span {
        self.moved(span, |&(new, old)| (old, new))
    }

    fn moved(&self, span: Span, sides: fn(&(Span, Span)) -> (Span, Span)) -> Span {
        let place = |at: usize, is_end: bool| {
            let is_before =
                |edit: &_| sides(edit).0.start < at || sides(edit).0.start == at && !is_end;
            match self.moves[..self.moves.partition_point(is_before)].last().map(sides) {
                None => at,
                Some((from, to)) if at >= from.end => to.end + (at - from.end),
                Some((_, to)) if is_end => to.end,
                Some((_, to)) => to.start,
            }
        };
        let start = place(span.start, false);
        Span::new(start, place(span.end, true).max(start))
    }
}
