//! What single constructs cost, and that their quick code does as the interpreter does.

use crate::support::{checkout, folder, rockfall};
use rockfall::Game;
use rockfall::codegen::{Build, Owner};

fn open(source: &str) -> Game {
    let folder = folder(&[("game.rules", source)]);
    Game::open(folder.path()).unwrap_or_else(|error| panic!("{error}"))
}

/// The build, and the cycles of each tick of the first level, played beside the interpreter.
fn play(game: &Game, ticks: usize) -> (Build, Vec<u64>) {
    let build = game.build().unwrap_or_else(|error| panic!("{error}"));
    let mut both = game.lockstep(&build, 1).unwrap();
    both.load(0, 0).unwrap();
    let cycles = (0..ticks).map(|_| both.tick(0).unwrap()).collect();
    (build, cycles)
}

/// The cycles that some actions add to a cell's turn, over others.
fn cost(actions: &str, others: &str) -> u64 {
    let turn = |actions: &str| {
        let source = format!(
            "element Space ' '
             element Dust '.'
             element Probe 'p' {{ tick {{ spin += 1; {actions} }} }}
             var spin: 0..99
             var n: 0..39
             var column: 0..39
             var row: 0..21
             start {{ column = 20; row = 15; cell(20, 15) = Probe }}
             after tick {{ spin == 99 -> column = 0; row = 0 }}
             display {{ follow Dust }}
             level \"L\" {{ size 40, 22 }}"
        );
        play(&open(&source), 3).1[2]
    };
    turn(actions) - turn(others)
}

#[test]
fn coordinates_and_far_writes_are_cheap() {
    let costs = [
        cost("n = here.x", "nothing"),
        cost("n = here.y", "nothing"),
        cost("cell(column, row) = Probe", "here = Probe; 0 * down = Probe"),
        cost("2 * down = Space", "nothing"),
        cost("2 * down = Dust", "nothing"),
    ];
    assert_eq!(costs, [0; 5]);
}

#[test]
fn every_cell_knows_its_place_in_a_world_of_any_shape() {
    for (width, height) in [(40, 22), (1, 1), (247, 3), (255, 3), (256, 2), (700, 3), (3, 256), (5, 600)] {
        let game = open(&format!(
            "element Space ' '
             element Seen 's'
             var wrong: 0..9999
             var column: 0..4095
             var row: 0..4095
             after tick {{ everywhere {{
                 here.x != column or here.y != row -> wrong += 1; continue
                 cell(column, row).x != column or cell(column, row).y != row -> wrong += 1; continue
                 cell(column, row) = Seen
                 here is Space -> wrong += 1; continue
                 column += 1
                 column == width -> column = 0; row += 1
             }} }}
             level \"L\" {{ size {width}, {height} }}"
        ));
        play(&game, 1);
    }
}

#[test]
fn writes_keep_the_count_of_a_class() {
    let game = open(
        "element Space ' '
         element Rock 'o' { tick {
             down is Space -> move down
             else -> become Gem
         } }
         element Gem 'd' { tick { chance 20% -> 2 * up = Rock; become Space } }
         var gems: 0..999
         var solid: 0..999
         start { everywhere { here.y == 18, chance 20% -> become Rock } }
         after tick { gems = count(Gem); solid = count(Rock | Gem) }
         level \"L\" { size 40, 22 }",
    );
    let (_, cycles) = play(&game, 60);
    // Two visits of the world took over 60,000.
    assert!(cycles.iter().all(|cycles| *cycles < 3_000), "{cycles:?}");
}

#[test]
fn a_line_that_uses_no_field_is_compiled_once() {
    let game = open(
        "element Space ' '
         element Ghost(mind: 1..6, way: left | up | right | down, food: 1..3) 'G' { tick {
             alarm > 0 -> tx = random(width); ty = random(height); alarm -= 1; continue
             way is Space -> way = me(way: turn_left(way)); become Space
         } }
         var alarm: 0..9 = 5
         var tx: 0..39
         var ty: 0..39
         start { any m in 1..6, any f in 1..3 -> become Ghost(m, right, f) }
         level \"L\" { size 8, 8 }",
    );
    let (build, _) = play(&game, 10);
    let is_first_line =
        |owner| matches!(owner, Owner::Rule(rule) if game.program.rules[rule.0].source.contains("alarm"));
    let bytes: u16 = build.owners.iter().filter(|it| is_first_line(it.owner)).map(|it| it.len).sum();
    // A call from each of the 72 states, and the line itself.
    assert!((72 * 3..72 * 3 + 40).contains(&bytes), "{bytes} bytes");
}

#[test]
fn any_number_of_passes_fits() {
    let pass = |n| {
        format!("pass p{n}\nfor R {{ p{n} {{ rotate right to skip right over R }}\ntick {{ run p{n} }} }}\n")
    };
    let passes: String = (0..70).map(pass).collect();
    play(&open(&format!("element Space ' '\nelement R 'o'\n{passes}level \"L\" {{ |oo  o | }}")), 4);
}

#[test]
fn a_busy_game_gets_a_plain_scan_and_a_calm_one_does_not() {
    let workloads = [("sand_storm", 129), ("life_soup_scan", 65), ("cave_scroll", 81)];
    let figures = workloads.map(|(name, ticks)| {
        let (build, cycles) =
            play(&Game::open(checkout(&format!("benches/whole/{name}.rules"))).unwrap(), ticks);
        let mean = cycles[1..].iter().sum::<u64>() / (ticks as u64 - 1);
        (build.statistics.contains_key("games with a plain scan"), mean)
    });
    assert_eq!(figures, [(true, 0), (true, 0), (false, 0)]);
}

#[test]
fn tests_that_do_not_fit_beside_the_levels_are_built_apart() {
    let (wide, high) = (".".repeat(200), "|.|\n".repeat(600));
    let source = format!(
        "element Space '.'
         display {{ follow Space }}
         level \"shaft\" {{ size 8, 1024 }}
         test \"wide\" {{\n|{wide}|\nexpect width == 200 }}
         test \"high\" {{\n{high}expect height == 600 }}
         test \"level\" {{\nlevel 1\nexpect height == 1024 }}"
    );
    let folder = folder(&[("game.rules", &source)]);
    rockfall(&folder, &["check", "."]).success();
    assert_eq!(
        rockfall(&folder, &["test", "."]).success(),
        "ok    wide\nok    high\nok    level\n3 passed, 0 failed\n"
    );
}
