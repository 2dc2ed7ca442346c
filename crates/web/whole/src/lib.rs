//! What the page in `web/` calls for the machines and the editor, on top of `typein-web-player`.

mod arcade;
mod editor;
mod headless;
mod program;

use typein_web_player::{Outcome, json};
