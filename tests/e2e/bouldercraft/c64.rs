//! The built game in VICE, played by joystick, with the interpreter keeping step.

use super::{bot, count, game, is_alive};
use crate::vice::{Options, Register, Vice};
use rockfall::codegen::{self, Layout};
use rockfall::moves::{DOWN, FIRE, LEFT, RIGHT, UP};
use rockfall::rules::interpreter::seed_state;
use rockfall::{Game, World};
use std::collections::BTreeSet;

const SEED: u32 = 1;
const SID: u16 = 0xD400;

/// VICE stands at the start of a tick that the interpreter has just played.
struct Play {
    game: Game,
    layout: Layout,
    vice: Vice,
    world: World,
}

impl Play {
    /// Boots the game and presses fire on its title.
    fn start(options: &Options) -> Option<Play> {
        let game = game();
        let build = codegen::build(&game.program, &codegen::Options::default()).unwrap();
        let mut vice = Vice::boot(&build.image.prg, build.image.symbols, options)?;
        for _ in 0..3 {
            assert_eq!(vice.run_to_any(&["screen_tick", "tick"]), "screen_tick", "the title waits");
        }
        vice.joystick(FIRE);
        vice.run_to("level_load");
        vice.write(vice.address("random_state"), &seed_state(SEED));
        let mut world = game.start(SEED).unwrap();
        world.screen_tick(0, FIRE);
        let mut play = Play { game, layout: build.layout, vice, world };
        play.tick(0);
        play.tick(0);
        Some(play)
    }

    fn tick(&mut self, input: u8) {
        self.vice.joystick(input);
        assert_eq!(self.vice.run_to_any(&["tick", "screen_tick", "level_load"]), "tick", "the world goes on");
        self.world.tick(self.vice.register(Register::A) as u8);
    }

    /// Plays until the rules ask for this sound, then checks that the C64 got there too and plays something.
    #[track_caller]
    fn until_sound(&mut self, sound: &str, mut player: impl FnMut(&World) -> u8) {
        for _ in 0..1_500 {
            self.tick(player(&self.world));
            if self.world.sounds().iter().any(|id| self.game.program.sounds[id.0].name == sound) {
                let before = self.vice.read(SID, 21);
                self.check();
                self.vice.run_frames(2);
                let during = self.vice.read(SID, 21);
                let is_gated = during.chunks(7).any(|voice| voice[4] & 1 != 0);
                assert!(during != before && is_gated, "`{sound}` does not reach the SID: {during:?}");
                return self.tick(0);
            }
        }
        panic!("`{sound}` never came");
    }

    /// Lets the C64 finish its tick, and compares it with the interpreter.
    #[track_caller]
    fn check(&mut self) {
        self.vice.run_to("tick_end");
        let grid = self.vice.read(self.vice.address("GRID"), self.layout.stride * self.world.height());
        let cells = grid.chunks(self.layout.stride).flat_map(|row| &row[..self.world.width()]);
        assert!(cells.eq(self.world.cells().iter().map(|code| &self.layout.bytes[code.index()])));
        assert_eq!(self.vice.number("var_energy", 2), self.var("energy"));
        assert_eq!(self.vice.number("var_score", 3), self.var("score"));
        assert_eq!(self.vice.number("var_best_1", 3), self.var("best_1"));
    }

    fn var(&self, name: &str) -> u32 {
        self.world.var(self.game.variable(name).unwrap())
    }
}

#[test]
fn a_player_incarnates_digs_eats_dies_and_returns_to_the_same_world() {
    let Some(mut play) = Play::start(&Options { dirty_ram: true, ..Options::default() }) else { return };
    assert!(!is_alive(&play.world));
    play.until_sound("birth", |_| FIRE);
    assert!(is_alive(&play.world));

    play.until_sound("dig", |_| DOWN);
    let hungry = play.var("energy");
    play.until_sound("eat", |world| bot::forage(world, 0));
    assert!(play.var("energy") > hungry);

    // The Sun runs down whoever waits in the top row.
    play.until_sound("death", |_| UP);
    assert!(!is_alive(&play.world) && count(&play.world, &["Sun"]) == 1);
    assert!(play.var("score") > 0 && play.var("best_1") == play.var("score"));

    // The interpreter has loaded one world only, so `check` proves that the C64's is still that one.
    play.until_sound("birth", |_| FIRE);
    assert!(is_alive(&play.world) && play.var("score") < play.var("best_1"));
    play.check();
}

#[test]
fn it_holds_its_rate_while_scrolling_on_pal_and_ntsc() {
    // A day, and the shower after it.
    const TICKS: u32 = 300;
    for ntsc in [false, true] {
        let Some(mut play) = Play::start(&Options::ntsc(ntsc)) else { return };
        let declared = 1000.0 / f64::from(play.var("tick_ms"));
        let began = play.vice.seconds();
        let mut views = BTreeSet::new();
        for tick in 0..TICKS {
            play.tick(if tick / 46 % 2 == 0 { RIGHT } else { LEFT });
            views.insert(play.vice.number("view_at", 1));
        }
        let rate = f64::from(TICKS) / (play.vice.seconds() - began);
        println!("{rate:.3} ticks a second, ntsc: {ntsc}");
        assert!(views.len() >= 30, "the view took only {} positions", views.len());
        assert!(
            declared >= 7.0 && (rate / declared - 1.0).abs() <= 0.02,
            "{rate} ticks a second, ntsc: {ntsc}"
        );
        play.check();
    }
}
