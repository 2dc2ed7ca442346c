use typein_core::Speaker;

use typein_core::Layer;

use super::*;
use crate::maze::lesson::machine;

fn after(listing: &str) -> Box<dyn Cartridge> {
    let mut c64 = machine::running(listing).unwrap();
    c64.advance(200, &mut Speaker::off());
    c64
}

fn texts(picture: Picture) -> Vec<String> {
    let text = |layer| if let Layer::Text(text) = layer { Some(text.text) } else { None };
    picture.layers.into_iter().filter_map(text).collect()
}

#[test]
fn a_cell_tells_its_address_codes_colour_and_pattern() {
    let cell = Cell::read(&*after("10 PRINT:PRINT \" \";CHR$(158);CHR$(18);CHR$(109)"), 1, 1);
    assert_eq!((cell.address, cell.code, cell.is_reversed()), (1065, 205, true));
    assert_eq!(cell.printed_by(), [109, 205]);
    assert_eq!((cell.colour_address, cell.colour_name()), (55337, "yellow"));
    assert_eq!(
        (cell.pattern_address, cell.pattern),
        (53248 + 205 * 8, typein_c64::charset::glyph(205))
    );
}

#[test]
fn a_moved_screen_and_a_character_set_in_ram_are_followed() {
    let c64 = after("10 POKE 53272,15*16+12:POKE 15360,2:POKE 12288+2*8+3,170\n20 GOTO 20");
    let cell = Cell::read(&*c64, 0, 0);
    assert_eq!((cell.address, cell.code, cell.pattern_address), (15360, 2, 12304));
    assert_eq!(cell.pattern[3], 170);
}

#[test]
fn it_pokes_the_cell_pointed_at_and_keeps_within_the_screen() {
    let (mut c64, mut inspector) = (after("10 END"), Inspector::default());
    inspector.input(&Input::Hover(Spot::Cell { column: 39, row: 24 }), &mut *c64);
    for key in [Key::Right, Key::Down].into_iter().chain("779\n+c".chars().map(Key::typing)) {
        assert!(inspector.input(&Input::Type(key), &mut *c64));
    }
    assert_eq!((c64.peek(2023), c64.peek(56295).map(|byte| byte & 15)), (Some(78), Some(15)));
    assert!(texts(inspector.draw(&*c64, &View::default())).contains(&"110 206".to_owned()));
    assert!(!inspector.input(&Input::Type(Key::Escape), &mut *c64));
}

#[test]
fn the_scan_reads_a_row_of_cells_once_for_each_bitmap_row_and_never_ends() {
    let (c64, mut scan) = (after("10 POKE 1025,77"), Scan::default());
    let figures = |scan: &Scan| {
        let texts = texts(scan.draw(&*c64, &View::default()));
        // A figure is drawn just before its label.
        let figure = |label| &texts[texts.iter().position(|text| text == label).unwrap() - 1];
        ["Address", "Screen code", "Bitmap row"].map(|label| figure(label).parse::<u16>().unwrap())
    };
    (0..32).for_each(|_| scan.tick());
    assert_eq!(figures(&scan), [1025, 77, 0]);
    (0..4 * 320).for_each(|_| scan.tick());
    assert_eq!(figures(&scan), [1025, 77, 1]);
    (0..199).for_each(|_| _ = scan.input(&Input::Type(Key::Down)));
    assert_eq!(figures(&scan), [1025, 77, 0]);
}
