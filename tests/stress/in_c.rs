//! Builds a game's C with warnings as errors, plays a script with it, and compares it with the interpreter.

use super::script::{Script, State, Step};
use rockfall_rules::blueprint::Control;
use rockfall_rules::program::{Code, SoundId};
use rockfall_rules::{Blueprint, Program};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compiler {
    /// The one that the cc crate finds. `CC` and `CFLAGS` choose another, or add sanitisers.
    Host,
    /// cc65, whose `int` has 16 bits. The program runs in sim65.
    Cc65,
}

/// The outer error is a difference or a warning; the inner one says that the game is too large for a 6502.
pub fn agrees(
    compiler: Compiler,
    program: &Blueprint,
    script: &Script,
) -> Result<Result<(), String>, String> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let write =
        |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).expect("room for a file");
    write("game.c", rockfall_codegen::c::generate_blueprint(program).as_bytes());
    write("player.c", include_bytes!("player.c"));
    let steps = script.steps.iter().zip(&script.held).flat_map(|(step, held)| {
        let held = program.additions().controls.resolve(*held);
        let keys = program.additions().controls.iter().filter_map(|(control, var)| match control {
            Control::Key(key) => Some((program.lasting_vars().position(|it| it == var)?, held.has(key))),
            Control::Second(_) => None,
        });
        let mut bytes: Vec<u8> =
            keys.flat_map(|(id, down)| [3 + u8::from(down), (id >> 8) as u8, id as u8]).collect();
        bytes.extend([5, 0, held.stick(1)]);
        bytes.extend(match *step {
            Step::Load(level, difficulty) => [0, level as u8, difficulty as u8],
            Step::Tick(input) => [1, 0, input],
            Step::ScreenTick(screen, input) => [2, screen as u8, input],
        });
        bytes
    });
    write("script", &script.seed.to_be_bytes().into_iter().chain(steps).collect::<Vec<_>>());

    let (mut build, mut play) = commands(compiler, folder.path());
    match finish(build.args(["-o", "player", "game.c", "player.c"]).current_dir(&folder)) {
        Err(why) if why.contains("overflows memory area") || why.contains("is too large") => {
            return Ok(Err("it does not fit in 64 KB".into()));
        }
        built => built?,
    };
    let output = finish(play.stdin(File::open(folder.path().join("script")).expect("the script")))?;
    let mut bytes = output.into_iter();
    for (step, expected) in script.expected(program, &mut ()).iter().enumerate() {
        let actual = read_state(program, &mut bytes).ok_or(format!("its output ends at step {step}"))?;
        script.compare(program, step, expected, &actual)?;
    }
    Ok(Ok(()))
}

fn commands(compiler: Compiler, folder: &Path) -> (Command, Command) {
    if compiler == Compiler::Cc65 {
        let (mut build, mut play) = (Command::new("cl65"), Command::new("sim65"));
        build.args(["-t", "sim6502", "-O", "--standard", "c89"]);
        play.args(["-x", "4000000000"]).arg(folder.join("player"));
        return (build, play);
    }
    let mut build = cc::Build::new();
    build
        .cargo_metadata(false)
        .target(env!("ROCKFALL_TARGET"))
        .host(env!("ROCKFALL_TARGET"))
        .opt_level(1)
        .debug(false);
    build.warnings(true).extra_warnings(true).warnings_into_errors(true);
    let mut build = build.get_compiler().to_command();
    build.args(["-std=c89", "-pedantic", "-Wshadow", "-Wconversion", "-Wstrict-prototypes"]);
    (build, Command::new(folder.join("player")))
}

/// The output of a command that succeeds and warns of nothing.
fn finish(command: &mut Command) -> Result<Vec<u8>, String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| format!("cannot run {name}: {error}"))?;
    match output.status.success() && output.stderr.is_empty() {
        true => Ok(output.stdout),
        false => Err(format!(
            "a command complains ({}): {name}\n{}",
            output.status,
            String::from_utf8_lossy(&output.stderr)
        )),
    }
}

fn read_state(program: &Program, bytes: &mut impl Iterator<Item = u8>) -> Option<State> {
    fn number(bytes: &mut impl Iterator<Item = u8>) -> Option<u32> {
        Some(u32::from_le_bytes([bytes.next()?, bytes.next()?, bytes.next()?, 0]))
    }
    let (width, height) = (number(bytes)? as usize, number(bytes)? as usize);
    let cells = bytes.take(width * height).map(Code).collect();
    let vars = program.lasting_vars().map(|_| number(bytes)).collect::<Option<_>>()?;
    let calls = bytes.take(program.sounds.len()).enumerate();
    let sounds = calls.flat_map(|(sound, calls)| vec![SoundId(sound); calls.into()]).collect();
    let camera =
        Some((number(bytes)? as usize, number(bytes)? as usize)).filter(|_| !program.follow.is_empty());
    Some(State { width, cells, vars, sounds, camera, random: [bytes.next()?, bytes.next()?, bytes.next()?] })
}
