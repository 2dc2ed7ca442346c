//! A key that matters now, and what it does.

use crate::Key;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub keys: Keys,
    pub action: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keys {
    /// A touch screen can offer a button for it.
    One(Key),
    /// As they are printed: `←→`, `A-H 1-8`.
    Several(String),
}

impl Hint {
    pub fn new(keys: impl Into<Keys>, action: impl Into<String>) -> Self {
        Self { keys: keys.into(), action: action.into() }
    }

    pub fn key(&self) -> Option<Key> {
        if let Keys::One(key) = self.keys { Some(key) } else { None }
    }

    pub fn label(&self) -> String {
        match &self.keys {
            Keys::One(key) => key.label(),
            Keys::Several(label) => label.clone(),
        }
    }
}

impl<K: Into<Keys>, A: Into<String>> From<(K, A)> for Hint {
    fn from((keys, action): (K, A)) -> Self {
        Self::new(keys, action)
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Self {
        Self::One(key)
    }
}

impl From<String> for Keys {
    fn from(label: String) -> Self {
        Self::Several(label)
    }
}

impl From<&str> for Keys {
    fn from(label: &str) -> Self {
        Self::Several(label.to_owned())
    }
}
