//! Parts of the language, each as a game whose own tests run on the interpreter and on the 6502.

use crate::support::{checkout, folder, rockfall};
use rockfall::Game;
use rockfall::rules::interpreter::Playthrough;

#[track_caller]
fn passes(file: &str) {
    let ran = rockfall(checkout("tests/e2e/language"), &["test", file]);
    assert_eq!(ran.stderr, "");
    let output = ran.success();
    assert!(output.ends_with(" passed, 0 failed\n") && !output.contains("\n0 passed"), "{output}");
}

#[test]
fn lists() {
    passes("lists.rules");
}

#[test]
fn places() {
    passes("places.rules");
}

#[test]
fn search() {
    passes("search.rules");
}

#[test]
fn turns() {
    passes("turns.rules");
}

#[test]
fn shifts() {
    passes("shifts.rules");
}

#[test]
fn named_expressions_and_lists_in_tables() {
    passes("names.rules");
}

#[test]
fn lines_and_ranges() {
    passes("lines.rules");
}

#[test]
fn reversi() {
    passes("reversi.rules");
}

#[test]
fn fields() {
    passes("fields.rules");
}

#[test]
fn a_screen_counts_its_ticks_from_when_it_is_shown() {
    let game = Game::from_source(
        "element Space ' '
        screen First { tick { every 7 -> show Second } }
        screen Second { tick { every 10 or every 4 and held(up) -> show First } }",
    )
    .unwrap();
    let mut play = Playthrough::power_on(rockfall::World::of(game.blueprint(), 1));
    let mut lasts = |input: u8| {
        let screen = play.screen();
        (1..100).find(|_| {
            play.tick(input).unwrap();
            play.screen() != screen
        })
    };
    let up = rockfall::formats::moves::UP;
    assert_eq!([lasts(0), lasts(0), lasts(0), lasts(up), lasts(0), lasts(0)], [7, 10, 7, 4, 7, 10].map(Some));
}

#[test]
fn a_file_that_two_paths_reach_is_read_once() {
    let game = "element Space ' '\nvar n: 0..9\ninclude \"timer.rules\"\ninclude \"../lib/extra.rules\"
        test \"once\" { | |; ticks 1; expect n == 1 }";
    let home = folder(&[
        ("game/game.rules", game),
        ("game/timer.rules", "before tick { n += 1 }"),
        ("lib/extra.rules", "include \"../game/timer.rules\""),
    ]);
    rockfall(&home, &["test", "game"]).success();
    rockfall(home.path().join("game"), &["test", "game.rules"]).success();
}

#[test]
fn variables_have_their_authors_names_but_in_c() {
    let source =
        "element Space ' '\nvar message: 0..9 = 7\nscores best[2]: 0..9 = 3\nlevel \"L\" { size 2, 2 }
        start { message += 0; record 1 in best }
        test \"t\" { level 1; expect message + best[1] == 1 }";
    let home = folder(&[("game.rules", source)]);
    let tested = rockfall(&home, &["test", "."]);
    let told = tested.stdout + &tested.stderr + &rockfall(&home, &["run", ".", "--ticks", "1"]).success();
    assert!(told.contains("best[1]") && !told.contains("message_") && !told.contains("best_"), "{told}");
    let game = Game::from_source(source).unwrap();
    assert_eq!(game.start(1).unwrap().var(game.variable("message").unwrap()), 7);
    assert!(game.c().contains("message_") && game.c().contains("best_1"));
}

#[test]
fn a_level_in_which_a_sum_could_overflow_is_refused() {
    let source =
        "element Space ' ' { tick { here.x * here.x * here.x > 9 -> nothing } }\nlevel \"L\" { size 9, 9 }";
    let mut game = Game::from_source(source).unwrap();
    let mut resize = |width: usize| {
        let mut level = game.program.levels[0][0].clone();
        (level.width, level.cells) = (width, vec![game.program.empty; width * 9]);
        game.set_levels(vec![vec![level]]);
        game.start(1).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(resize(255), Ok(()));
    assert!(resize(300).unwrap_err().contains("keep levels within 255 by 255"));
}

/// Plays a level on both machines, and gives the cycles of its last tick.
#[track_caller]
fn cycles_of_last_tick(source: &str, ticks: usize) -> u64 {
    let game = Game::from_source(source).unwrap();
    let mut both = game.lockstep(&game.build().unwrap(), 1).unwrap();
    both.load(0, 0).unwrap();
    (0..ticks).map(|_| both.tick(0).unwrap()).last().unwrap()
}

#[test]
fn an_item_costs_about_the_same_however_long_its_list() {
    for top in [99, 999, 99_999] {
        let cycles = |count: usize| {
            let source = format!(
                "element Space ' '\nvar list[{count}]: 0..{top}\nvar n: 0..255
                after tick {{ n += 1; list[n] = n; list[n] += list[n - 1] }}
                level \"L\" {{ size 1, 1 }}"
            );
            cycles_of_last_tick(&source, count)
        };
        let (short, long) = (cycles(4), cycles(255));
        assert!(long <= short + 80, "0..{top}: {short} cycles with 4 items, {long} with 255");
    }
}
