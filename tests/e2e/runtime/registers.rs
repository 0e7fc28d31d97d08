//! A game is the same whatever another program has left in the chips, and these tests would see it if it were not.

use rockfall::Game;
use rockfall::codegen::{self, Build};
use rockfall::emulator::{Chips, Standard};
use rockfall::formats::controls::Key;
use rockfall::moves::{LEFT, UP};
use rockfall_emulator::{C64, Frame, Stop};

const GAME: &str = "element Space ' '\nelement Rock 'o'\nvar n: 0..99\nlevel \"One\" { |o o| }
    display { rate 10; status \"N {n:2}\" white }
    sound low { saw 200 for 100 }\nsound middle priority 1 { pulse 300 for 100 }\nsound high priority 2 { noise 900 for 100 }
    after tick { n < 9 -> n += 1 }\nafter tick { n == 2 -> sound low }
    after tick { n == 4 -> sound middle }\nafter tick { n == 6 -> sound high }";
const TICKS: usize = 12;

/// What a player gets from the game.
#[derive(Debug, PartialEq)]
struct Experience {
    picture: Option<Frame>,
    /// In each tick, but for the first.
    inputs: Vec<u8>,
    is_loud: Vec<bool>,
    frames: usize,
    has_varied_seeds: bool,
}

/// Plays with W held and the stick to the left. `spoil` acts once the program has set itself up.
fn play(mut c64: C64, build: &Build, spoil: &[(u16, u8)]) -> Option<Experience> {
    let tick = build.image.symbol("tick").unwrap();
    c64.stop_at(tick);
    c64.controls().set_key(Key::named("W").unwrap().column_and_row(), true);
    c64.controls().joystick_2 = LEFT;
    let (mut inputs, mut is_loud, mut frames, mut timers) = (Vec::new(), Vec::new(), 0, Vec::new());
    let mut ticks = 0;
    while ticks <= TICKS && c64.clock() < 8_000_000 {
        if c64.run(&mut ()).ok()? == Stop::Frame {
            frames += usize::from(ticks > 1);
            continue;
        }
        ticks += 1;
        if ticks == 1 {
            spoil.iter().for_each(|&(address, value)| c64.write_chip(address, value));
            c64.draw_frames(true);
            c64.listen(8000);
            continue;
        }
        // A sound lasts a tick, and begins up to a frame after its own.
        let samples = c64.sid().take_samples();
        let middle = &samples[samples.len() / 2..samples.len() * 3 / 4];
        is_loud.push(middle.windows(2).any(|pair| pair[0].abs_diff(pair[1]) > 3000));
        inputs.push(c64.accumulator());
        timers.push(c64.read_chip(0xDC05));
    }
    timers.dedup();
    let picture = c64.frame().cloned();
    Some(Experience { picture, inputs, is_loud, frames, has_varied_seeds: timers.len() > TICKS / 2 })
}

fn power_on(build: &Build, chips: Chips, seed: u64) -> C64 {
    let mut c64 =
        C64::new(&build.image.prg, build.image.symbol("start").unwrap(), Standard::Pal, chips, seed);
    c64.unguard();
    c64
}

/// The game, and what it gives after a reset.
fn usual() -> (Build, Option<Experience>) {
    let build = Game::from_source(GAME).unwrap().build().unwrap();
    let usual = play(power_on(&build, Chips::Reset, 1), &build, &[]).unwrap();
    assert_eq!(usual.inputs, [UP | LEFT; TICKS]);
    assert_eq!(usual.is_loud.iter().filter(|&&is_loud| is_loud).count(), 3, "{:?}", usual.is_loud);
    assert!(usual.has_varied_seeds);
    (build, Some(usual))
}

#[test]
fn a_game_is_the_same_from_any_registers() {
    let (build, usual) = usual();
    for seed in 0..24 {
        let c64 = power_on(&build, Chips::Random, seed);
        assert!(play(c64, &build, &[]) == usual, "seed {seed}");
    }
}

#[test]
fn a_register_that_was_left_unset_would_show() {
    let (build, usual) = usual();
    let leftovers: [&[(u16, u8)]; 13] = [
        // Sprites, in sight. Some may point at memory that is blank.
        &[
            (0xD002, 60),
            (0xD003, 99),
            (0xD004, 90),
            (0xD005, 99),
            (0xD006, 120),
            (0xD007, 99),
            (0xD015, 0x0E),
            (0xD028, 1),
            (0xD029, 1),
            (0xD02A, 1),
        ],
        &[(0xD01A, 0x00)],
        &[(0xD417, 0x07)],
        &[(0xD418, 0x00)],
        &[(0xD406, 0x00)],
        &[(0xD40A, 0x00)],
        &[(0xD40F, 0x10), (0xD412, 0x21)],
        &[(0xDC02, 0x00)],
        &[(0xDC03, 0xFF), (0xDC01, 0x00)],
        &[(0xDC0D, 0x81)],
        &[(0xDC0E, 0x00)],
        &[(0xDC0F, 0x02)],
        &[(0xDD02, 0x00)],
    ];
    for spoil in leftovers {
        let c64 = power_on(&build, Chips::Reset, 1);
        assert!(play(c64, &build, spoil) != usual, "{spoil:02X?} makes no difference");
    }
}

#[test]
fn a_crunched_game_unpacks_from_any_registers_and_flags() {
    let (build, usual) = usual();
    let prg = codegen::crunch(&build.image, |_| ());
    let digits = prg[7..].iter().take_while(|byte| byte.is_ascii_digit());
    let entry = digits.fold(0, |number, digit| number * 10 + u16::from(digit - b'0'));
    for seed in 0..8 {
        let mut c64 = C64::new(&prg, entry, Standard::Pal, Chips::Random, seed);
        c64.unguard();
        // The file's own code lies where the game's will, so the labels mean nothing until it has left that.
        let start = build.image.symbol("start").unwrap();
        while c64.pc() != start || c64.clock() < 100_000 {
            c64.step().unwrap();
            assert!(c64.clock() < 8_000_000, "seed {seed}");
        }
        assert!(play(c64, &build, &[]) == usual, "seed {seed}");
    }
}
