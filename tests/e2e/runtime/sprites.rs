//! Cells that glide: where the native picture has them, and that a C64 shows just that.

use super::arena::Arena;
use super::session::{Session, build};
use crate::stress::whole;
use crate::support::{folder, rockfall};
use crate::vice::Options;
use rockfall::codegen::picture::{Actors, Camera, Display, WIDTH};
use rockfall::moves::{DOWN, LEFT, RIGHT, UP};
use rockfall::{Game, World};

const TROUPE: Arena = Arena { more: include_str!("troupe.rules"), work: 1_000, ..Arena::LARGE_TILES };
const SMALL_TROUPE: Arena = Arena { tile_size: 8, width: 40, height: 24, ..TROUPE };

/// Walks a round in VICE, checking each frame. Gives the hero's place in the level, in pixels, in each frame of the
/// first leg.
fn tour(arena: Arena, ntsc: bool) -> Vec<usize> {
    let Some(mut session) = Session::boot(&arena.game(), &Options::ntsc(ntsc)) else { return Vec::new() };
    let mut places = Vec::new();
    for (input, ticks) in [(RIGHT, 11), (DOWN, 6), (UP, 4), (LEFT, 1)] {
        session.vice.joystick(input);
        let end = session.inputs.len() + ticks;
        while session.inputs.len() < end {
            session.next_frame();
            session.check_frame();
            let x = session.vice.number("VIC_SPRITE_PLACES", 1)
                + 256 * (session.vice.number("VIC_SPRITE_HIGHS", 1) & 1);
            places.extend((input == RIGHT).then_some(x as usize + session.scroll().x));
        }
    }
    places
}

#[track_caller]
fn glides_evenly(arena: Arena, ntsc: bool) {
    let places = tour(arena, ntsc);
    let steps = Vec::from_iter(places.windows(2).map(|pair| pair[1] as isize - pair[0] as isize));
    let steps = Vec::from_iter(steps.into_iter().skip(2).skip_while(|step| *step == 0));
    // At 8 ticks a second a cell takes six or seven frames. A tick that comes a frame early or late shows once.
    let even = arena.tile_size as isize / 8;
    assert!(steps.iter().all(|step| (0..=3 * even).contains(step)), "{steps:?}");
    assert!(
        steps.iter().filter(|step| (even..=even + 1).contains(step)).count() * 4 >= steps.len() * 3,
        "{steps:?}"
    );
}

#[test]
fn sprites_keep_step_with_the_view_on_pal() {
    glides_evenly(TROUPE, false);
}

#[test]
fn sprites_keep_step_with_the_view_on_ntsc() {
    glides_evenly(TROUPE, true);
}

#[test]
fn sprites_glide_over_small_cells_and_up_to_the_status_line() {
    glides_evenly(SMALL_TROUPE, true);
}

#[test]
fn interrupts_change_nothing_of_the_sprites() {
    let arenas = [
        TROUPE,
        Arena { width: 20, height: 12, display: "", ..TROUPE },
        Arena { width: 64, height: 40, rate: 25, ..SMALL_TROUPE },
    ];
    for (seed, arena) in (1..).zip(arenas) {
        let game = arena.game();
        let seen = whole::agrees(&game.blueprint(), &build(&game), seed, 60).unwrap();
        assert!(seen["worlds compared with sprites"] > 30, "{seen:?}");
    }
}

/// Each `Dot` is one white pixel pair as a sprite, and nothing as a tile.
fn dots(rules: &str, map: &str) -> String {
    let blank = "|........|\n".repeat(16);
    format!(
        "element Space ' '\nelement Dot(way: right | down) \"ov\" {{ tick {{ {rules} }} }}
         display {{ rate 10 }}\ntile Any {{\n{blank}}}\nglide Dot\nsprite Dot {{\n|1|\n}}\nlevel \"One\" {{\n{map}\n}}"
    )
}

/// The dots, in pixels from the first cell's, after so many ticks and frames.
fn places(source: &str, ticks: usize, frames: usize) -> Vec<(usize, usize)> {
    let game = Game::from_source(source).unwrap();
    let (display, mut world) = (Display::of(&game.blueprint()).unwrap(), World::of(game.blueprint(), 1));
    world.load(0, 0);
    let camera = Camera::new(&display, &world);
    let mut actors = Actors::new(&display, &world, &camera);
    for _ in 0..ticks {
        world.tick(0);
        actors.follow(&display, &world, &camera);
    }
    (1..frames).for_each(|_| actors.glide());
    let mut picture = display.world(&world, camera.scroll(), 0);
    display.draw_actors(&mut picture, &world, &actors, camera.scroll(), 0);
    let (left, top) = ((20 - world.width()) * 8 + 6, (12 - world.height()) * 8 + 7);
    let white = picture.pixels.iter().enumerate().filter(|(_, colour)| **colour == 1);
    white.step_by(2).map(|(at, _)| (at % WIDTH - left, at / WIDTH - top)).collect()
}

#[test]
fn a_cell_takes_its_ticks_to_cross() {
    let quick = dots("move right", "|o   |");
    assert_eq!([1, 2, 3, 4, 5, 9].map(|frames| places(&quick, 1, frames)[0].0), [4, 7, 10, 13, 16, 16]);
    let slow = dots("every 2 -> move right", "|o   |").replace("glide Dot", "glide Dot every 2");
    assert_eq!([2, 3, 4].map(|ticks| places(&slow, ticks, 5)[0].0), [9, 16, 25]);
}

#[test]
fn a_condition_changes_a_sprite_from_the_tick_in_which_it_holds() {
    let changing = "\nvar n: 0..9\nafter tick { n += 1 }
        sprite Dot if n == 2 {\n|1|\n|1|\n}\nsprite Dot if n in 2..3 like Dot colour red";
    let source = dots("every 2 -> move right", "|o    |") + changing;
    assert_eq!([0, 1, 2, 3, 4].map(|ticks| places(&source, ticks, 1).len()), [1, 1, 2, 0, 1]);
    let game = Game::from_source(&source).unwrap();
    let seen = whole::agrees(&game.blueprint(), &build(&game), 1, 12).unwrap();
    assert!(seen["worlds compared with sprites"] > 5, "{seen:?}");
}

#[test]
fn a_file_of_like_cells_moves_up_round_a_corner() {
    // Only the two ends change: one cell is emptied, and one filled.
    let source = dots("nothing", "|ooo|\n|   |") + "\nafter tick { cell(0, 0) = Space; cell(2, 1) = Dot }";
    assert_eq!(places(&source, 1, 2), [(7, 0), (23, 0), (32, 7)]);
}

#[test]
fn the_eight_that_have_sprites_keep_them() {
    // The ninth, at the bottom, passes above all the others.
    let climber =
        "\nvar n: 0..9\nafter tick { n < 2 -> n += 1; cell(8, 3 - n) = Space; cell(8, 2 - n) = Dot }";
    let source = dots("nothing", "|         |\n|oooooooo |\n|        o|") + climber;
    for ticks in 0..4 {
        assert_eq!(places(&source, ticks, 9), Vec::from_iter((0..8).map(|x| (16 * x, 16))));
    }
}

#[test]
fn art_comes_alike_from_text_a_sheet_and_sprite_pad() {
    let rows = [[0b0001_1011, 0, 0b1110_0100]; 21].concat();
    let sprite_pad = [b"SPD\x01\x01\0\0\x07\x09", &[0; 64][..], &rows, &[0x85]].concat();
    let colours = [16, 7, 5, 9, 16, 16, 16, 16, 9, 5, 7, 16].map(|colour| [colour; 2]).concat();
    let mut sheet = Vec::new();
    let mut encoder = png::Encoder::new(&mut sheet, 48, 21);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette([rockfall::formats::palette::RGB.as_flattened(), &[1, 2, 3]].concat());
    encoder.set_trns([&[255; 16][..], &[0]].concat());
    encoder.write_header().unwrap().write_image_data(&[vec![16; 24], colours].concat().repeat(21)).unwrap();

    let text = format!("{{\n{}}}", "|.759....957.|\n".repeat(21));
    let pictures =
        [&text, "from \"art.spd\" at 1", "from \"art.png\" at 1, 0 size 24, 21", "{\n|1|\n}"].map(|art| {
            let source =
                dots("nothing", "| o |").replace("sprite Dot {\n|1|\n}", &format!("sprite Dot {art}"));
            let folder = folder(&[("game.rules", &source)]);
            std::fs::write(folder.path().join("art.spd"), &sprite_pad).unwrap();
            std::fs::write(folder.path().join("art.png"), &sheet).unwrap();
            let output = rockfall(&folder, &["run", ".", "--ticks", "1", "--png", "out.png"]);
            assert_eq!(output.stderr, "");
            std::fs::read(folder.path().join("out.png")).unwrap()
        });
    assert!(pictures[0] == pictures[1] && pictures[0] == pictures[2] && pictures[0] != pictures[3]);
}

#[test]
fn art_that_no_sprite_can_show_is_refused() {
    let report = |art: &str| {
        let source = dots("nothing", "|ov|").replace("sprite Dot {\n|1|\n}", art);
        Game::from_source(&source).and_then(|game| game.build()).map(drop).unwrap_err().to_string()
    };
    let frames = |first: usize| {
        let frame = |n: usize| format!("|{n:08b}| ").replace('0', ".");
        format!("{{\n{}\n}}\n", String::from_iter((first..first + 16).map(frame)))
    };
    let many = ["left", "right", "up", "down"]
        .iter()
        .zip(1..)
        .map(|(way, n)| format!("sprite Dot(right) going {way} {}", frames(16 * n)));
    let cases = [
        "sprite Dot {\n|1234|\n}".to_string(),
        "sprite Dot(right) {\n|123|\n}\nsprite Dot(down) {\n|456|\n}".into(),
        String::from_iter(many) + "sprite Dot(down) {\n|1|\n|1|\n}",
        "sprite Dot {\n|1111111111111|\n}\nsprite Dot going left {\n|1|\n|11|\n}\nsprite Dot going up {\n|x|\n}".into(),
        "sprite Dot going here {\n|1|\n}\nsprite Dot(down) like Space\nglide Dot(down)".into(),
        "sprite Space {\n|1|\n}".into(),
        "glide Space".into(),
        "sprite Dot from \"a.png\" at 1\nsprite Dot going up from \"a.spd\" at 1, 2\nsprite Dot going down from \"a.spd\" at 1".into(),
    ];
    insta::assert_snapshot!(cases.map(|art| report(&art)).join("\n"));
}
