//! What single constructs cost, and that their quick code does as the interpreter does.

use super::with_slack;
use crate::support::{checkout, folder, rockfall};
use rockfall::codegen::{Build, Owner};
use rockfall::profile::Profile;
use rockfall::{Game, World};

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

/// The cycles that a line adds to a cell's turn. Rocks sleep on five of their neighbours.
fn cost(line: &str) -> u64 {
    let source = format!(
        "element Space ' '
         element Dust '.'
         element Rock 'o' {{ tick {{
             down is Space -> move down
             first side in [left, right], all [side, side + down] is Space -> move side
         }} }}
         element Probe 'p' {{ tick {{
             spin += 1
             {line}
         }} }}
         var spin: 0..99
         var n: 0..39
         var column: 0..39
         var row: 0..21
         start {{ column = 20; row = 15; cell(20, 15) = Probe; cell(1, 21) = Rock; cell(2, 21) = Dust }}
         before tick {{ cell(20, 17) = Dust }}
         after tick {{ spin == 99 -> column = 0; row = 0 }}
         level \"L\" {{ size 40, 22 }}"
    );
    let game = open(&source);
    let build = game.build().unwrap();
    let machine = game.machine(&build, 1).unwrap();
    let mut profile = Profile::new(World::of(game.blueprint(), 1), machine, &build);
    profile.load(0, 0).unwrap();
    profile.tick(0).unwrap();
    let rule = game.program.rules.iter().position(|rule| rule.source.ends_with(line)).unwrap();
    profile.rules[rule].cycles
}

#[test]
fn coordinates_and_far_writes_are_cheap() {
    let lines = [
        ("n = here.x", 35),
        ("n = here.y", 39),
        ("cell(column, row) is Dust -> n = 1", 43),
        // Each is a write through the runtime: of a plain cell, of one with rules, and one that may wake sleepers.
        ("2 * up = Dust", 144),
        ("2 * down = Rock", 174),
        ("2 * down = Space", 272),
    ];
    for (line, reached) in lines {
        // Where a table happens to cross a page, a look at it takes a cycle more.
        let cycles = cost(line);
        assert!((1..=reached + reached / 20).contains(&cycles), "`{line}` takes {cycles} cycles");
    }
}

#[test]
fn a_column_costs_about_as_much_with_any_number_of_layers() {
    let cycles = [0, 1, 2, 3].map(|under| {
        let layers = (0..under).map(|at| format!("layer l{at} {{ element E{at} '{at}' }}\n"));
        let game = open(&format!(
            "{} element Space ' '
             element Probe 'p' {{ tick {{ n = here.x; cell(n, 0) = Space }} }}
             var n: 0..39
             start {{ cell(12, 3) = Probe }}
             level \"L\" {{ size 24, 4 }}",
            String::from_iter(layers)
        ));
        play(&game, 3).1[2]
    });
    assert!(cycles[2] < cycles[1].max(cycles[3]) + 50, "{cycles:?}");
}

#[test]
fn short_divisions_are_right_and_cheap() {
    let game = open(
        "element Space ' '
         var a: 0..65535
         var b: 0..255
         var small: 0..63
         var sum: 0..999999
         after tick { repeat 50 {
             a = random(65536); b = random(256); small = random(64)
             sum = a / b + a mod b + a / 255 + a / min(b, 1) + small / 3 + small mod 7 + small * 3 + sum / 2
         } }
         level \"L\" { | | }",
    );
    play(&game, 100);
    assert!(cost("n = column / 3") < 30 && cost("n = spin / row") < 500);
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
    assert!(cycles.iter().all(|cycles| *cycles < 4_000), "{cycles:?}");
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
    let workloads = [
        ("sand_storm", 129, true, 20_240),
        ("life_soup_scan", 65, true, 112_016),
        ("cave_scroll", 81, false, 3_233),
    ];
    for (name, ticks, is_plain, reached) in workloads {
        let (build, cycles) =
            play(&Game::open(checkout(&format!("benches/whole/{name}.rules"))).unwrap(), ticks);
        let mean = cycles[1..].iter().sum::<u64>() / (ticks as u64 - 1);
        assert_eq!(build.statistics.contains_key("games with a plain scan"), is_plain, "{name}");
        assert!(mean <= with_slack(reached), "{name} takes {mean} cycles");
    }
}

#[test]
fn a_plain_scan_looks_for_a_fixed_cell_only_in_the_pages_where_some_level_has_it() {
    let level = |spring_row: usize| {
        let row = |y| format!("|{}|\n", if y == spring_row { "V:" } else { ": " }.repeat(20));
        format!("level \"L\" {{\n{}}}\n", String::from_iter((0..24).map(row)))
    };
    let source = |start: &str| {
        format!(
            "element Air ' '
             element Sand ':' {{ tick {{
                 down is Air -> move down
                 first side in [left, right], side is Air -> move side
             }} }}
             element Spring 'V' {{ tick {{ down is Air -> down = Sand }} }}
             {start}\n{}{}",
            level(0),
            level(13)
        )
    };
    for (start, pages_differ) in [("", true), ("start { cell(5, 20) = Spring }", false)] {
        let game = open(&source(start));
        let build = game.build().unwrap();
        assert!(build.statistics.contains_key("games with a plain scan"));
        assert_eq!(build.statistics.contains_key("plain scans whose pages differ"), pages_differ);
        let mut both = game.lockstep(&build, 1).unwrap();
        for level in [0, 1] {
            both.load(level, 0).unwrap();
            (0..30).for_each(|_| _ = both.tick(0).unwrap());
        }
    }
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
