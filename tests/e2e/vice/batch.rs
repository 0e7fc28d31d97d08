//! Runs VICE for a fixed time with no monitor, for what it leaves in files.

use crate::support;
use std::path::Path;
use std::process::{Command, Stdio};

/// Runs it in a folder, with no drive unless the options add one. Without VICE, the test is skipped.
pub fn run(folder: &Path, cycles: usize, options: &str) -> Option<()> {
    let roms = support::have(&["x64sc"]).then(super::roms)??;
    let mut command = Command::new("x64sc");
    command.current_dir(folder).env("HOME", folder).args(["-console", "-default"]);
    for rom in ["kernal", "basic", "chargen"] {
        command.arg(format!("-{rom}")).arg(roms.join(rom));
    }
    let common = format!("-drive8type 0 -autostartprgmode 1 +autostart-delay-random -limitcycles {cycles}");
    command.args(common.split_whitespace()).args(options.split_whitespace());
    // At its limit of cycles, VICE always says that it has failed.
    command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    Some(())
}
