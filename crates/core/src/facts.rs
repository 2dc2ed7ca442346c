//! What a cartridge tells a headless report about itself.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// The text on its screen. `None` leaves it to be read off the picture.
    pub screen: Option<Vec<String>>,
    /// The TI-83's graph screen, as rows of `#` and `.`.
    pub graph: Option<Vec<String>>,
    pub state: Vec<(&'static str, Fact)>,
}

impl Facts {
    pub fn get(&self, name: &str) -> Option<&Fact> {
        self.state.iter().find(|(key, _)| *key == name).map(|(_, fact)| fact)
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        if let Fact::Number(number) = self.get(name)? { Some(*number) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Nothing,
    Number(i64),
    Numbers(Vec<i64>),
    Text(String),
}
