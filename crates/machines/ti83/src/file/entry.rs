//! One variable as a file holds it.

use super::bytes::write_word;
use super::{Reader, write_real, write_sized};
use crate::graph::setting;
use crate::memory::{Item, ListName, Name, prefix};
use crate::number::{Complex, Number, Real};
use crate::token::{self, Token};
use crate::value::{Matrix, REAL_SIZE, Text, Value};

/// The type bytes.
pub mod kind {
    pub const REAL: u8 = 0x00;
    pub const LIST: u8 = 0x01;
    pub const MATRIX: u8 = 0x02;
    pub const EQUATION: u8 = 0x03;
    pub const STRING: u8 = 0x04;
    pub const PROGRAM: u8 = 0x05;
    pub const PROTECTED_PROGRAM: u8 = 0x06;
    pub const PICTURE: u8 = 0x07;
    pub const DATABASE: u8 = 0x08;
    pub const NEW_EQUATION: u8 = 0x0B;
    pub const COMPLEX: u8 = 0x0C;
    pub const COMPLEX_LIST: u8 = 0x0D;
    pub const WINDOW: u8 = 0x0F;
    pub const APPLICATION_DATA: u8 = 0x15;
    pub const GROUP: u8 = 0x17;
    /// The bits above these are flags.
    pub const MASK: u8 = 0x1F;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: u8,
    pub name: [u8; 8],
    pub version: u8,
    pub is_archived: bool,
    pub data: Vec<u8>,
}

pub enum Content {
    Program {
        name: String,
        tokens: Vec<Token>,
        is_protected: bool,
    },
    Variable(Name, Item),
    Window(Vec<(Token, Real)>),
    /// A kind that BASIC cannot use.
    Other,
}

impl Entry {
    fn new(kind: u8, name: &[u8], data: Vec<u8>) -> Self {
        let name = std::array::from_fn(|index| name.get(index).copied().unwrap_or(0));
        Self { kind, name, version: 0, is_archived: false, data }
    }

    pub fn program(name: &str, tokens: &[Token], is_protected: bool) -> Self {
        let kind = if is_protected { kind::PROTECTED_PROGRAM } else { kind::PROGRAM };
        Self::new(
            kind,
            &token::to_bytes(&token::from_characters(name)),
            sized(&token::to_bytes(tokens)),
        )
    }

    pub fn variable(name: Name, item: &Item) -> Self {
        let mut data = Vec::new();
        let kind = match (name, item) {
            (_, Item::Value(value)) => write_value(&mut data, value, name),
            (name, Item::Bytes(bytes)) => {
                write_sized(&mut data, bytes);
                if matches!(name, Name::Picture(_)) { kind::PICTURE } else { kind::DATABASE }
            }
        };
        match name {
            Name::List(list) => {
                Self::new(kind, &[&[prefix::LIST], &list.bytes()[..]].concat(), data)
            }
            _ => Self::new(kind, &token::to_bytes(&name.tokens()), data),
        }
    }

    pub fn is_program(&self) -> bool {
        matches!(self.kind & kind::MASK, kind::PROGRAM | kind::PROTECTED_PROGRAM)
    }

    /// What messages and `--program` call it.
    pub fn title(&self) -> String {
        let letters = self.name.iter().take_while(|&&byte| byte != 0);
        let spelt =
            || letters.flat_map(|&byte| Token(byte.into()).shown().chars().next()).collect();
        self.variable_name()
            .filter(|_| !self.is_program())
            .map_or_else(spelt, |name| name.to_string())
    }

    /// `None` if its data is not what its type calls for.
    pub fn content(&self) -> Option<Content> {
        let mut data = Reader::new(&self.data);
        let kind = self.kind & kind::MASK;
        let item = match kind {
            kind::PROGRAM | kind::PROTECTED_PROGRAM => {
                let tokens = token::from_bytes(data.sized()?);
                return Some(Content::Program {
                    name: self.title(),
                    tokens,
                    is_protected: kind != kind::PROGRAM,
                });
            }
            kind::WINDOW => {
                data.bytes(3)?;
                let order =
                    setting::WINDOW.into_iter().chain(setting::POLAR).chain(setting::PARAMETRIC);
                return order
                    .map(|token| Some((token, data.real()?)))
                    .collect::<Option<_>>()
                    .map(Content::Window);
            }
            kind::PICTURE | kind::DATABASE => Item::Bytes(data.sized()?.into()),
            kind::REAL | kind::COMPLEX => {
                Item::Value(read_number(&mut data, kind == kind::COMPLEX)?.into())
            }
            kind::LIST | kind::COMPLEX_LIST => {
                let numbers = (0..data.word()?).map(|_| read_number(&mut data, kind != kind::LIST));
                Item::Value(Value::from_numbers(numbers.collect::<Option<_>>()?).ok()?)
            }
            kind::MATRIX => {
                let [columns, rows] = data.array()?.map(usize::from);
                let cell = |_, _| data.real().ok_or(crate::error::Error::Invalid);
                Item::Value(Matrix::build(rows, columns, cell).ok()?.into())
            }
            kind::STRING | kind::EQUATION | kind::NEW_EQUATION => {
                Item::Value(Text::new(token::from_bytes(data.sized()?)).into())
            }
            _ => return Some(Content::Other),
        };
        Some(self.variable_name().map_or(Content::Other, |name| Content::Variable(name, item)))
    }

    /// `None` for a name that no program can spell, or one that does not suit the type.
    pub fn variable_name(&self) -> Option<Name> {
        let kind = self.kind & kind::MASK;
        if matches!(kind, kind::LIST | kind::COMPLEX_LIST) {
            let name = self.name.strip_prefix(&[prefix::LIST]).unwrap_or(&self.name);
            return Some(Name::List(ListName::from_bytes(name)));
        }
        Name::of(token::from_bytes(&self.name)[0]).filter(|name| match name {
            Name::Letter(_) => matches!(kind, kind::REAL | kind::COMPLEX),
            Name::Matrix(_) => kind == kind::MATRIX,
            Name::Text(_) => kind == kind::STRING,
            Name::Picture(_) => kind == kind::PICTURE,
            Name::Database(_) => kind == kind::DATABASE,
            Name::Equation(_) => matches!(kind, kind::EQUATION | kind::NEW_EQUATION),
            Name::Setting(_) => kind == kind::REAL,
            Name::List(_) | Name::Statistic(_) => false,
        })
    }

    /// The variables inside a group variable.
    pub(super) fn members(&self) -> Option<Vec<Self>> {
        let mut reader = Reader::new(Reader::new(&self.data).sized()?);
        let mut members = Vec::new();
        while !reader.rest().is_empty() {
            let [kind, _, version, ..] = reader.array::<6>()?;
            let kind = kind & kind::MASK;
            let name_bytes = match kind {
                kind::PROGRAM | kind::PROTECTED_PROGRAM | kind::APPLICATION_DATA => {
                    reader.byte()?
                }
                kind::LIST | kind::COMPLEX_LIST => reader.byte()?,
                _ => 3,
            };
            let name = reader.bytes(name_bytes.into())?;
            let data = reader.bytes(data_size(kind, reader)?)?;
            members.push(Self { version, ..Self::new(kind, name, data.to_vec()) });
        }
        Some(members)
    }
}

fn data_size(kind: u8, mut data: Reader) -> Option<usize> {
    Some(match kind {
        kind::REAL => REAL_SIZE,
        kind::COMPLEX => 2 * REAL_SIZE,
        kind::LIST => 2 + data.word()? * REAL_SIZE,
        kind::COMPLEX_LIST => 2 + data.word()? * 2 * REAL_SIZE,
        kind::MATRIX => 2 + usize::from(data.byte()?) * usize::from(data.byte()?) * REAL_SIZE,
        _ => 2 + data.word()?,
    })
}

fn sized(bytes: &[u8]) -> Vec<u8> {
    let mut data = Vec::new();
    write_sized(&mut data, bytes);
    data
}

fn read_number(data: &mut Reader, is_complex: bool) -> Option<Number> {
    let re = data.real()?;
    Some(if is_complex { Complex { re, im: data.real()? }.into() } else { re.into() })
}

fn write_number(out: &mut Vec<u8>, number: Number) -> u8 {
    let Number::Complex(Complex { re, im }) = number else {
        write_real(out, number.complex().re, kind::REAL);
        return kind::REAL;
    };
    write_real(out, re, kind::COMPLEX);
    write_real(out, im, kind::COMPLEX);
    kind::COMPLEX
}

/// Gives the type byte.
fn write_value(out: &mut Vec<u8>, value: &Value, name: Name) -> u8 {
    match value {
        Value::Real(real) => write_number(out, (*real).into()),
        Value::Complex(complex) => write_number(out, (*complex).into()),
        Value::List(list) => {
            write_word(out, list.len());
            let element = list.iter().fold(kind::REAL, |_, &number| write_number(out, number));
            if element == kind::COMPLEX { kind::COMPLEX_LIST } else { kind::LIST }
        }
        Value::Matrix(matrix) => {
            out.extend([matrix.columns() as u8, matrix.rows() as u8]);
            matrix.cells().iter().for_each(|&cell| write_real(out, cell, kind::REAL));
            kind::MATRIX
        }
        Value::Text(text) => {
            write_sized(out, &token::to_bytes(text));
            if matches!(name, Name::Equation(_)) { kind::EQUATION } else { kind::STRING }
        }
    }
}
