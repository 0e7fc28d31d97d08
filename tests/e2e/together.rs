//! Rules that all cells apply at once, and edges that wrap: what they mean, and what they cost on the 6502.

use crate::support::{checkout, folder, rockfall};
use rockfall::Game;
use rockfall::emulator::Lockstep;

const LIFE: &str = "
element Dead ' '
element Live 'o'
together {
    here is Dead, count(around is Live) == 3 -> become Live
    here is Live, count(around is Live) not in 2..3 -> become Dead
}
";

/// Plays the first level on the interpreter and the 6502, and gives the cycles of each tick.
fn play(source: &str, ticks: usize) -> Vec<u64> {
    let game = Game::from_source(source).unwrap();
    let machine = game.machine(&game.build().unwrap(), 1).unwrap();
    let mut both = Lockstep::new(rockfall::World::of(game.blueprint(), 1), Some(machine));
    both.load(0, 0).unwrap();
    (0..ticks).map(|_| both.tick(0).unwrap()).collect()
}

/// A level of this size that `start` fills at random.
fn soup(cell: &str, wrap: &str, (width, height): (usize, usize)) -> String {
    format!(
        "start {{ everywhere {{ chance 35% -> become {cell} }} }}
        level \"Soup\" {{ size {width}, {height}; wrap = {wrap} }}"
    )
}

#[test]
fn the_cases_pass_natively_and_on_the_6502() {
    for file in ["together.rules", "wrap.rules"] {
        let output = rockfall(checkout("tests/e2e"), &["test", file]).success();
        assert!(output.ends_with(" passed, 0 failed\n") && !output.contains("\n0 passed"), "{output}");
    }
}

#[test]
fn each_kind_of_rule_gets_its_way_and_agrees_in_worlds_of_every_shape() {
    let brain = "element Cell(ready | firing | resting) \" *.\"
        for Cell { together {
            firing -> become Cell(resting)
            resting -> become Cell(ready)
            count(around is Cell(firing)) == 2 -> become Cell(firing)
        } }";
    let rule_30 = "element Off ' '\nelement On '#'
        together {
            left is On, here is Off, right is Off -> become On
            left is On -> become Off
            right is On -> become On
        }";
    let cycle = "element Hue(shade: 0..2) \" .o\"
        for Hue { together { let next = Hue((shade + 1) mod 3), count(around is next) >= 3 -> become next } }";
    let fire = "element Ash ' '\nelement Wood(burning: 0..1) \"T*\"
        together {
            here is Wood(1) -> become Ash
            here is Wood, some around is Wood(1), chance 60% -> become Wood(1)
            here is Ash, count(sides is Wood) == 2 -> become Wood
        }";
    let leaps = "element Off ' '\nelement On '#'
        together {
            here is Off, count([2 * left, 3 * up, down] is On) == 1 -> become On
            here is On, some sides is On -> become Off
        }";
    let games = [
        (LIFE, "Live", "kept counts"),
        (brain, "Cell(firing)", "kept counts"),
        (rule_30, "On", "kept patterns"),
        (cycle, "Hue(1 + random(2))", "when the counts ask"),
        (fire, "Wood(random(8) / 7)", "when the counts ask"),
        (leaps, "On", "by their rules"),
    ];
    for (rules, cell, way) in games {
        let game = Game::from_source(&format!("{rules}\n{}", soup(cell, "none", (9, 9)))).unwrap();
        let statistics = game.build().unwrap().statistics;
        assert!(statistics.keys().any(|name| name.ends_with(way)), "{way}: {statistics:?}");
        for (wrap, size) in
            [("none", (40, 24)), ("torus", (70, 40)), ("ring", (13, 9)), ("torus", (1, 7)), ("ring", (5, 1))]
        {
            play(&format!("{rules}\n{}", soup(cell, wrap, size)), 12);
        }
    }
}

#[test]
fn a_still_world_costs_next_to_nothing() {
    let block = "start { each d in [here, right, down, right + down] -> cell(9, 9) + d = Live }";
    let by_rules = "together { here is Live, some [2 * left, 2 * up] is Live -> become Dead }";
    for rules in ["", by_rules] {
        let source = format!("{LIFE}{rules}\n{block}\nlevel \"Block\" {{ size 40, 24 }}");
        let cycles = play(&source, 3)[2];
        assert!(cycles < 400, "{cycles} cycles");
    }
}

#[test]
fn cells_far_from_an_edge_pay_nothing_for_wrapping() {
    let flies = "element Space ' '
        element Fly(facing: left | up | right | down) 'q' {
            tick { facing is Space -> move facing as Fly(turn_left(facing)) }
        }
        start { each x in [10, 15, 20, 25], each y in [4, 9, 14] -> cell(x, y) = Fly }";
    let glider = format!(
        "{LIFE}start {{ each d in [up, right, down, down + left, down + right] -> cell(12, 5) + d = Live }}"
    );
    for rules in [flies, &glider] {
        let cycles = |wrap: &str| {
            let levels = format!(
                "level \"A\" {{ size 40, 24; wrap = {wrap} }}\nlevel \"B\" {{ size 40, 24; wrap = ring }}"
            );
            play(&format!("{rules}\n{levels}"), 12)
        };
        assert_eq!(cycles("torus"), cycles("none"));
    }
}

#[test]
fn a_game_in_which_no_level_wraps_is_the_same_program() {
    let rules = "element Space ' '\nelement Rock 'o' { tick { down is Space -> move down } }";
    let built =
        |level: &str| Game::from_source(&format!("{rules}\n{level}")).unwrap().build().unwrap().image.prg;
    assert_eq!(built("level \"A\" { wrap = none; |o| }"), built("level \"A\" { |o| }"));
}

#[test]
fn explain_shows_the_neighbours_as_they_were() {
    let level = "level \"Blinker\" {\nwrap = torus\n|oo  o|\n|     |\n|     |\n}";
    let home = folder(&[("game.rules", &format!("{LIFE}{level}"))]);
    insta::assert_snapshot!(rockfall(&home, &["run", ".", "--ticks", "2", "--explain", "0,1"]).success());
}

#[test]
fn life_plays_patterns_from_files() {
    let glider = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
    let home = folder(&[("glider.rle", glider), ("wide.rle", "x = 90, y = 3\n3o84b3o2$40b3o!")]);
    let map = |file: &str, ticks: &str, on: &str| {
        let printed =
            rockfall(&home, &["run", "life", "--levels", file, "--ticks", ticks, "--on", on]).success();
        printed.split_once('\n').unwrap().1.to_string()
    };
    // It goes a cell each way in 4 ticks, and the world is 40 by 24.
    assert_eq!(map("glider.rle", "0", "native").matches('o').count(), 5);
    assert_eq!(map("glider.rle", "480", "6502"), map("glider.rle", "0", "native"));
    assert_ne!(map("glider.rle", "240", "6502"), map("glider.rle", "0", "native"));
    assert_eq!(map("wide.rle", "9", "6502"), map("wide.rle", "9", "native"));
}
