//! Screens, pictures and fonts, as the command and the library show them. `runtime::pages` has them in VICE.

use crate::support::{checkout, folder, rockfall, shared};
use rockfall::codegen::picture::{Display, WIDTH};
use rockfall::emulator::Noise;
use rockfall::formats::{koala, palette};
use rockfall::{Game, World};

pub fn png(width: usize, height: usize, colour: impl Fn(usize, usize) -> u8) -> Vec<u8> {
    let pixels = (0..width * height).flat_map(|at| palette::RGB[usize::from(colour(at % width, at / width))]);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(pixels)).unwrap();
    bytes
}

/// A pixel of a picture that has as many colours in each cell as its mode allows.
pub fn painting(x: usize, y: usize, multicolour: bool) -> u8 {
    let cell = x / 8 * 3 + y / 8 * 5;
    match (multicolour, (x / 2 + y * 3) % 4) {
        (true, 0) => 9,
        (true, choice) => (cell + 5 * choice) as u8 % 16,
        (false, _) => (cell + (x + y / 2) % 2) as u8 % 16,
    }
}

fn open(source: &str, file: &str, bytes: &[u8]) -> Result<Game, String> {
    let source = format!("element A 'a'\nlevel \"One\" {{ size 2, 2 }}\n{source}");
    let game = Game::from_files("game", &[("game.rules", source.as_bytes()), (file, bytes)]);
    game.and_then(|game| game.build().map(|_| game)).map_err(|error| error.to_string())
}

fn first_screen(game: &Game) -> Vec<u8> {
    Display::of(&game.blueprint()).unwrap().screen(&World::of(game.blueprint(), 1), 0, 0).pixels
}

fn title(file: &str, bytes: &[u8]) -> Result<Vec<u8>, String> {
    open(&format!("screen Title {{ picture \"{file}\" }}"), file, bytes).map(|game| first_screen(&game))
}

#[test]
fn texts_menus_and_initials_pass_their_tests() {
    let output = rockfall(checkout("tests/e2e"), &["test", "screens.rules"]).success();
    assert!(output.ends_with("\n8 passed, 0 failed\n"), "{output}");
}

#[test]
fn run_prints_a_page_with_its_lines_in_their_columns() {
    let output =
        rockfall(checkout("tests/e2e"), &["run", "screens.rules", "--whole", "--ticks", "0"]).success();
    insta::assert_snapshot!(output);
}

#[test]
fn a_picture_is_the_same_at_each_size_that_it_may_be_saved_in() {
    let wanted = Vec::from_iter((0..WIDTH * 200).map(|at| painting(at % WIDTH, at / WIDTH, true)));
    let framed = |x: usize, y: usize| match (x.wrapping_sub(32), y.wrapping_sub(35)) {
        (x @ 0..320, y @ 0..200) => painting(x, y, true),
        _ => 14,
    };
    for bytes in [
        png(160, 200, |x, y| painting(2 * x, y, true)),
        png(640, 400, |x, y| painting(x / 2, y / 2, true)),
        png(384, 272, framed),
    ] {
        assert!(title("a.png", &bytes).unwrap() == wanted);
    }
}

#[test]
fn real_koala_pictures_build_and_show() {
    for name in ["the-muni-race.kla", "pvm_logo_gray.koa"] {
        let Some(path) = shared(&format!("samples/koala/{name}")) else { return };
        let bytes = std::fs::read(path).unwrap();
        assert!(title(name, &bytes).unwrap() == koala::read(&bytes).unwrap());
    }
}

#[test]
fn a_picture_that_cannot_be_shown_is_refused_with_its_cells() {
    let spoilt = |multicolour: bool, pixels: &'static [(usize, usize)]| {
        png(320, 200, |x, y| match pixels.iter().position(|pixel| *pixel == (x, y)) {
            Some(_) => (x / 8 * 3 + y / 8 * 5 + 3) as u8 % 16,
            None => painting(x, y, multicolour),
        })
    };
    let refusals = [
        title("a.png", &spoilt(true, &[(82, 50), (83, 50), (300, 199)])),
        title("a.png", &spoilt(false, &[(9, 0)])),
        title("a.png", &png(100, 50, |_, _| 0)),
        title("a.png", &png(320, 208, |_, _| 0)),
        title("a.kla", &[0; 9000]),
        open("screen Title { picture \"a.kla\"; row 1 \"HI\" }", "a.kla", &[0; 10003]).map(|_| Vec::new()),
    ];
    insta::assert_snapshot!(refusals.map(Result::unwrap_err).join("\n"));
}

#[test]
fn levels_that_need_the_room_are_built_without_the_picture() {
    let level = |seed: u64| {
        let mut noise = Noise::new(seed);
        let mut row = || String::from_iter((0..100).map(|_| char::from(b'a' + noise.bytes()[0] % 16)));
        format!("level \"L\" {{\n{}}}\n", String::from_iter((0..80).map(|_| format!("|{}|\n", row()))))
    };
    let head = "element A(n: 1..16) \"abcdefghijklmnop\"\ndisplay { follow A(1) }
        screen Title { picture \"a.kla\"; row 24 from 0 \"HI\" }\n";
    let source = |count: u64| head.to_string() + &String::from_iter((1..=count).map(level));
    let home = folder(&[("a.kla", &"x".repeat(10_003))]);
    let mut runs = (3..9).map(|count| {
        std::fs::write(home.path().join("game.rules"), source(count)).unwrap();
        rockfall(&home, &["verify", ".", "--whole", "--ticks", "2"])
    });
    let first = runs.find(|run| !run.stderr.is_empty()).unwrap();
    assert!(first.stderr.contains("warning: the game is built without its title picture"), "{first:?}");
    first.success();
}

#[test]
fn the_bundled_games_have_room_for_their_title_pictures() {
    for name in ["boulders", "chase", "crates"] {
        let build = Game::open(name).unwrap().build().unwrap();
        assert!(build.image.symbol("picture_0").is_some(), "{name}");
    }
}

#[test]
fn a_font_is_the_same_from_text_a_png_and_a_raw_set() {
    let rows = [0x81, 0x42, 0x24, 0x18, 0x10, 0x20, 0x40, 0x80];
    let is_ink = |x: usize, y: usize| rows[y] << x & 0x80u8 != 0;
    let line = |y| format!("|{}|\n", String::from_iter((0..8).map(|x| if is_ink(x, y) { '#' } else { '.' })));
    let fonts = [
        (format!("font \"y\" {{\n{}}}", String::from_iter((0..8).map(line))), "f.txt", Vec::new()),
        (
            "font \" y\" from \"f.png\"".into(),
            "f.png",
            png(16, 8, |x, y| if x >= 8 && is_ink(x - 8, y) { 0 } else { 1 }),
        ),
        ("font \"y\" from \"f.64c\" at 1".into(), "f.64c", [&[0, 0x20][..], &[0xFF; 8], &rows].concat()),
    ];
    for (font, file, bytes) in fonts {
        let pixels = first_screen(
            &open(&format!("{font}\nscreen S {{ row 0 from 0 \"yY\" }}"), file, &bytes).unwrap(),
        );
        assert!(
            (0..64).all(|at| pixels[at / 8 * WIDTH + at % 8] == u8::from(is_ink(at % 8, at / 8))),
            "{font}"
        );
        // The capital is still Rockfall's.
        assert_eq!(pixels[8..16], [1, 1, 0, 0, 0, 1, 1, 0]);
    }
}

#[test]
fn a_game_without_pages_has_none_of_their_code() {
    let game = open("display { status \"{level}\" }\nscreen S { row 1 \"{name}\" }", "f.txt", &[]).unwrap();
    let image = game.build().unwrap().image;
    let is_new = |label: &&String| {
        ["page_all", "picture_", "wardrobe_", "screen_rules"].iter().any(|it| label.starts_with(it))
    };
    assert_eq!(image.symbols.keys().find(is_new), None);
}
