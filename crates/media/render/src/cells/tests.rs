use typein_core::{
    Form, Layer, Screen, ScreenCell, ScreenText, Shape, Text, TextSize, Texture, View,
};

use super::*;

const RED: Colour = Colour::hex(0xff0000);
const BLUE: Colour = Colour::hex(0x0000ff);

fn picture(columns: i32, rows: i32, layers: impl IntoIterator<Item = Layer>) -> Picture {
    let mut picture = Picture::new(&View::new(columns, rows), Colour::BLACK);
    picture.layers.extend(layers);
    picture
}

fn block(x: i32, y: i32, width: i32, height: i32) -> Layer {
    Shape::block(Rect::new(x, y, width, height), RED).into()
}

fn render(picture: &Picture) -> Grid {
    Renderer::default().render(picture)
}

/// A screen of 8x8 cells. `*` stands for a graphic: a line along the top of its cell.
fn screen(rows: &[&str], focus: (usize, usize)) -> Screen {
    let (columns, characters) = (rows[0].len(), rows.concat());
    let cell = |character| ScreenCell {
        character: (character != '*').then_some(character),
        ink: RED,
        paper: BLUE,
        reverse: false,
    };
    let (width, height) = (columns * 8, rows.len() * 8);
    let pixel = |at: usize| {
        let (x, y) = (at % width, at / width);
        u8::from(y.is_multiple_of(8) && rows[y / 8].as_bytes()[x / 8] == b'*')
    };
    let cells = characters.chars().map(cell).collect();
    Screen {
        width,
        height,
        pixels: (0..width * height).map(pixel).collect(),
        palette: vec![BLUE, RED],
        border: Colour::BLACK,
        margin: None,
        text: Some(ScreenText { columns, rows: rows.len(), cells, focus }),
    }
}

fn showing(columns: i32, rows: i32, screen: Screen) -> Picture {
    Picture::of_screen(&View::new(columns, rows), screen)
}

#[test]
fn text_is_aligned_clipped_and_trimmed() {
    let layers = [
        Text::new(-1, 0, "clipped", RED).into(),
        Text::new(5, 1, "ab", RED).right_aligned().sized(TextSize::Wide).into(),
    ];
    assert_eq!(text(&picture(5, 4, layers)), ["lippe", "   ab"]);
}

#[test]
fn control_wide_and_zero_width_characters_are_replaced() {
    let layers = [Text::new(0, 0, "a\x1b[\u{9b}\n漢\u{301}\u{202e}é", RED).into()];
    assert_eq!(text(&picture(12, 1, layers)), ["a�[�����é"]);
}

#[test]
fn a_shape_keeps_its_size_as_it_moves_and_never_vanishes() {
    assert_eq!(text(&picture(3, 2, [block(8, 8, 8, 16)])), [" ▄", " ▀"]);
    assert_eq!(text(&picture(3, 2, [block(4, 0, 8, 16)])), ["▐▌"]);
    assert_eq!(text(&picture(3, 2, [block(1, 1, 1, 1)])), ["▘"]);
}

#[test]
fn two_shapes_share_a_cell_in_their_own_colours() {
    let below = Shape::block(Rect::new(0, 8, 8, 8), BLUE).into();
    assert_eq!(
        render(&picture(1, 1, [block(0, 0, 8, 8), below])).cells,
        [Cell::new('▄', BLUE, RED)]
    );
}

#[test]
fn without_colour_fills_are_blank_textures_differ_and_paper_is_reverse() {
    let layers = [
        Layer::Fill(Rect::cells(0, 0, 4, 1), BLUE),
        block(8, 0, 8, 16),
        Shape::block(Rect::cells(2, 0, 1, 1), RED).textured(Texture::Striped).into(),
        Text::new(3, 0, "x", RED).on(BLUE).into(),
    ];
    let options = Options { colour: false, ..Options::default() };
    let grid = Renderer::new(options).render(&picture(4, 1, layers));
    assert_eq!(grid.lines(), [" █▚x"]);
    assert!(grid.cells[3].reverse && !grid.cells[0].reverse);
}

#[test]
fn frames_join_where_they_meet() {
    let frame = |area| Shape::new(Form::Frame, area, RED).into();
    let layers = [frame(Rect::cells(0, 0, 3, 3)), frame(Rect::cells(0, 1, 3, 1))];
    assert_eq!(text(&picture(3, 3, layers)), ["┌─┐", "├─┤", "└─┘"]);
}

#[test]
fn ascii_leaves_nothing_else() {
    let all: String = ('\u{a0}'..'\u{2900}').chain('\u{1fb00}'..'\u{1fc00}').collect();
    let picture = picture(11_000, 1, [Text::new(0, 0, all, RED).into()]);
    let grid = Renderer::new(Options { ascii: true, ..Options::default() }).render(&picture);
    assert!(grid.cells.iter().all(|cell| matches!(cell.character, ' '..='~')));
}

#[test]
fn a_banner_is_eight_by_four_cells_a_character() {
    let lines = text(&picture(20, 6, [Text::new(0, 0, "HH", RED).sized(TextSize::Banner).into()]));
    let row: Vec<char> = format!("{:16}", lines[1]).chars().collect();
    assert!(lines.len() <= 4 && row.contains(&'█'));
    assert_eq!(row[..8], row[8..]);
}

#[test]
fn a_screen_that_is_too_tall_follows_its_focus() {
    let rows = ["ab", "cd", "ef"];
    assert_eq!(text(&showing(2, 2, screen(&rows, (0, 1)))), ["ab", "cd"]);
    let grid = render(&showing(4, 2, screen(&rows, (0, 2))));
    assert_eq!(grid.lines(), [" cd", " ef"]);
    assert_eq!(grid.spot_at(2, 1), Some(Spot::Cell { column: 1, row: 2 }));
    assert_eq!(grid.spot_at(0, 0), None);
}

#[test]
fn graphics_get_as_many_dots_as_there_is_room_for() {
    let shown = |columns, rows| text(&showing(columns, rows, screen(&["a*"], (0, 0))));
    assert_eq!(shown(2, 1), ["a⠉"]);
    assert_eq!(shown(4, 1), ["a ⠉⠉"]);
    assert_eq!(shown(8, 2), ["    ⠉⠉⠉⠉"]);
    assert_eq!(shown(16, 4), ["        ▀▀▀▀▀▀▀▀"]);
}

#[test]
fn a_note_in_the_border_gives_way_to_graphics_but_a_panel_does_not() {
    let noted = |row, panel: Option<Layer>| {
        let mut picture = showing(4, 1, screen(&[row], (0, 0)));
        picture.layers.extend(panel.into_iter().chain([Text::new(3, 0, "!", RED).into()]));
        text(&picture)
    };
    assert_eq!(noted("ab", None), [" ab!"]);
    assert_eq!(noted("a*", None), ["a ⠉⠉"]);
    assert_eq!(noted("a*", Some(Layer::Fill(Rect::cells(3, 0, 1, 1), BLUE))), ["a ⠉!"]);
}

#[test]
fn the_layout_outlasts_a_briefly_erased_graphic() {
    let mut renderer = Renderer::default();
    let plain = showing(4, 1, screen(&["ab"], (0, 0)));
    renderer.render(&showing(4, 1, screen(&["a*"], (0, 0))));
    for _ in 0..GRAPHICS_LINGER {
        assert_eq!(renderer.render(&plain).lines(), ["a b"]);
    }
    assert_eq!(renderer.render(&plain).lines(), [" ab"]);
}

#[test]
fn a_miniature_shrinks_shapes_and_stays_in_its_area() {
    let inner = picture(8, 4, [block(32, 0, 200, 32), Text::new(0, 3, "long", RED).into()]);
    let layers = [Layer::Miniature(Rect::cells(1, 0, 4, 2), Box::new(inner))];
    assert_eq!(text(&picture(8, 3, layers)), ["   ██"]);
}
