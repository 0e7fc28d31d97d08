//! CharPad projects, and tiles that change by a condition or by their neighbours.

use crate::screens::png;
use crate::support::{folder, rockfall, shared};
use rockfall::codegen::picture::{Camera, Display, WIDTH};
use rockfall::formats::charpad;
use rockfall::{Game, World};

fn sample(name: &str) -> Option<Vec<u8>> {
    shared(&format!("samples/ctm/{name}.ctm")).map(|path| std::fs::read(path).unwrap())
}

fn open(source: &str, files: &[(&str, &[u8])]) -> Result<Game, String> {
    let files = [&[("game.rules", source.as_bytes())], files].concat();
    Game::from_files("game", &files).map_err(|error| error.to_string())
}

/// The colour of each cell's top left pixel, in scan order.
fn corners(game: &Game, world: &World) -> Vec<u8> {
    let display = Display::of(&game.blueprint()).unwrap();
    let scroll = Camera::new(&display, world).scroll();
    let pixels = display.world(world, scroll, 0).pixels;
    let corner = |x, y| {
        (0..pixels.len()).find(|at| display.cell_at(world, scroll, at % WIDTH, at / WIDTH) == Some((x, y)))
    };
    (0..world.cells().len())
        .map(|at| pixels[corner(at % world.width(), at / world.width()).unwrap()])
        .collect()
}

#[test]
fn one_real_project_is_the_same_in_four_versions() {
    let read = |version| sample(&format!("per-tile-v{version}")).map(|bytes| charpad::read(&bytes).unwrap());
    let Some(newest) = read(8) else { return };
    assert_eq!(
        (newest.tile_count(), newest.background, newest.map_width, newest.map_height),
        (3, 14, 20, 12)
    );
    for version in 5..8 {
        assert_eq!(read(version).unwrap(), newest, "version {version}");
    }
}

#[test]
fn a_real_project_gives_a_game_its_tiles_colours_and_map() {
    for (name, count) in [("trex-level2", 77), ("trex-level3", 57)] {
        let Some(bytes) = sample(name) else { return };
        let tiles =
            String::from_iter((0..count).map(|at| format!("tile T({at}) from \"set.ctm\" at {at}\n")));
        let source = format!(
            "element T(n: 0..{}) 't'\ndisplay {{ follow T(1) }}\nlevels \"set.ctm\"\n{tiles}",
            count - 1
        );
        let (game, project) =
            (open(&source, &[("set.ctm", &bytes)]).unwrap(), charpad::read(&bytes).unwrap());
        let (look, level) = (&game.program.look, &game.program.levels[0][0]);
        assert_eq!((look.tile_size, look.background, look.shared), (16, project.background, project.shared));
        assert!(level.cells.iter().map(|code| u16::from(code.0)).eq(project.map.iter().copied()));
        assert_eq!(look.tiles[20].frames, [project.tile(20, project.background, project.shared).unwrap()]);
        game.build().unwrap();
    }
}

#[test]
fn what_a_project_cannot_give_is_said() {
    let (Some(small), Some(castle)) = (sample("per-tile-v8"), sample("tony-castle")) else { return };
    let refusal = |line: &str, bytes: &[u8]| {
        open(&format!("element A 'a'\n{line}"), &[("set.ctm", bytes)]).unwrap_err()
    };
    let refusals = [
        refusal("tile A from \"set.ctm\" at 3", &small),
        refusal("tile A from \"set.ctm\" at 0, 0", &small),
        refusal("tile A from \"set.ctm\" at 0", &small[..100]),
        refusal("display { tiles 16 }\ntile A from \"set.ctm\" at 0", &castle),
        refusal("tile A from \"set.ctm\" at 1\nlevels \"set.ctm\"", &small),
    ];
    insta::assert_snapshot!(refusals.join("\n"));
}

#[test]
fn a_map_replaces_the_levels_through_the_games_numbers() {
    let Some(path) = shared("samples/ctm/per-tile-v5.ctm") else { return };
    let home = folder(&[("game.rules", "element A '.'\nelement B '#'\nlevels { 0 = A; 1..2 = B }")]);
    let map = rockfall(&home, &["run", ".", "--ticks", "0", "--levels", path.to_str().unwrap()]).success();
    let rows = Vec::from_iter(map.lines().skip(1));
    assert!(rows.len() == 12 && rows[0].starts_with("##.") && rows[11].ends_with(".##"), "{map}");
}

/// A sheet of 8-pixel tiles, each all of one colour: its number, from `first`.
fn swatches(first: usize) -> Vec<u8> {
    png(32, 32, |x, y| ((first + y / 8 * 4 + x / 8) % 16) as u8)
}

#[test]
fn a_wall_takes_the_tile_for_its_neighbours_as_they_come_and_go() {
    let source = "element Floor '.'\nelement Wall '#'\nelement Door 'D' { tick { become Floor } }
        display { tiles 8; hires }
        tile Floor | Door from \"a.png\" at 0
        tile Wall joins Wall | Door from \"a.png\" at 0
        level \"One\" {\n|##D|\n|.#.|\n}";
    let game = open(source, &[("a.png", &swatches(0))]).unwrap();
    let mut world = game.start(1).unwrap();
    // Left counts 1, up 2, right 4 and down 8.
    assert_eq!(corners(&game, &world), [4, 13, 0, 0, 2, 0]);
    world.tick(0);
    assert_eq!(corners(&game, &world), [4, 9, 0, 0, 2, 0]);
}

#[test]
fn a_level_has_its_set_of_tiles_and_a_tile_follows_its_variable() {
    let source = "element Rock 'r'\nelement Gate 'g'\nvar open: bool\nafter tick { open = true }
        display { tiles 8; hires }
        sheet \"a.png\" { use \"b.png\" if level == 2 }
        tile Rock from \"a.png\" at 1
        tile Gate from \"a.png\" at 2
        tile Gate if open from \"a.png\" at 3
        level \"One\" { |rg| }\nlevel \"Two\" { |rg| }";
    let game = open(source, &[("a.png", &swatches(0)), ("b.png", &swatches(8))]).unwrap();
    let mut world = game.start(1).unwrap();
    for (level, before, after) in [(0, [1, 2], [1, 3]), (1, [9, 10], [9, 11])] {
        world.load(level, 0);
        assert_eq!(corners(&game, &world), before);
        world.tick(0);
        assert_eq!(corners(&game, &world), after);
    }
}

#[test]
fn two_sets_need_no_more_characters_than_one() {
    let noise =
        |seed: usize| png(16 * 60, 16, |x, y| u8::from((x * x * (y + seed) + x * 7 / (y + 1)) % 11 < 5));
    let tiles = String::from_iter((0..60).map(|at| format!("tile T({at}) from \"a.png\" at {at}\n")));
    let source = format!(
        "element T(n: 0..59) 't' {{ tick {{ n < 59 -> become T(n + 1) }} }}\ndisplay {{ hires }}\n{tiles}
        sheet \"a.png\" {{ use \"b.png\" if level == 2 }}\nlevel \"One\" {{ |t| }}\nlevel \"Two\" {{ |t| }}"
    );
    let image = open(&source, &[("a.png", &noise(1)), ("b.png", &noise(2))]).unwrap().build().unwrap().image;
    assert!(image.symbol("wardrobe_0_1").unwrap() - image.symbol("wardrobe_0_0").unwrap() > 60 * 32);
}
