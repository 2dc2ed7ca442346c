//! The ladder: eight robots, each with a name and a flaw that a player can find.

use crate::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rival {
    /// From 1, the weakest.
    pub rung: usize,
    pub name: &'static str,
    /// Its flaw, in at most 22 characters.
    pub style: &'static str,
    pub(crate) flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Dozing,
    FarBalls,
    RightSide,
    Rebounds,
    Tiring,
    ColdStart,
    Complacency,
    Corners,
}

const LADDER: [(&str, &str, Flaw); 8] = [
    ("Dozy", "Wakes up late", Flaw::Dozing),
    ("Rusty", "Hates to run", Flaw::FarBalls),
    ("Lefty", "Weak on the right", Flaw::RightSide),
    ("Dizzy", "Misreads rebounds", Flaw::Rebounds),
    ("Dash", "Tires in long rallies", Flaw::Tiring),
    ("Frost", "Starts each rally cold", Flaw::ColdStart),
    ("Duke", "Careless when ahead", Flaw::Complacency),
    ("Nova", "Fears only the corners", Flaw::Corners),
];

impl Level {
    /// Weakest first.
    pub const RIVALS: &[Self] = Self::WITH_RIVALS.split_at(3).1;

    /// Who it is, if it goes by a name.
    pub fn rival(self) -> Option<Rival> {
        Self::RIVALS.contains(&self).then(|| self.plays_like())
    }

    pub(crate) fn plays_like(self) -> Rival {
        let rung = match self {
            Self::Rival1 => 1,
            Self::Rival2 | Self::Easy | Self::Original => 2,
            Self::Rival3 => 3,
            Self::Rival4 | Self::Normal => 4,
            Self::Rival5 => 5,
            Self::Rival6 => 6,
            Self::Rival7 | Self::Hard => 7,
            Self::Rival8 => 8,
        };
        let (name, style, flaw) = LADDER[rung - 1];
        Rival { rung, name, style, flaw }
    }
}
