//! The journal of `checkpoint` and `undo`, on the interpreter and on the 6502.

use crate::support::{folder, rockfall};
use rockfall::emulator::Lockstep;
use rockfall::formats::controls::Input;
use rockfall::{Game, moves};

const UNDO: &str = include_str!("../undo.rules");

/// The game in one level of these rows.
fn room(rows: &[String]) -> (Game, Lockstep) {
    let rows: String = rows.iter().map(|row| format!("|{row}|\n")).collect();
    let game = Game::from_source(&format!("{UNDO}level \"Room\" {{\n{rows}}}")).unwrap();
    let mut both = game.lockstep(&game.build().unwrap(), 1).unwrap();
    both.load(1, 0).unwrap();
    (game, both)
}

/// Gives the cycles of the costliest tick.
fn play(both: &mut Lockstep, moves: &str) -> u64 {
    let tick = |input: Input| {
        let bits = both.hold(input);
        both.tick(bits).unwrap()
    };
    moves::parse_inputs(moves).unwrap().into_iter().map(tick).max().unwrap()
}

#[test]
fn the_rule_tests_pass() {
    assert!(
        rockfall(folder(&[("game.rules", UNDO)]), &["test", "."]).success().ends_with("9 passed, 0 failed\n")
    );
}

#[test]
fn five_hundred_pushes_can_be_taken_back_and_then_the_oldest_steps_go() {
    let (game, mut both) = room(&[format!("@${}", ".".repeat(900))]);
    let var = |both: &Lockstep, name| both.world.var(game.variable(name).unwrap());
    let start = both.world.cells().to_vec();
    play(&mut both, "r500 [Z]500");
    assert_eq!((both.world.cells(), var(&both, "moves")), (&start[..], 0));

    play(&mut both, "r900");
    let kept = var(&both, "checkpoints");
    assert!((500..900).contains(&kept), "{kept}");
    play(&mut both, "[Z]900");
    assert_eq!(var(&both, "pushes"), 900 - kept);
    assert_eq!(game.map(both.world.cells(), 902).find("@$"), Some(900 - kept as usize));
}

#[test]
fn a_step_larger_than_the_journal_leaves_no_checkpoint_and_does_no_harm() {
    let mut rows = vec![".".repeat(70); 70];
    rows[0].replace_range(..1, "@");
    let (game, mut both) = room(&rows);
    play(&mut both, "r [F] [Z]");
    assert_eq!(game.map(both.world.cells(), 70).matches('#').count(), 70 * 70 - 1);
    play(&mut both, "[G] r2 [Z]3");
    assert_eq!(game.map(both.world.cells(), 70).find('@'), Some(1));
}

#[test]
fn a_step_costs_the_same_in_a_large_world() {
    let cycles = |height: usize| {
        let (_, mut both) =
            room(&[vec![format!("@${}", ".".repeat(38))], vec!["#".repeat(40); height]].concat());
        play(&mut both, "r");
        [play(&mut both, "r5"), play(&mut both, "[Z]5")]
    };
    let (small, large) = (cycles(1), cycles(40));
    println!("a push and its undoing: {small:?} cycles in 80 cells, {large:?} in 1,640");
    assert!((0..2).all(|at| large[at] < small[at] + 1_000 && large[at] < 6_000));
}

#[test]
fn the_words_are_still_free_for_a_game_to_use() {
    let source = "element Space '.'\nvar undo: bool\nvar settled: 0..9\nvar checkpoints: 0..9\nrules checkpoint() { settled += 2 }\n\
                  after tick {\nundo\n-> checkpoints = 4\ncheckpoint(); undo = true\n}\nlevel \"a\" { |.| }";
    let game = Game::from_source(source).unwrap();
    let mut world = game.start(1).unwrap();
    (0..2).for_each(|_| world.tick(0));
    assert_eq!(["settled", "checkpoints"].map(|name| world.var(game.variable(name).unwrap())), [2, 4]);
    assert!(game.blueprint().additions().journal.is_none());
}

#[test]
fn undo_takes_back_layers_lists_places_and_together_rules() {
    let source = r#"
        layer ground {
            element Floor '.'
            element Dot 'o'
            element Fuse(cold | lit) "-*" { together { cold, some sides is Fuse(lit) -> become Fuse(lit) } }
        }
        element Hero '@' {
            tick {
                quit -> undo
                let d = stick -> checkpoint; eaten[d.x] += 1; was = here; d.ground = Floor; move d
            }
        }
        var eaten[3]: 0..999
        var was: place
        test "all of it" {
            |@oo.|       |..@.|      |.@o.|      |@oo.|
            |*---| -r2-> |***-| -k-> |***-| -k-> |**--|
            expect eaten[1] == 0 and was == nowhere
        }
    "#;
    assert!(rockfall(folder(&[("game.rules", source)]), &["test", "."]).success().contains("1 passed"));
}

#[test]
fn a_game_builds_though_no_level_has_the_cell_that_makes_checkpoints() {
    let source = "element Floor '.'\nelement Hero '@' { tick { fire -> undo\nelse -> checkpoint } }
        level \"Empty\" { size 2, 2 }";
    rockfall::Game::from_source(source).unwrap().build().unwrap();
}
