//! Layers: what they mean, what they cost on the 6502, and how they are drawn.

use crate::support::{checkout, folder, have, rockfall, run};
use rockfall::Game;
use rockfall::codegen::picture::{Camera, Display, WIDTH};

#[test]
fn the_cases_pass_natively_and_on_the_6502() {
    for file in ["layers.rules", "layers_and_more.rules"] {
        let output = rockfall(checkout("tests/e2e"), &["test", file]).success();
        assert!(output.ends_with(" passed, 0 failed\n") && !output.contains("\n0 passed"), "{output}");
    }
}

#[test]
fn codes_add_up_and_a_cell_is_one_code_and_a_stack() {
    let game = Game::from_source(
        "layer ground { element Floor(0..39) ' ' }
        layer items { element Coin(0..39) '.' }
        element Ghost(0..39) 'G'
        legend 'g' = Ghost(7) on Coin(3)
        level \"One\" {\n|g.G|\n}",
    )
    .unwrap();
    assert_eq!(game.program.codes.len(), 3 * 40 + 2);
    let mut world = game.start(1).unwrap();
    let names = |world: &rockfall::World| -> Vec<String> {
        world.stack(0, 0).unwrap().iter().map(|code| game.program.codes[code.index()].name.clone()).collect()
    };
    assert_eq!(game.map(world.cells(), world.width()), "g.G\n");
    assert_eq!(world.var(game.variable("width").unwrap()), 3);
    assert_eq!(names(&world), ["Floor(0)", "Coin(3)", "Ghost(7)"]);
    world.set_cell(0, 0, world.cell(1, 0).unwrap());
    assert_eq!(names(&world), ["Floor(0)", "Coin(0)", "Nothing"]);
}

#[test]
fn a_cell_that_only_comes_from_beyond_the_edge_has_a_byte_of_its_own() {
    // With so many codes, those that cannot occur share one byte.
    let game = Game::from_source(
        "layer ground { element Floor ' ' }
        element Filler(0..240) 'f'
        element Mood(calm | cross | wary) \"abc\" { tick { swap skip up over Floor } }
        empty Mood
        level \"One\" { |b| }",
    )
    .unwrap();
    let mut both = game.lockstep(&game.build().unwrap(), 1).unwrap();
    both.load(0, 0).unwrap();
    assert_eq!(game.map(both.world.cells(), 1), "b\n");
    both.tick(0).unwrap();
    assert_eq!(game.map(both.world.cells(), 1), " \n");
}

#[test]
fn things_sleep_on_other_layers_and_wake_when_those_change() {
    let game = Game::from_source(
        "layer ground { element Floor ' '; element Ice '_' }
        layer items { element Seed '.' { tick { here is not Ice, left is not Ice -> become Nothing; sown += 1 } } }
        element Rock 'o'
        var sown: 0..999
        start { everywhere { become Ice; become Seed } }
        before tick { fire -> cell(9, 5) = Floor; cell(10, 5) = Floor }
        level \"Field\" { size 20, 12 }",
    )
    .unwrap();
    let mut both = game.lockstep(&game.build().unwrap(), 1).unwrap();
    both.load(0, 0).unwrap();
    let cycles = [0, 0, 0, 16, 0, 0].map(|input| both.tick(input).unwrap());
    assert_eq!(both.world.var(game.variable("sown").unwrap()), 1);
    assert!(cycles[0] > 10_000 && cycles[2] < 100 && cycles[3] < 3000 && cycles[5] < 100, "{cycles:?}");
}

#[test]
fn together_rules_rest_on_every_layer_of_a_neighbour() {
    let game = Game::from_source(
        "layer ground { element Moss(dry | damp) ' ' { together { dry, right is Cloud -> become Moss(damp) } } }
        layer items { element Dot '.' }
        element Cloud 'c'
        before tick { fire -> cell(9, 5) = Cloud }
        level \"Field\" { size 20, 12 }",
    )
    .unwrap();
    let mut both = game.lockstep(&game.build().unwrap(), 1).unwrap();
    both.load(0, 0).unwrap();
    let cycles = [0, 0, 16, 0, 0].map(|input| both.tick(input).unwrap());
    assert_eq!(both.world.describe(8, 5), "Moss(damp)");
    assert!(cycles[1] < 300 && cycles[4] < 300, "{cycles:?}");
}

/// Eight rows of these multicolour pixels.
fn tile(name: &str, row: &str) -> String {
    format!("tile {name} {{\n{}}}\n", format!("|{row}|\n").repeat(8))
}

#[test]
fn a_tile_is_drawn_over_those_under_it_and_its_own_colour_wins() {
    let tiles =
        [("Floor", "...."), ("Grass", "5595"), ("Coin", "7..."), ("Shade", ".0.c"), ("Ghost", "..2.")];
    let source = "display { tiles 8 }
        layer ground { element Floor ' '; element Grass ',' }
        layer items { element Coin '.'; element Shade 's' }
        element Ghost 'G'
        legend '1' = Coin on Grass
        legend '2' = Shade on Grass
        legend '3' = Ghost on Coin on Grass
        level \"One\" {\n|,123G|\n}\n";
    let game = Game::from_source(&(source.to_string() + &tiles.map(|(name, row)| tile(name, row)).concat()))
        .unwrap();
    let (display, world) = (Display::of(&game.blueprint()).unwrap(), game.start(1).unwrap());
    let scroll = Camera::new(&display, &world).scroll();
    let picture = display.world(&world, scroll, 0);
    let first = (0..picture.pixels.len())
        .find(|at| display.cell_at(&world, scroll, at % WIDTH, at / WIDTH).is_some());
    let row = picture.pixels[first.unwrap()..][..40].iter().step_by(2);
    let row: String = row.map(|colour| format!("{colour:x}")).collect();
    assert_eq!(row, ["5595", "7797", "509c", "2222", "0020"].concat());
}

#[test]
fn too_many_looks_are_refused_with_the_tile_that_passes_the_limit() {
    let mut source = "display { tiles 8; hires }
        layer ground { element Floor(0..15) ' ' }
        element Ghost(0..15) 'G'
        start { everywhere { become Floor(random(16)); become Ghost(random(16)) } }
        level \"One\" { size 4, 4 }\n"
        .to_string();
    for state in 0..16 {
        let bits = format!("{state:04b}");
        source += &tile(&format!("Floor({state})"), &format!("0000{bits}"));
        source += &tile(&format!("Ghost({state})"), &format!("{}....", bits.replace('1', "7")));
    }
    let failure = rockfall(folder(&[("game.rules", &source)]), &["check", "game.rules"]);
    let wanted = "the layers make more than 255 different looks";
    assert!(
        failure.stderr.contains(wanted) && failure.stderr.contains("`Ghost(15) on Floor(15)`"),
        "{}",
        failure.stderr
    );
}

const YARD: &str = "layer ground { element Floor ' '; element Mark '.' }
    layer items { element Dot ':' { tick { here is Crate -> become Nothing } } }
    element Crate '$' { tick { right is Nothing -> move right } }
    edge Crate
    legend '*' = Crate on Mark
    legend ';' = Dot on Mark
    levels { 0 = Floor; 1 = Mark; 2 = Dot; 3 = Crate; 4 = Crate on Dot on Mark }
    level \"One\" { |$;| }";

#[test]
fn explain_names_the_whole_stack_and_whose_turn_it_is() {
    let home = folder(&[("game.rules", YARD)]);
    insta::assert_snapshot!(rockfall(&home, &["run", ".", "--ticks", "2", "--explain", "1,0"]).success());
}

#[test]
fn the_layers_of_a_tiled_map_stack() {
    let start = |layers: &[&str]| {
        let layer = |tiles: &&str| format!(r#"<layer><data encoding="csv">{tiles}</data></layer>"#);
        let map =
            format!(r#"<map width="4" height="1">{}</map>"#, String::from_iter(layers.iter().map(layer)));
        let home = folder(&[("game.rules", YARD), ("m.tmx", &map)]);
        rockfall(&home, &["run", ".", "--levels", "m.tmx", "--ticks", "0"])
    };
    assert_eq!(start(&["2,2,1,2", "0,3,0,3", "4,0,4,4"]).success(), "tick 0\n*;$*\n");
    let unnamed = start(&["3,0,0,0", "4,0,0,0"]).failure();
    assert!(unnamed.contains("the game has no letter for Crate on Dot, at 0,0"), "{unnamed}");
}

#[test]
fn an_imported_level_has_the_room_that_its_layers_leave() {
    let home = folder(&[("game.rules", YARD), ("p.rle", "x = 80, y = 80\n!")]);
    let refusal = rockfall(&home, &["run", ".", "--levels", "p.rle"]).failure();
    assert!(refusal.contains("it is 80 by 80") && refusal.contains("1 to 5461 cells"), "{refusal}");
}

#[test]
fn c_reads_and_writes_one_layer() {
    let main = r#"#include "game.c"
        int main(void) {
            rf_init(1);
            rf_start(1, 1);
            rf_set_layer_cell(0, 0, 0, RF_CELL_Mark);
            if (RF_LAYERS != 3 || rf_width() != 2 || rf_letters[rf_cell(0, 0)] != '*') return 1;
            rf_tick(0);
            if (rf_layer_cell(1, 0, 0) != RF_CELL_Mark || rf_layer_cell(1, 0, 2) != RF_CELL_Crate) return 2;
            rf_set_cell(1, 0, RF_CELL_Dot);
            return rf_layer_cell(1, 0, 0) != RF_CELL_Floor || rf_layer_cell(1, 0, 2) != RF_CELL_Nothing;
        }"#;
    let home = folder(&[("game.c", &Game::from_source(YARD).unwrap().c()), ("main.c", main)]);
    if have(&["cc"]) {
        run("cc", &home, &["-o", "main", "main.c"]).success();
        run::<&str>(home.path().join("main").to_str().unwrap(), &home, &[]).success();
    }
}

#[test]
fn a_class_can_leave_out_the_empty_element_of_an_upper_layer_by_either_name() {
    let source = "layer ground { element Floor ' ' }
        element Air '.'
        element Rock 'o'
        empty Air
        class Solid = Any except Air
        class Something = Any except Nothing
        test \"air is not solid\" {
            |.o|
            expect here is Nothing and here is not Solid and here is not Something
            expect right is Solid and right is Something
        }";
    let home = folder(&[("game.rules", source)]);
    assert!(rockfall(&home, &["test", "."]).success().ends_with("1 passed, 0 failed\n"));
}

#[test]
fn more_than_63_large_looks_share_their_characters() {
    let mut source = "display { hires }
        layer ground { element Floor(0..8) ' ' }
        element Ghost(0..8) 'G' { tick { become Ghost(random(9)) } }
        start { everywhere { become Floor(random(9)); become Ghost(0) } }
        level \"One\" { size 20, 12 }\n"
        .to_string();
    for state in 0..9 {
        // Floors differ in their lower right quarter, and ghosts in their upper left.
        let (marks, clear) = (format!("{:08b}", state + 1), ".".repeat(8));
        let rows = |left: &str, right: &str| format!("|{left}{right}|\n").repeat(8);
        let blank = rows(&clear, &clear);
        source += &format!("tile Floor({state}) {{\n{blank}{}}}\n", rows(&clear, &marks));
        source += &format!("tile Ghost({state}) {{\n{}{blank}}}\n", rows(&marks, &clear));
    }
    let game = Game::from_source(&source).unwrap();
    assert_eq!(game.build().unwrap().image.symbol("SCENE_OUTSIDE"), Some(9 + 9 * 9));
    rockfall(folder(&[("game.rules", &source)]), &["verify", ".", "--whole", "--ticks", "6"]).success();
}
