//! What a host gives its guest: an address, and a code that only the two of them know.

use std::fmt;
use std::str::FromStr;

use crate::NetError;

/// Five bits a character, without the letters that are mistaken for others.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const CODE_LENGTH: usize = 20;
const GROUP_LENGTH: usize = 5;

/// 100 random bits: too many to try against a recorded packet. It is never sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code([u8; CODE_LENGTH]);

impl Code {
    pub fn random() -> Result<Self, NetError> {
        Ok(Self(crate::secret()?.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()])))
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups: Vec<_> = self.0.chunks(GROUP_LENGTH).map(String::from_utf8_lossy).collect();
        out.write_str(&groups.join("-"))
    }
}

impl FromStr for Code {
    type Err = NetError;

    /// Forgives what happens to a code that is read aloud or copied by hand.
    fn from_str(text: &str) -> Result<Self, NetError> {
        let mend = |byte: u8| match byte.to_ascii_lowercase() {
            b'o' => b'0',
            b'i' | b'l' => b'1',
            other => other,
        };
        let characters: Vec<u8> = text.bytes().filter(|&byte| byte != b'-').map(mend).collect();
        let is_known = characters.iter().all(|character| ALPHABET.contains(character));
        characters.try_into().ok().filter(|_| is_known).map(Self).ok_or(NetError::MalformedCode)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// A name or a numeric address, with its port.
    pub address: String,
    pub code: Code,
}

impl Invitation {
    /// What the guest types, fit for any shell.
    pub fn command(&self) -> String {
        let quote = if self.address.contains('[') { "\"" } else { "" };
        format!("typein join {quote}{self}{quote}")
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.address, self.code)
    }
}

impl FromStr for Invitation {
    type Err = NetError;

    /// Takes the guest's whole command too, since that is what gets copied.
    fn from_str(text: &str) -> Result<Self, NetError> {
        let word = text.split_whitespace().find(|word| word.contains('/')).unwrap_or_default();
        let parts = word.trim_matches(['"', '\'', '`', '.']).split_once('/');
        let (address, code) = parts.ok_or(NetError::NotAnInvitation)?;
        Ok(Self { address: address.to_owned(), code: code.parse()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_reads_back_alone_or_within_its_command() {
        for address in ["127.0.0.1:7483", "[::1]:7483"] {
            let invitation = Invitation { address: address.into(), code: Code::random().unwrap() };
            assert_eq!(invitation.to_string().parse(), Ok(invitation.clone()));
            assert_eq!(invitation.command().parse(), Ok(invitation));
        }
    }

    #[test]
    fn a_code_copied_by_hand_is_the_same_code() {
        let code: Code = "01abc-defgh-jkmnp-qrstv".parse().unwrap();
        assert_eq!("OlABCDEFGH-JKMNPQRSTV".parse(), Ok(code));
    }

    #[test]
    fn what_is_no_invitation_is_refused() {
        assert_eq!("127.0.0.1:7483".parse::<Invitation>(), Err(NetError::NotAnInvitation));
        for code in ["", "01abc", "01abc-defgh-jkmnp-qrstu", "01abc-defgh-jkmnp-qrsé"] {
            assert_eq!(code.parse::<Code>(), Err(NetError::MalformedCode));
        }
    }

    #[test]
    fn no_two_codes_are_alike() {
        assert_ne!(Code::random(), Code::random());
    }
}
