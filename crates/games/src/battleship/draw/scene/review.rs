//! The review: the heat map before one shot, how that shot compares, and all of them as bars.

use typein_core::scene::{Point, Rect, Scene, Style, Vec2, ui};
use typein_core::{Key, Spot, theme};

use super::Frame;
use super::board::BoardView;
use super::palette::MIST;
use crate::battleship::draw::waters::Waters;
use crate::battleship::draw::words;
use crate::battleship::game::Review;
use crate::boards::star;
use crate::boards::toolbar::Tool;

const TALLEST_BARS: f64 = 160.0;

pub fn draw(scene: &mut Scene, frame: &Frame) {
    let Frame { game, layout, .. } = frame;
    let Some(review) = &game.review else { return };
    frame.sea(scene, &[layout.main]);
    scene.end_backdrop();
    BoardView::settled(frame, layout.main, Waters::in_review(game, review)).draw(scene);
    let title = words::review_title(review).to_uppercase();
    scene.text(&title, layout.aside_title, Style::bold(ui::BODY, theme::TEXT).tracked(0.08));
    let is_upright = frame.view.viewport.is_upright();
    panel(
        scene,
        frame,
        review,
        if is_upright { layout.aside.union(layout.roster) } else { layout.aside },
    );
    frame.prompt(scene);

    let [first, second, main] = layout.buttons;
    let halves = ui::columns(main, 2);
    let tools = [
        Tool::tapping("Back", Key::Escape),
        Tool::tapping("Other side", Key::Down),
        Tool::new("◀", Spot::Key(Key::Left)).live_if(review.index > 0),
        Tool::new("▶", Spot::Key(Key::Right))
            .main()
            .live_if(review.index + 1 < review.verdicts.len()),
    ];
    for (tool, place) in tools.iter().zip([first, second].into_iter().chain(halves)) {
        tool.draw(scene, place);
    }
    frame.hints(scene, &tools);
}

fn panel(scene: &mut Scene, frame: &Frame, review: &Review, area: Rect) {
    let (large, small) = if frame.view.viewport.is_roomy() {
        (ui::HEADING, ui::BODY)
    } else {
        (ui::BODY, ui::SMALL)
    };
    let verdict = review.verdict();
    let [.., comparison] = words::verdict(frame.game, review);
    let comparison = comparison.split_whitespace().collect::<Vec<_>>().join(" ");
    let ink = if verdict.is_best() { frame.palette.good } else { theme::ACCENT };
    let mut rest = area;
    let mut write = |scene: &mut Scene, text: &str, style| {
        rest.y0 += scene.paragraph(text, rest, style) + ui::GAP / 2.0;
        rest
    };
    write(
        scene,
        &words::news(frame.game, review.seat, verdict.shot),
        Style::bold(large, theme::TEXT),
    );
    write(
        scene,
        &format!("Its chance was {}%. {comparison}", verdict.chance),
        Style::bold(small, ink),
    );
    let rest = write(scene, &words::review_summary(review).join("\n"), Style::plain(small, MIST));
    // At the foot, so that the bars keep still while the words above them change.
    let height = (0.4 * area.height()).min(rest.height()).min(TALLEST_BARS);
    if height > 3.0 * ui::GAP {
        bars(scene, frame, review, Rect { y0: area.y1 - height, ..area });
    }
}

/// One for each shot, as tall as the shot was good. The one that is shown has a star over it.
fn bars(scene: &mut Scene, frame: &Frame, review: &Review, area: Rect) {
    let pitch = area.width() / review.verdicts.len() as f64;
    for (index, verdict) in review.verdicts.iter().enumerate() {
        let height = ((area.height() - ui::MARGIN) * verdict.quality() as f64 / 100.0).max(2.0);
        let bar = Rect::from_origin_size(
            Point::new(area.x0 + pitch * index as f64, area.y1 - height),
            (0.75 * pitch, height),
        );
        let colour = match verdict.is_best() {
            _ if index == review.index => theme::ACCENT.at(1.0),
            true => frame.palette.good.at(0.9),
            false => MIST.at(0.4),
        };
        scene.fill(bar.to_rounded_rect(0.25 * pitch), colour);
        if index == review.index {
            scene.fill(
                star(Point::new(bar.center().x, bar.y0) - Vec2::new(0.0, ui::GAP), 6.0),
                colour,
            );
        }
    }
}
