//! The settings screen.

use typein_core::scene::Scene;
use typein_core::{Event, Hint, Key, Picture, Speaker, Tone, View};

use super::rebind::Rebind;
use crate::widgets::{List, Menu, Pick, Row};
use crate::{Context, Flow, Page};

const VOLUME_STEP: i32 = 10;
const SAMPLE_TONE: Tone = Tone::beep(880.0, 0.08);
const COLUMNS: i32 = 48;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Volume,
    Music,
    Effects,
    ColourBlind,
    ReducedFlashing,
    LessMotion,
    Television,
    Keys,
    Back,
}

#[derive(Default)]
pub struct SettingsPage {
    menu: Menu,
}

fn rows(context: &Context) -> Vec<Row<Choice>> {
    let settings = &context.settings;
    let switch = |on| if on { "on" } else { "off" };
    let mut rows = vec![
        Row::new("Volume", Choice::Volume).turning(format!("{}%", settings.volume)),
        Row::new("Music", Choice::Music).turning(format!("{}%", settings.music_volume)),
        Row::new("Effects", Choice::Effects).turning(format!("{}%", settings.effects_volume)),
        Row::new("Colour-blind palette", Choice::ColourBlind)
            .turning(switch(settings.colour_blind)),
        Row::new("Reduced flashing", Choice::ReducedFlashing)
            .turning(switch(settings.reduced_flashing)),
    ];
    let keys = Row::new("Keys: change and test", Choice::Keys).with_shortcut('k');
    rows.extend(if context.abilities.pixels {
        [
            Row::new("Less motion", Choice::LessMotion).turning(switch(settings.less_motion)),
            Row::new("Television look", Choice::Television).turning(switch(settings.television)),
            keys,
        ]
    } else {
        [keys, Row::heading(""), Row::new("Back", Choice::Back).on_key(Key::Escape)]
    });
    rows
}

fn turn(volume: &mut u8, step: i32) {
    *volume = (i32::from(*volume) + step * VOLUME_STEP).clamp(0, 100) as u8;
}

impl SettingsPage {
    fn list(&self, context: &Context) -> List<'_, Choice> {
        List {
            heading: "Settings",
            menu: &self.menu,
            rows: rows(context),
            columns: COLUMNS,
            note: format!("Kept in {}", context.settings_place()),
            hints: vec![
                Hint::new("↑↓", "choose"),
                Hint::new("←→", "change"),
                Hint::new(Key::Escape, "back"),
            ],
        }
    }
}

impl Page for SettingsPage {
    fn title(&self) -> String {
        "Settings".to_owned()
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Flow {
        let (choice, step) = match self.menu.handle(event, &rows(context)) {
            Some(Pick::Choose(choice)) => (choice, 1),
            Some(Pick::Turn(choice, step)) => (choice, step),
            Some(Pick::Cancel) => return Flow::Back,
            None => return Flow::Stay,
        };
        let settings = &mut context.settings;
        match choice {
            Choice::Volume | Choice::Effects => {
                let is_overall = choice == Choice::Volume;
                turn(
                    if is_overall { &mut settings.volume } else { &mut settings.effects_volume },
                    step,
                );
                let mut sample = Speaker::on();
                sample.play(SAMPLE_TONE);
                context.play(sample);
            }
            Choice::Music => turn(&mut settings.music_volume, step),
            Choice::ColourBlind => settings.colour_blind ^= true,
            Choice::ReducedFlashing => settings.reduced_flashing ^= true,
            Choice::LessMotion => settings.less_motion ^= true,
            Choice::Television => settings.television ^= true,
            Choice::Keys => return Flow::open(Rebind::default()),
            Choice::Back => return Flow::Back,
        }
        context.save_settings();
        Flow::Stay
    }

    fn draw(&self, view: &View, context: &Context) -> Picture {
        self.list(context).draw(view)
    }

    fn scene(&self, view: &View, context: &Context) -> Option<Scene> {
        Some(self.list(context).scene(view))
    }
}
