//! The offer to carry on with work that was never saved.

use typein_core::Event;
use typein_games::Game;
use typein_runtime::Scripting;
use typein_runtime::store::{Draft, LeftDraft, in_round_words};

use crate::play::MatchPage;
use crate::widgets::{Dialog, Overlay, Pick, Row};
use crate::{Context, Flow, Page};

const TITLE: &str = "Welcome back";
/// The option of a game that holds its unsaved state.
const STATE_OPTION: &str = "autosave";

#[derive(Clone, Copy)]
enum Choice {
    Take,
    Later,
    Discard,
}

pub(crate) struct OfferPage {
    left: LeftDraft,
    dialog: Dialog<Choice>,
}

impl OfferPage {
    pub fn new(left: LeftDraft) -> Self {
        let (title, begun) = (&left.draft.title, in_round_words(left.age));
        let text = format!("{title} has unsaved work, begun {begun}.");
        let rows = vec![
            Row::new("Carry on with it", Choice::Take),
            Row::new("Not now", Choice::Later),
            Row::new("Throw it away", Choice::Discard),
        ];
        Self { dialog: Dialog::new(TITLE, &text, rows), left }
    }

    fn take(&self, context: &mut Context) -> Result<Flow, String> {
        let Draft { cartridge, work, .. } = &self.left.draft;
        let page = resume(cartridge, work, context).ok_or("This typein cannot open it.")?;
        context.recovery.resumed = Some(self.left.clone());
        Ok(Flow::Resume(page))
    }

    fn discard(&self, context: &mut Context) -> Result<Flow, String> {
        let discarded = context.recovery.autosave.discard(&self.left);
        discarded.map(|()| Flow::Back).map_err(|cause| format!("Could not remove it: {cause}"))
    }
}

pub(super) fn can_resume(draft: &Draft, context: &Context) -> bool {
    let has_machine = context.recovery.resumers.iter().any(|it| it.cartridge == draft.cartridge);
    has_machine || draft.cartridge.parse::<Game>().is_ok()
}

fn resume(cartridge: &str, state: &[u8], context: &mut Context) -> Option<Box<dyn Page>> {
    if let Ok(game) = cartridge.parse::<Game>() {
        let setup = game.default_setup().with(STATE_OPTION, str::from_utf8(state).ok()?);
        let setup = game.complete(setup, false).ok()?;
        return Some(Box::new(MatchPage::new(game, setup, Scripting::default(), context)));
    }
    let resumer = context.recovery.resumers.iter().find(|it| it.cartridge == cartridge)?.clone();
    (resumer.open)(state, context)
}

impl Page for OfferPage {
    fn title(&self) -> String {
        TITLE.to_owned()
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Flow {
        let done = match self.dialog.handle(event) {
            Some(Pick::Choose(Choice::Take)) => self.take(context),
            Some(Pick::Choose(Choice::Discard)) => self.discard(context),
            Some(Pick::Choose(Choice::Later) | Pick::Cancel) => Ok(Flow::Back),
            _ => Ok(Flow::Stay),
        };
        done.unwrap_or_else(|cause| {
            context.confirm(cause);
            Flow::Stay
        })
    }

    fn dialog(&self) -> Option<&dyn Overlay> {
        Some(&self.dialog)
    }
}
