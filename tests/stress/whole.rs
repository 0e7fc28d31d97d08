//! Plays a whole `.prg` beside the playthrough, on PAL or NTSC, from random RAM and random registers.
//!
//! At each step the screen, the level, the cells, the variables and the sounds must be the interpreter's, and so
//! must every pixel that the video chip draws. At the end the rules stand still, and the view must come to rest
//! where the native camera does.

use super::console::Meddler;
use rockfall::World;
use rockfall::codegen::Build;
use rockfall::codegen::picture::Display;
use rockfall::emulator::{Chips, Console, Failure, Standard, Viewer, WholeLockstep, random_moves};
use rockfall::moves::QUIT;
use rockfall::rules::Blueprint;
use rockfall::rules::interpreter::{Playthrough, Stage};
use rockfall_emulator::Watcher;
use std::collections::BTreeMap;
use std::error::Error;

/// The slowest glide takes 16 frames over each of 20 characters.
const FRAMES_TO_REST: usize = 400;

type Seen = BTreeMap<&'static str, usize>;

/// The error is a difference. Otherwise it gives how often each thing was seen.
pub fn agrees(game: &Blueprint, build: &Build, seed: u32, steps: usize) -> Result<Seen, String> {
    let standard = if seed.is_multiple_of(2) { Standard::Pal } else { Standard::Ntsc };
    play(game, build, standard, seed, steps).map_err(|error| match error.downcast_ref() {
        Some(Failure::Mismatch(mismatch)) => {
            let place = mismatch.pc.and_then(|pc| build.image.label_before(pc));
            format!("{}, at tick {} on {standard:?}, near {place:?}", mismatch.message, mismatch.tick)
        }
        _ => error.to_string(),
    })
}

fn play(
    game: &Blueprint,
    build: &Build,
    standard: Standard,
    seed: u32,
    steps: usize,
) -> Result<Seen, Box<dyn Error>> {
    let playthrough = Playthrough::power_on(World::of(game.clone(), seed));
    let display = Display::of(game).map_err(|_| "it builds, but has no native picture")?;
    let mut meddler = Meddler::new(Viewer::new(display, &playthrough), seed);
    let console = Console::new(game.clone(), build, standard, Chips::Random, seed)?;
    let mut both = WholeLockstep::new(playthrough, console)?.ok_or("it does not begin at power-on")?;
    let mut seen = Seen::new();
    let mut count = |what, happened| *seen.entry(what).or_default() += usize::from(happened);

    for stick in random_moves(seed).take(steps) {
        both.console().c64().controls().joystick_2 = stick;
        both.await_call(&mut meddler)?;
        let stage = both.playthrough().stage();
        let is_seeded_here = stage == Stage::Loading || both.playthrough().loaded().is_none();
        let has_no_seed = both.console().random_state()[..2] == [0, 0];
        if is_seeded_here && has_no_seed && build.image.symbol("USES_RANDOM") == Some(1) {
            return Err("the generator has no seed".into());
        }
        both.check_picture(&mut meddler.viewer)?;
        count("worlds compared", stage == Stage::World);
        count("worlds compared while the view glides", !meddler.viewer.is_at_rest());
        count(
            "worlds compared with sprites",
            stage == Stage::World && both.console().c64().read_chip(0xD015) != 0,
        );
        count("screens compared", both.playthrough().screen().is_some());
        count("levels started", stage == Stage::Loading);

        // The rules get what the runtime has read from the joystick and the keys.
        let input = both.console().c64().accumulator();
        count("ticks with the give-up key", stage == Stage::World && input & QUIT != 0);
        meddler.delay(both.console().c64());
        match both.step(input, &mut meddler) {
            Err(Failure::Endless(_)) => return Ok(Seen::from([("games that never start", 1)])),
            stepped => stepped?,
        }
        meddler.viewer.follow(both.playthrough());
    }
    both.await_call(&mut meddler)?;
    come_to_rest(&mut both, &mut meddler.viewer)?;
    compare_zero_page(&meddler, build)?;
    seen.extend([("RESTORE pressed", meddler.restores), ("pause pressed", meddler.pauses)]);
    Ok(seen)
}

fn come_to_rest(both: &mut WholeLockstep, viewer: &mut Viewer) -> Result<(), Box<dyn Error>> {
    const FRAMES_AT_ONCE: usize = 20;
    both.console().c64().hold(u64::MAX);
    let held_at = both.console().c64().pc();
    for _ in 0..=FRAMES_TO_REST / FRAMES_AT_ONCE {
        both.check_picture(viewer)?;
        if viewer.is_at_rest() {
            return Ok(());
        }
        let c64 = both.console().c64();
        for _ in 0..FRAMES_AT_ONCE {
            c64.run_frame()?;
            viewer.frame(c64);
        }
        // A frame can end while an interrupt is drawing, which `check_picture` would then hold up.
        while c64.pc() != held_at {
            c64.step()?;
        }
    }
    Err("the view never comes to where the native camera does".into())
}

/// The main program and interrupts may share only the bytes that are set aside for that.
fn compare_zero_page(meddler: &Meddler, build: &Build) -> Result<(), String> {
    let symbol = |name: &str| build.image.symbol(name).unwrap_or(0);
    let shared = symbol("shell_shared")..symbol("shell_shared_end");
    // Interrupts also read the colour variables, a byte at a time.
    let colours = ["border_colour", "background_colour", "shared_colour_1", "shared_colour_2"]
        .map(|name| symbol(&format!("var_{name}")));
    let in_both = |address: &u16| meddler.zero_page.iter().all(|used| used[usize::from(*address)]);
    if !shared.clone().any(|address| in_both(&address)) {
        return Err("the watch on the zero page sees nothing".into());
    }
    // The first two addresses are the processor's port.
    match (2..256).filter(in_both).find(|it| !shared.contains(it) && !colours.contains(it)) {
        Some(address) => Err(format!("interrupts use {:?}", build.image.label_before(address))),
        None => Ok(()),
    }
}
