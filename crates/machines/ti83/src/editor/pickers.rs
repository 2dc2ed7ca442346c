//! The menus that the keypad opens, to paste a token.

use super::menu::Menu;
use crate::basic::decode;
use crate::basic::engine::Engine;
use crate::basic::memory::{Name, prefix};
use crate::token::Token;

/// Each menu's words, with `|` between them.
const MENUS: [(&str, &str); 12] = [
    (
        "MATH",
        "▶Frac|▶Dec|³|³√(|ˣ√|fMin(|fMax(|nDeriv(|fnInt(|solve(|abs(|round(|iPart(|fPart(|int(|min(|max(|lcm(|gcd(|rand| nPr | nCr |!|randInt(|conj(|real(|imag(|angle(|▶Rect|▶Polar",
    ),
    ("TEST", "=|≠|>|≥|<|≤| and | or | xor |not("),
    ("ANGLE", "°|'|ʳ|▶DMS|R▶Pr(|R▶Pθ(|P▶Rx(|P▶Ry("),
    (
        "MATRIX",
        "[A]|[B]|[C]|[D]|[E]|[F]|[G]|[H]|[I]|[J]|det(|ᵀ|dim(|Fill(|identity(|randM(|augment(|ref(|rref(",
    ),
    (
        "LIST",
        "SortA(|SortD(|dim(|Fill(|seq(|cumSum(|ΔList(|augment(|ʟ|min(|max(|mean(|median(|sum(|prod(|stdDev(|variance(",
    ),
    (
        "STAT",
        "1-Var Stats |2-Var Stats |LinReg(ax+b) |QuadReg |CubicReg |QuartReg |LinReg(a+bx) |LnReg |ExpReg |PwrReg |ClrList ",
    ),
    (
        "DISTR",
        "normalpdf(|normalcdf(|invNorm(|tpdf(|tcdf(|χ²pdf(|χ²cdf(|binompdf(|binomcdf(|poissonpdf(|poissoncdf(|geometpdf(|geometcdf(",
    ),
    (
        "DRAW",
        "ClrDraw|Line(|Horizontal |Vertical |Tangent(|DrawF |Shade(|DrawInv |Circle(|Text(|Pt-On(|Pt-Off(|Pxl-On(|Pxl-Off(|StorePic |RecallPic ",
    ),
    (
        "MODE",
        "Normal|Sci|Eng|Float|Fix |Radian|Degree|Func|Param|Polar|Connected|Dot|Real|a+b𝑖|r𝑒^θ𝑖|Full|Horiz",
    ),
    (
        "ZOOM",
        "ZStandard|Zoom In|Zoom Out|ZDecimal|ZSquare|ZTrig|ZInteger|ZoomStat|ZoomFit|ZPrevious|ZoomSto|ZoomRcl",
    ),
    ("FORMAT", "GridOff|GridOn|AxesOn|AxesOff|LabelOff|LabelOn|FnOn |FnOff "),
    (
        "PLOTS",
        "Plot1(|Plot2(|Plot3(|PlotsOff |PlotsOn |Scatter|xyLine|Histogram|ModBoxplot|Boxplot|□|﹢|·",
    ),
];

/// The menu with this title, if there is one. Its items are spelt as in a listing.
pub fn open(title: &str, engine: &Engine) -> Option<Menu> {
    let words = |test: &dyn Fn(Token) -> bool| -> Vec<String> {
        Token::words().filter(|(token, _)| test(*token)).map(|(_, word)| word.to_owned()).collect()
    };
    let items = match title {
        "EXEC" => engine.programs.keys().map(|name| format!("prgm{name}")).collect(),
        "Y-VARS" => words(&|token| token.prefix() == prefix::EQUATION),
        "WINDOW" => {
            engine.graph.setup.mode.settings().map(|token| token.word().to_owned()).collect()
        }
        "VARS" => {
            let is_listed = |name: &Name| matches!(name, Name::List(_));
            let lists = engine
                .memory
                .all()
                .map(|(name, ..)| name)
                .filter(is_listed)
                .map(|name| name.to_string());
            lists.chain(words(&|token| token.prefix() == prefix::STRING)).collect()
        }
        "CATALOG" => {
            let mut all = words(&|token| {
                token.word().len() > 2 && Name::of(token).is_none() && !decode::is_lacking(token)
            });
            all.sort_by_key(|word| {
                word.trim_start_matches(|first: char| !first.is_ascii_alphabetic()).to_lowercase()
            });
            all
        }
        _ => {
            MENUS.iter().find(|(name, _)| *name == title)?.1.split('|').map(str::to_owned).collect()
        }
    };
    Some(Menu::new(title.to_owned(), items))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_a_word_that_works() {
        for word in MENUS.iter().flat_map(|(_, words)| words.split('|')) {
            assert!(!decode::is_lacking(Token::of(word)), "{word}");
        }
    }
}
