//! The lesson's scene. Its text flows to the room that there is, a page at a time.

use typein_core::scene::ui::{GAP, TARGET};
use typein_core::scene::{Rect, Scene};
use typein_core::{Key, Spot, View};

use super::text::Show;
use super::{Focus, Lesson, draw};
use crate::boards::toolbar::Tool;
use crate::maze::exhibit::Exhibit;
use crate::maze::scene::{monitor, sidebar};
use crate::maze::screen::screen_of;

/// Of a wide display.
const TEXT_SHARE: f64 = 0.36;

pub fn scene(lesson: &Lesson, view: &View) -> Scene {
    let tools = match &lesson.focus {
        Focus::Inspecting(inspector) => return inspector.scene(&*lesson.machine, view),
        Focus::Scanning(scan) => return scan.scene(&*lesson.machine, view),
        Focus::Reading => reading_tools(lesson),
        Focus::Editing => editing_tools(),
    };
    let mut panel = draw::title(lesson);
    panel.rows.extend(draw::passages(lesson, view.viewport.controls));
    let exhibit =
        Exhibit { screen: screen_of(&*lesson.machine), panel, hints: draw::hints(lesson) };
    let (mut scene, stage) = monitor::scene(view, &exhibit, &tools, TEXT_SHARE);

    let rows = &exhibit.panel.rows;
    // While editing, the arrows are the C64's and cannot turn a page.
    if sidebar::fits(&scene, rows, stage.text) || matches!(lesson.focus, Focus::Editing) {
        sidebar::draw(&mut scene, rows, stage.text, 0);
        return scene;
    }
    let more = Rect { y0: stage.text.y1 - TARGET, ..stage.text };
    let (page, pages) = sidebar::draw(
        &mut scene,
        rows,
        Rect { y1: more.y0 - GAP / 2.0, ..stage.text },
        lesson.page,
    );
    let label = format!(
        "{} ({} of {pages})",
        if page + 1 < pages { "Read on" } else { "From the top" },
        page + 1
    );
    Tool::tapping(label, Key::Down).draw(&mut scene, more);
    scene
}

fn reading_tools(lesson: &Lesson) -> Vec<Tool> {
    let onward = match lesson.to_show {
        Some(Show::Scan) => "Slow motion",
        Some(Show::Inspector) => "Look inside",
        None => "Next",
    };
    let goes_on = lesson.to_show.is_some() || lesson.index + 1 < lesson.step_count();
    vec![
        Tool::tapping("Back", Key::Left).live_if(lesson.index > 0),
        Tool::tapping("Edit", Key::Char('e')),
        Tool::tapping("Original", Key::Char('o')).live_if(lesson.edits.contains_key(&lesson.index)),
        Tool::tapping("Rerun", Key::Char('r')),
        Tool::tapping(if lesson.hurried { "Slow" } else { "Hurry" }, Key::SPACE),
        Tool::tapping("Inspect", Key::Char('i')),
        Tool::tapping("Scan", Key::Char('s')),
        Tool::tapping(onward, Key::Enter).main().live_if(goes_on),
    ]
}

fn editing_tools() -> Vec<Tool> {
    let rest = [
        Tool::new("Delete", Spot::Key(Key::Delete)),
        Tool::tapping("Stop", Key::Escape),
        Tool::tapping("Keep line", Key::Enter),
        Tool::tapping("Run it", Key::Tab).main(),
    ];
    Tool::arrows().into_iter().chain(rest).collect()
}
