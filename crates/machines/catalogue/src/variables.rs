//! Which of a running machine's variables a line mentions.

use typein_core::{Machine, Variable};
use typein_listing::{Platform, SourceFile, TokenKind};

/// Those that this line of its program mentions, under any spelling that the machine takes for them.
pub fn variables_in(machine: &dyn Machine, line: &str) -> Vec<Variable> {
    let Some(platform) = crate::platform(machine.name()) else { return Vec::new() };
    let in_line = keys(platform, line);
    // A variable's name alone is no line, so it is spelled out as one to learn its key.
    let (start, index) = if platform.numbers_its_lines() { ("1 PRINT ", "(1)") } else { ("", "") };
    let is_in_line = |variable: &Variable| {
        let line = format!("{start}{}", variable.name.replace("()", index));
        keys(platform, &line).iter().any(|key| in_line.contains(key))
    };
    machine.variables().into_iter().filter(is_in_line).collect()
}

fn keys(platform: &dyn Platform, line: &str) -> Vec<String> {
    let lines = platform.outline(&SourceFile::new("LINE", line)).lines;
    (lines.into_iter().flat_map(|line| line.tokens))
        .filter_map(|token| match token.kind {
            TokenKind::Variable { key, .. } => Some(key),
            _ => None,
        })
        .collect()
}
