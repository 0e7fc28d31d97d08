//! The shell: all of a C64 program but its simulation.
//!
//! It checks a game's art, text and sound against the machine's limits, and gives the runtime's files with the
//! switches and tables that they need. A part that the game does not use takes no memory.

pub(crate) mod art;
mod charset;
mod disguises;
mod drawing;
pub(crate) mod font;
pub(crate) mod geometry;
mod input;
pub(crate) mod lines;
pub(crate) mod pages;
pub(crate) mod plan;
mod saves;
mod sharing;
mod sound;
pub(crate) mod sprites;
mod status;
pub(crate) mod tables;
pub(crate) mod text;
pub(crate) mod view;
mod wardrobe;

use crate::Layout;
use crate::asm::Source;
use crate::c64::video;
use crate::changes::{Changes, Room};
use plan::Plan;
use rockfall_rules::program::VarId;
use rockfall_rules::{Blueprint, Diagnostic, Program};
use rockfall_runtime6502::shell as files;
use tables::Tables;

/// The name of the source that holds the game's art, text and sounds.
pub(crate) const TABLES: &str = "tables.s";

/// A game whose ticks are never shorter than this has time to spare, and gets shorter code in place of the fastest.
const SLOW_TICK_MS: u32 = 100;

/// The assembly that, linked with the simulation, makes a whole game of a program with no additions.
pub fn generate(program: &Program, layout: &Layout) -> Result<Vec<Source>, Vec<Diagnostic>> {
    sources(&Blueprint::bare(program), layout)
}

pub(crate) fn sources(program: &Blueprint, layout: &Layout) -> Result<Vec<Source>, Vec<Diagnostic>> {
    sources_for(program, layout, Changes::unknown(program), Room::Tight)
}

pub(crate) fn sources_for(
    program: &Blueprint,
    layout: &Layout,
    changes: Changes,
    room: Room,
) -> Result<Vec<Source>, Vec<Diagnostic>> {
    let plan = checked_plan(program)?;
    let sprites = sprites::Sprites::of(program, &plan.art).map_err(|error| vec![error])?;
    let mut out = Tables::new(program, layout, room != Room::Tight);
    out.glides = sprites.is_some();
    out.passing = program.additions().pages.has_pictures().then(Vec::new);
    write_switches(&mut out);
    if program.additions().spread.is_none() {
        write_scene(&mut out);
    }
    let wide = view::write(&plan.geometry, &mut out);
    let colouring = drawing::write(program, &plan, changes, room, &mut out);
    sound::write(program, &mut out)?;
    let sprite_frames = sprites.as_ref().map_or(0, |sprites| sprites.frames.len());
    let charset = charset::write(&plan, &colouring, sprite_frames, &mut out);
    let sprite_files = sprites::write(sprites.as_ref(), &plan.geometry, changes, &mut out);
    disguises::write(program, &plan, &charset, &mut out);
    text::write(&plan, &charset, &mut out);
    status::write(&plan, &mut out);
    let input = input::write(program, &mut out);
    let disk = saves::write(program, &mut out)?;
    pages::write(program, &plan, &charset, &mut out);
    let pictures = pages::pictures::write(&plan, &mut out);
    wardrobe::write(program, &plan, &charset, &mut out);
    let (switches, tables) = out.finish();

    let parts = [
        ("memory.s", files::MEMORY),
        ("start.s", files::START),
        ("main.s", files::MAIN),
        ("frame.s", files::FRAME),
        input,
        ("view.s", files::VIEW),
        if wide { ("aim_wide.s", files::AIM_WIDE) } else { ("aim.s", files::AIM) },
        ("draw.s", files::DRAW),
        ("draw_large.s", files::DRAW_LARGE),
        ("update.s", files::UPDATE),
        ("search.s", files::SEARCH),
        ("list.s", files::LIST),
        ("unrolled.s", files::UNROLLED),
        ("art.s", files::ART),
        ("text.s", files::TEXT),
        ("status.s", files::STATUS),
        ("pages.s", files::PAGES),
        ("bitmap.s", files::BITMAP),
        ("wardrobe.s", files::WARDROBE),
        ("sound.s", files::SOUND),
    ];
    let parts = parts.map(|(name, text)| Source::new(name, text));
    Ok([Source::new("switches.s", switches)]
        .into_iter()
        .chain(parts)
        .chain(disk)
        .chain(sprite_files)
        .chain([Source::new(TABLES, tables)])
        .chain(pictures)
        .collect())
}

/// [`check_blueprint`] for a program with no additions.
pub fn check(program: &Program) -> Vec<Diagnostic> {
    check_blueprint(&Blueprint::bare(program))
}

/// All errors and warnings about a game's art, text and sound.
pub fn check_blueprint(game: &Blueprint) -> Vec<Diagnostic> {
    let warnings = |plan: Plan| lines::name_warnings(game, &plan.lines, &plan.font, plan.paging.name_room());
    checked_plan(game).map_or_else(|errors| errors, warnings)
}

fn checked_plan(program: &Blueprint) -> Result<Plan, Vec<Diagnostic>> {
    match (Plan::new(program), sound::check(&program.sounds)) {
        (Ok(plan), errors) if errors.is_empty() => Ok(plan),
        (plan, errors) => Err(plan.err().into_iter().flatten().chain(errors).collect()),
    }
}

/// The *scene* is the grid that the display shows. Only a game with layers has one of its own.
fn write_scene(out: &mut Tables) {
    out.constant("SCENE", "GRID");
    out.constant("SCENE_STRIDE", "STRIDE");
    out.constant("SCENE_CHUNKS", "CHUNKS");
    out.constant("SCENE_PAGES", "GRID_PAGES");
    out.constant("SCENE_OUTSIDE", "OUTSIDE");
    out.constant("scene_camera", "camera");
}

fn write_switches(out: &mut Tables) {
    let program = out.program;
    out.constant("FRAME_TEXT_SET", format!("${:04x}", video::TEXT_SET));
    let [matrix, status_matrix] = video::matrices(out.glides);
    out.constant("FRAME_STATUS_MATRIX", format!("${status_matrix:04x}"));
    out.constant("FRAME_MATRIX", format!("${matrix:04x}"));
    out.switch("SHELL_ROOMY", out.roomy);
    let is_slow = out.layout.constant(VarId::TICK_MS).is_some_and(|ms| ms >= SLOW_TICK_MS);
    out.switch("SHELL_HURRIES", out.roomy && !is_slow);
    out.constant("SHELL_SCREENS", program.screens.len());
    out.switch("SHELL_REQUESTS", out.varies(VarId::REQUEST));
    out.switch("SHELL_PAUSE", program.look.pause.is_some());

    let longest_tick = out.layout.constant(VarId::TICK_MS).unwrap_or(program.var(VarId::TICK_MS).max);
    out.switch("CLOCK_WIDE", longest_tick > 230);
    out.accessor("clock_subtract_low", "sbc", VarId::TICK_MS, 0);
    out.accessor("clock_subtract_high", "sbc", VarId::TICK_MS, 1);

    let colours = [
        ("border", VarId::BORDER_COLOUR),
        ("background", VarId::BACKGROUND_COLOUR),
        ("shared_1", VarId::SHARED_COLOUR_1),
        ("shared_2", VarId::SHARED_COLOUR_2),
    ];
    for (name, var) in colours {
        out.accessor(&format!("frame_load_{name}"), "ldx", var, 0);
    }
}
