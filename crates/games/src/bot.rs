//! A computer player that plays in lines of text, for `typein bot`.

use std::io::{self, BufRead, Read, Write};

/// No answer comes near this many bytes.
const LONGEST_LINE: u64 = 200;

pub trait Bot {
    /// Tells a person how to answer.
    fn instructions(&self) -> String;

    /// The move that it wants answered.
    fn next_move(&self) -> String;

    /// Takes in an answer, and perhaps has a remark for a person. Fails with what is wrong with it.
    fn hear(&mut self, answer: &str) -> Result<Option<String>, String>;
}

impl dyn Bot {
    /// Plays until either stream ends. `person` is how to speak to one, if a person is answering.
    pub fn play(
        &mut self,
        mut answers: impl BufRead,
        mut moves: impl Write,
        person: Option<fn(&str)>,
    ) -> Result<(), String> {
        let remark = person.unwrap_or(|_| {});
        remark(&self.instructions());
        loop {
            match writeln!(moves, "{}", self.next_move()).and_then(|()| moves.flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
                written => written.map_err(|error| format!("cannot write a move: {error}"))?,
            }
            let line = next_line(&mut answers)
                .map_err(|error| format!("cannot read an answer: {error}"))?;
            let Some(line) = line else { return Ok(()) };
            match self.hear(&line) {
                Ok(None) => {}
                // A person can answer again, but a program would only go further astray.
                Err(mistake) if person.is_none() => return Err(mistake),
                Ok(Some(words)) | Err(words) => remark(&words),
            }
        }
    }
}

/// The next line that is not blank.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    loop {
        let mut bytes = Vec::new();
        if input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            return Ok(Some(line.to_owned()));
        }
    }
}
