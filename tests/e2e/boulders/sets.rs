//! Real cave sets as whole programs.

use super::cave_files;
use crate::support::{folder, rockfall, shared};
use crate::vice::{Options, Vice};
use rockfall::emulator::random_moves;
use rockfall::{Game, moves};
use std::path::Path;

fn game_of(file: &Path) -> Game {
    let mut game = Game::open("boulders").unwrap();
    let caves = game.read_caves(file, 1).unwrap();
    game.set_caves(caves.all(), false).unwrap();
    game
}

#[test]
fn real_sets_build_whole_and_their_caves_verify() {
    let Some(folder) = shared("conformance/caves") else { return };
    let mut count = 0;
    for file in cave_files(&folder) {
        let game = game_of(&file);
        let (levels, build) = (&game.program.levels, game.build().unwrap());
        if file.ends_with("Boulder_Dash_1.bd") || file.ends_with("Boulder_Dash_2.bd") {
            assert_eq!((levels.len(), levels[0].len()), (20, 5));
        }
        // One machine plays them all, so each cave is loaded over the remains of another.
        let mut both = game.lockstep(&build, 1).unwrap();
        for (level, difficulties) in levels.iter().enumerate() {
            let inputs = random_moves(level as u32).map(|input| input & !moves::QUIT);
            let mut played = (0..difficulties.len()).try_for_each(|difficulty| both.load(level, difficulty));
            played = played.and_then(|()| inputs.take(60).try_for_each(|input| both.tick(input).map(drop)));
            assert!(played.is_ok(), "{} cave {}: {played:?}", file.display(), difficulties[0].number);
        }
        count += levels.len();
    }
    assert_eq!(count, 280);
}

#[test]
fn real_sets_boot_and_start_in_vice() {
    let (Some(caves), Some(binary)) = (shared("conformance/caves"), shared("collection/gds")) else { return };
    let binary = cave_files(&binary)[0].with_extension("gds");
    for file in cave_files(&caves).into_iter().chain([binary]) {
        let out = folder(&[]);
        rockfall(&out, &["build", "boulders", "--levels", file.to_str().unwrap(), "-o", "set.prg"]).success();
        let Some(mut vice) = Vice::boot_file(&out.path().join("set.prg"), &Options::default()) else {
            return;
        };
        vice.run_to("screen_tick");
        vice.joystick(moves::FIRE);
        vice.run_to("tick");
        vice.joystick(0);
        vice.run_to("tick");
        let shot = vice.screenshot();
        let game = game_of(&file);
        let world = game.start(1).unwrap();
        let colour = |name| world.var(game.variable(name).unwrap()) as u8;
        assert_eq!(shot.border, [colour("border_colour")], "{}", file.display());
        assert!(shot.pixels.contains(&colour("shared_colour_2")), "{}", file.display());
        assert_eq!(vice.number("var_time", 2), world.var(game.variable("time").unwrap()));
    }
}
