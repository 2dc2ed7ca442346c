//! The settings screen.

use typein_core::text::wrap;
use typein_core::{Event, Picture, Speaker, Text, Tone, View, theme};

use super::rebind::Rebind;
use crate::widgets::{Menu, Pick, Row, headed, origin};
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
    vec![
        Row::new("Volume", Choice::Volume).turning(format!("{}%", settings.volume)),
        Row::new("Music", Choice::Music).turning(format!("{}%", settings.music_volume)),
        Row::new("Effects", Choice::Effects).turning(format!("{}%", settings.effects_volume)),
        Row::new("Colour-blind-safe palette", Choice::ColourBlind)
            .turning(switch(settings.colour_blind)),
        Row::new("Reduced flashing", Choice::ReducedFlashing)
            .turning(switch(settings.reduced_flashing)),
        Row::new("Keys: change and test", Choice::Keys).with_shortcut('k'),
        Row::heading(""),
        Row::new("Back", Choice::Back).showing("Esc"),
    ]
}

fn turn(volume: &mut u8, step: i32) {
    *volume = (i32::from(*volume) + step * VOLUME_STEP).clamp(0, 100) as u8;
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
            Choice::Keys => return Flow::open(Rebind::default()),
            Choice::Back => return Flow::Back,
        }
        context.save_settings();
        Flow::Stay
    }

    fn draw(&self, view: &View, context: &Context) -> Picture {
        let mut picture = headed(view, "SETTINGS");
        let (middle, top, rows) = (view.columns / 2, origin(view).1 + 6, rows(context));
        self.menu.draw(
            &mut picture,
            &rows,
            (middle - COLUMNS / 2, top),
            (COLUMNS, rows.len() as i32),
        );
        let place = format!("Kept in {}", context.settings_place());
        for (row, line) in (top + rows.len() as i32 + 3..).zip(wrap(&place, View::MIN_COLUMNS - 4))
        {
            picture.add(Text::new(middle, row, line, theme::DIM).centred());
        }
        picture.hint("↑↓", "choose");
        picture.hint("←→", "change");
        picture.hint("Esc", "back");
        picture
    }
}
