//! Tile sheets as painters lay them out.

use rockfall::Game;
use rockfall::formats::palette;

type Rgb = [u8; 3];
const MAGENTA: Rgb = [0xFF, 0x00, 0xFF];

/// A pixel of three multicolour tiles: a frame in a colour of its own around a brown diagonal.
fn art(x: usize, y: usize) -> Option<u8> {
    let (tile, x) = (x / 16, x % 16 / 2);
    match (x, y) {
        (0 | 7, _) | (_, 0 | 15) => Some([2, 5, 7][tile]),
        _ if x == y / 2 => Some(9),
        _ => None,
    }
}

fn rgb(colour: Option<u8>) -> Rgb {
    palette::RGB[usize::from(colour.unwrap_or(0))]
}

fn png(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Rgb) -> Vec<u8> {
    let pixels: Vec<u8> = (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

fn spaced(margin: usize, gap: usize) -> Vec<u8> {
    png(2 * margin + 48 + 2 * gap, 2 * margin + 16, |x, y| {
        let (x, y) = (x.wrapping_sub(margin), y.wrapping_sub(margin));
        let (tile, x) = (x / (16 + gap), x % (16 + gap));
        if tile < 3 && x < 16 && y < 16 { rgb(art(16 * tile + x, y)) } else { rgb(Some(1)) }
    })
}

/// The game's tiles if it compiles, and all its messages.
fn open(sheet: &[u8], more: &str) -> (Option<Vec<Vec<Vec<u8>>>>, String) {
    let tiles: String = (0..3).map(|at| format!("tile E({at}) from \"art.png\" at {at}, 0\n")).collect();
    let source = format!("element E(n: 0..2) \"abc\"\n{tiles}{more}");
    match Game::from_files("game", &[("game.rules", source.as_bytes()), ("art.png", sheet)]) {
        Ok(game) => {
            let tiles = game.program.look.tiles.iter().map(|tile| tile.frames.clone());
            (Some(tiles.collect()), game.warnings.iter().map(|it| it.render(&game.sources, false)).collect())
        }
        Err(error) => (None, error.to_string()),
    }
}

#[test]
fn a_layout_is_named_until_it_is_declared_and_then_gives_the_same_tiles() {
    let plain = open(&spaced(0, 0), "");
    assert_eq!(plain.1, "");
    for (sheet, lines) in [
        (png(96, 32, |x, y| rgb(art(x / 2, y / 2))), "zoom 2"),
        (png(144, 48, |x, y| rgb(art(x / 3, y / 3))), "zoom 3"),
        (png(24, 16, |x, y| rgb(art(2 * x, y))), "half_width"),
        (spaced(0, 2), "gap 2"),
        (spaced(1, 1), "margin 1; gap 1"),
        (png(48, 16, |x, y| art(x, y).map_or(MAGENTA, |it| rgb(Some(it)))), "transparent \"#FF00FF\""),
        (
            png(96, 32, |x, y| art(x / 2, y / 2).map_or(MAGENTA, |it| rgb(Some(it)))),
            "zoom 2; transparent \"#FF00FF\"",
        ),
    ] {
        let declaration = format!("sheet \"art.png\" {{ {lines} }}");
        let messages = open(&sheet, "").1;
        assert!(messages.contains(&declaration), "{lines}: {messages}");
        assert_eq!(open(&sheet, &declaration), plain, "{lines}");
    }
}

#[test]
fn an_empty_declaration_keeps_a_sheet_as_it_is() {
    let doubled = png(96, 32, |x, y| rgb(art(x / 2, y / 2)));
    assert_eq!(open(&doubled, "sheet \"art.png\" {}"), (open(&doubled, "").0, String::new()));
}

#[test]
fn colours_that_merge_are_named_and_can_be_told_apart() {
    let stripes = |colours: [Rgb; 2]| png(48, 16, move |_, y| if y == 0 { [0; 3] } else { colours[y % 2] });
    let greens = stripes([[0x00, 0xC0, 0x00], [0x00, 0x90, 0x00]]);
    assert!(open(&greens, "").1.contains("the colours #009000 and #00C000 both become green"));
    let (tiles, messages) = open(&greens, "sheet \"art.png\" { colour \"009000\" = brown }");
    assert_eq!((tiles.unwrap()[0][0][16], messages.as_str()), (9, ""));
    assert_eq!(open(&stripes([[0xFF; 3], [0xFC; 3]]), "").1, "");
}

#[test]
fn a_faulty_declaration_is_located() {
    for (declaration, message) in [
        ("sheet \"art.png\" { zoom 0 }", "1 to 16"),
        ("sheet \"art.png\" { gap 1; gap 2 }", "`gap` is given twice"),
        ("sheet \"art.png\" { transparent \"pink\" }", "six hexadecimal digits"),
        ("sheet \"art.png\" { margin 2000 }", "outside its sheet"),
        ("sheet \"atr.png\" { zoom 2 }", "no tile comes from `atr.png`"),
    ] {
        let messages = open(&spaced(0, 0), declaration).1;
        assert!(messages.contains(message) && messages.contains("game.rules:"), "{messages}");
    }
}
