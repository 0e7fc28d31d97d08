use super::*;
use rockfall_formats::moves::{DOWN, FIRE, UP};

#[test]
fn the_generator_repeats_only_after_every_state() {
    let mut random = Random::from_state([1, 0, 0]);
    let period = (1..).find(|_| {
        random.draw();
        random.state()[..2] == [1, 0]
    });
    assert_eq!(period, Some(65_535));
}

#[test]
fn the_first_draws_are_as_specified() {
    // x = 1 becomes 0x81, then 0x81, then 0x8181; c becomes 1.
    let mut random = Random::from_state([1, 0, 0]);
    assert_eq!(random.draw(), 0x80);
    assert_eq!(random.state(), [0x81, 0x81, 1]);
}

fn world(source: &str) -> World {
    let mut sources = crate::Sources::default();
    let compiled = crate::compile(&mut &[("game.rules", source)][..], "game.rules", &mut sources);
    let program = compiled.program.unwrap_or_else(|| panic!("{:?}", compiled.diagnostics));
    World::of(Blueprint::new(program, &sources), 1)
}

const SHOP: &str = r#"
    element Space '.'
    keep loads: 0..99
    var ticks: 0..99
    display { status "T{ticks}"
        pause "WAIT" }
    start { loads += 1 }
    after tick {
        ticks += 1
        pressed(up) -> show Shop
        pressed(down) -> level += 1; play
    }
    screen Title { row 9 "{name} {loads:1}"
        row 2 tiles ".."
        tick { pressed(fire) -> resume } }
    screen Shop { tick { pressed(fire) -> resume } }
    level "One" { size 2, 2 }
    level "Two" { size 3, 2 }
"#;

#[test]
fn a_playthrough_follows_each_request() {
    let mut game = Playthrough::power_on(world(SHOP));
    assert_eq!(game.world().screen_rows(0), [(2, "..".into()), (9, "One 0".into())]);
    let steps = [
        (0, Stage::Screen(0), None, "T00"),
        // With nothing to resume, a level starts.
        (FIRE, Stage::World, Some(0), "T00"),
        (UP, Stage::Screen(1), Some(0), "T01"),
        (FIRE, Stage::World, Some(0), "T01"),
        (0, Stage::World, Some(0), "T02"),
        (DOWN, Stage::World, Some(1), "T00"),
    ];
    for (input, stage, level, status) in steps {
        game.tick(input).unwrap();
        let found = (game.stage(), game.loaded().map(|it| it.0), game.world().status().unwrap());
        assert_eq!(found, (stage, level, status.into()));
    }
    assert_eq!(game.ticks_shown(), 2);
}

#[test]
fn a_pause_lasts_until_a_control_is_pressed_and_plays_no_tick() {
    let mut game = Playthrough::power_on(world(SHOP));
    game.set_paused(true);
    assert_eq!(game.stage(), Stage::Screen(0));
    game.tick(FIRE).unwrap();
    for (input, stage) in
        [(FIRE | PAUSE, Stage::Paused), (FIRE, Stage::Paused), (0, Stage::Paused), (FIRE, Stage::World)]
    {
        game.tick(input).unwrap();
        assert_eq!((game.stage(), game.level_ticks()), (stage, 0));
    }
}

#[test]
fn start_may_ask_for_play_many_times_but_not_for_ever() {
    let source = |condition: &str| {
        format!(
            "element Space '.'\nkeep n: 0..999\ndisplay {{ status \"{{n}}\" }}\n\
             start {{ {condition} -> n += 1; play }}\nlevel \"x\" {{ size 2, 2 }}"
        )
    };
    let mut game = Playthrough::power_on(world(&source("n < 300")));
    game.finish_loading().unwrap();
    assert_eq!(game.world().status().unwrap(), "300");

    let source = source("n < 1000 or width == 2");
    let error = Playthrough::power_on(world(&source)).finish_loading().unwrap_err().diagnostic();
    assert!(error.message.contains("10000 times in a row"), "{}", error.message);
    assert!(source[error.span.unwrap().start..].starts_with("n < 1000"));
}

#[test]
fn loops_inside_loops_are_given_up() {
    let mut world = world(
        "element Space ' '\nvar n: 0..9\nlevel \"a\" { size 128, 128 }\n\
         start { everywhere { everywhere { everywhere { n += 1 } } } }",
    );
    world.load(0, 0);
    assert!(world.finished().unwrap_err().diagnostic().span.is_some());
    world.tick(0);
    assert_eq!(world.finished(), Ok(()));
}
