//! `play --vice`: puts a built game and its labels in a scratch folder, and starts VICE on them.

use crate::commands::Outcome;
use crate::commands::terminal::note;
use rockfall::codegen::asm::Image;
use rockfall::{Error, files};
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, ExitCode, Output};

/// Where Debian and Ubuntu keep free stand-ins for Commodore's ROMs, which their VICE comes without.
const OPEN_ROMS: &str = "/usr/share/open-roms/C64";
const ROMS: [&str; 3] = ["kernal", "basic", "chargen"];
/// Port 2 gets a joystick, worked by the number pad. The program goes straight into memory.
const SETUP: [[&str; 2]; 3] = [["-controlport2device", "1"], ["-joydev2", "1"], ["-autostartprgmode", "1"]];

pub fn play(image: &Image, options: &[OsString]) -> Outcome {
    let folder = tempfile::tempdir().map_err(|why| Error::message(format!("cannot make a folder: {why}")))?;
    let [prg_path, labels_path] = ["game.prg", "game.lbl"].map(|name| folder.path().join(name));
    files::write(&[(&prg_path, &image.prg), (&labels_path, image.vice_labels().as_bytes())], &[])?;

    let program = std::env::var_os("VICE").filter(|name| !name.is_empty()).unwrap_or("x64sc".into());
    let start = |roms: &[OsString]| {
        let mut vice = Command::new(&program);
        // VICE heeds some options only at the front, and of two alike the later.
        let setup = SETUP.iter().filter(|[name, _]| !options.iter().any(|option| option == name));
        vice.args(options).args(setup.flatten()).args(roms).arg("-moncommands").arg(&labels_path);
        vice.arg("-autostart").arg(&prg_path).output().map_err(|why| cannot_start(&program, why))
    };
    note("Starting VICE. Play with W A S D and space, or with the number pad (Num Lock on, 0 fires).");
    let mut ended = start(&[])?;
    if lacks_roms(&ended) && Path::new(OPEN_ROMS).is_dir() {
        let roms = ROMS.iter().flat_map(|rom| [format!("-{rom}"), format!("{OPEN_ROMS}/{rom}")]);
        let no_drive = ["-drive8type", "0"].map(String::from);
        ended = start(&roms.chain(no_drive).map(OsString::from).collect::<Vec<_>>())?;
    }
    if ended.status.success() {
        return Ok(ExitCode::SUCCESS);
    }
    let log = log(&ended);
    let last: Vec<_> = log.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = last[last.len().saturating_sub(3)..].join("\n");
    let error = Error::message(format!("VICE stopped with {}:\n{last}", ended.status));
    Err(match lacks_roms(&ended) {
        true => error.hint("it has no C64 ROMs; free ones will do: `apt install open-roms`"),
        false if log.contains("open display") => error.hint("with no display, use `rockfall run`"),
        false => error,
    })
}

fn cannot_start(program: &OsStr, why: io::Error) -> Error {
    if why.kind() != ErrorKind::NotFound {
        return Error::message(format!("cannot start `{}`: {why}", program.display()));
    }
    Error::message(format!("cannot find VICE's `{}`", program.display())).hint(
        "install it: `apt install vice open-roms` (Debian's contrib), `brew install vice`, or from\n\
         https://vice-emu.sourceforge.io; if it is not on the PATH, set VICE to the path of x64sc",
    )
}

fn log(ended: &Output) -> String {
    String::from_utf8_lossy(&[&ended.stdout[..], &ended.stderr].concat()).into_owned()
}

fn lacks_roms(ended: &Output) -> bool {
    !ended.status.success() && log(ended).contains("load kernal ROM")
}
