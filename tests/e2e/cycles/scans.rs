//! Each form that the scan can take does as the interpreter does. Few random games are large or busy enough for them.

use rockfall::Game;
use rockfall::codegen::Build;

/// Grains that slide, flies that turn and eat, and a vine that sleeps until there is room above it.
const RULES: &str = "
element Space ' '
element Grain ':' { tick {
    down is Space -> move down
    first side in [left, right], all [side, side + down] is Space -> move side + down
} }
element Fly(facing: left | up | right | down) \"<^>v\" { tick {
    facing is Space -> move facing
    facing is Grain, chance 30% -> facing = Space; at 2 * facing { here is Space -> become Grain }
    else -> become Fly(turn_left(facing))
} }
element Vine 'x' { tick { first way in [up + left, up + right], way is Space -> way = Vine } }
element Seed 's' { tick { chance 50% -> become Vine } }
element Plug 'p' { tick { chance 5% -> become Space } }
start { level == 1 -> everywhere {
    chance 20% -> become Grain
    chance 25%, any way in sides -> become Fly(way)
} }
";

/// Plays each level beside the interpreter.
fn play(levels: &str, ticks: usize) -> Build {
    let game = Game::from_source(&format!("{RULES}{levels}")).unwrap_or_else(|error| panic!("{error}"));
    let build = game.build().unwrap();
    let mut both = game.lockstep(&build, 1).unwrap();
    for level in 0..game.program.levels.len() {
        both.load(level, 0).unwrap();
        (0..ticks).for_each(|_| _ = both.tick(0).unwrap());
    }
    build
}

fn count(build: &Build, optimisation: &str) -> usize {
    build.statistics.get(optimisation).copied().unwrap_or(0)
}

#[test]
fn marks_cross_from_band_to_band() {
    for size in ["100, 45", "300, 9", "9, 200"] {
        let build = play(&format!("level \"L\" {{ size {size} }}"), 16);
        assert_eq!(count(&build, "worlds with two-level maps"), 1, "{size}");
    }
}

#[test]
fn a_busy_game_saves_the_chunk_only_where_it_must() {
    for size in ["40, 22", "130, 5", "7, 90"] {
        let build = play(&format!("level \"L\" {{ size {size} }}\nlevel \"Calm\" {{ |:| }}"), 40);
        assert!(count(&build, "stores of X made late") > 0, "{size}");
    }
}

#[test]
fn a_rare_element_is_woken_whether_it_was_there_at_first_or_came_later() {
    let levels = "level \"Busy\" { size 20, 20 }
        level \"First\" {
            |: :|
            | x |
        }
        level \"Later\" {
            |: :|
            |psp|
        }";
    let build = play(levels, 80);
    assert!(count(&build, "wakes of rare elements set apart") > 0);
}

#[test]
fn only_a_game_that_seethes_in_every_level_has_no_marks() {
    let marks = |levels: &str| play(levels, 2).image.symbol("MARKS");
    assert_eq!(marks("level \"L\" { size 40, 22 }"), Some(0));
    assert_eq!(marks("level \"L\" { size 40, 22 }\nlevel \"Calm\" { |:| }"), Some(1));
}

#[test]
fn only_a_game_that_visits_every_cell_from_every_cell_pays_for_that() {
    let nests = |rules: &str| {
        let source = format!("var n: 0..999\nafter tick {{ {rules} }}\nlevel \"L\" {{ size 3, 2 }}");
        play(&source, 2).image.symbol("NESTED_SWEEPS")
    };
    assert_eq!(nests("everywhere { n += 1 }"), Some(0));
    assert_eq!(nests("everywhere { at right { everywhere { n += 1 } }; n += 2 }"), Some(1));
}
