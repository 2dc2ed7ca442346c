//! A graph database: the setup of one graphing mode, in the bytes that a file holds it in.

use super::{Equation, Mode, Setup, Style};
use crate::basic::value::Text;
use crate::error::{Error, Lack, Result};
use crate::formats::{Reader, write_real, write_sized};
use crate::token;

const MODE_CODES: [(Mode, u8); 3] =
    [(Mode::Function, 0x10), (Mode::Parametric, 0x40), (Mode::Polar, 0x20)];
const SEQUENCE_CODE: u8 = 0x80;
const SEQUENCE_FORMAT: u8 = 0x80;
const EQUATION_TYPE: u8 = 0x03;
const SELECTED: u8 = 0x20;
const LACK: Error = Error::Unsupported(Lack::Feature("a graph database of sequences"));

pub fn store(setup: &Setup) -> Result<Vec<u8>> {
    let code = MODE_CODES.iter().find(|(mode, _)| *mode == setup.mode).ok_or(LACK)?.1;
    let [switches, more_switches] = setup.switches.to_le_bytes();
    let mut bytes = vec![0, code, switches, SEQUENCE_FORMAT, more_switches];
    for token in setup.mode.settings() {
        write_real(&mut bytes, setup.get(token), 0);
    }
    bytes.extend(setup.mode.curves().iter().map(|curve| setup.equation(curve[0]).style as u8));
    for equation in setup.mode.equations().map(|token| setup.equation(token)) {
        bytes.push(EQUATION_TYPE | if equation.is_on { SELECTED } else { 0 });
        write_sized(&mut bytes, &token::to_bytes(&equation.text));
    }
    Ok(bytes)
}

/// The setup, with what the database holds in place of its own.
pub fn recall(bytes: &[u8], setup: &Setup) -> Result<Setup> {
    if bytes.get(1) == Some(&SEQUENCE_CODE) {
        return Err(LACK);
    }
    read(&mut Reader::new(bytes), setup.clone()).ok_or(Error::Invalid)
}

fn read(reader: &mut Reader, mut setup: Setup) -> Option<Setup> {
    let [_, code, switches, _, more_switches] = reader.array()?;
    setup.mode = MODE_CODES.iter().find(|(_, known)| *known == code)?.0;
    setup.switches = u16::from_le_bytes([switches, more_switches]);
    for token in setup.mode.settings() {
        setup.set(token, reader.real()?);
    }
    let curves = setup.mode.curves();
    for (curve, &style) in curves.iter().zip(reader.bytes(curves.len())?) {
        let style = Style::ALL.get(usize::from(style)).copied().unwrap_or_default();
        for &token in curve {
            let is_on = reader.byte()? & SELECTED != 0;
            let text = Text::new(token::from_bytes(reader.sized()?));
            setup.equations.insert(token, Equation { text, is_on, style });
        }
    }
    Some(setup)
}
