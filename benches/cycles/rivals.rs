//! Builds `baseline.c` and `prototype.s` with their own tools, and plays a workload on each.

use crate::{Result, Workload, file, open_cpu};
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rival {
    Cc65,
    Oscar64,
    Prototype,
}

/// The letter of each of baseline.c's cell codes. A letter's first code is the one that a cave starts with.
const BASELINE_LETTERS: &str = " .WMwrdrdQoOqCbBc******";
/// The same for prototype.s, as runs of even codes from a first one.
const PROTOTYPE_LETTERS: [(u8, &str); 3] = [(0xBE, "wrd"), (0x00, " QoOqCbBc******"), (0x80, "rd.WM")];
const PROTOTYPE_GRID: u16 = 0x4001;
/// Where a C program's own stack starts.
const C_STACK: u16 = 0xC000;
const RTS_CYCLES: u64 = 6;

/// cc65's own layouts leave too little of zero page for baseline.c.
const CC65_LAYOUT: &str =
    "MEMORY { ZP: file = \"\", start = 2, size = $FE; RAM: start = $0900, size = $B000; }
SEGMENTS { ZEROPAGE: load = ZP, type = zp; CODE: load = RAM; RODATA: load = RAM; DATA: load = RAM;
    BSS: load = RAM, type = bss; }";
const OSCAR64_MAIN: &str = "__noinline void tick(void);
#include \"baseline.c\"
int main(void) { for (;;) tick(); return 0; }";

impl Rival {
    /// The cycles of each tick, without its `RTS`, as Rockfall's are counted. There are none if the tool is not installed.
    pub fn play(self, workload: &Workload) -> Result<Option<Vec<u64>>> {
        let (start, folder) = (&workload.start, tempfile::tempdir()?);
        if !self.build(folder.path(), start.width(), start.height())? {
            return Ok(None);
        }
        let load_address: &[u8] = if self == Rival::Oscar64 { &[] } else { &[0x00, 0x09] };
        let mut cpu = open_cpu(&[load_address, &std::fs::read(folder.path().join("out.prg"))?].concat());
        let label = |name| label(folder.path(), name);

        let (grid, letters) =
            (if self == Rival::Prototype { PROTOTYPE_GRID } else { label("cave")? }, self.letters());
        let map = workload.game.map(start.cells(), start.width()).replace('\n', "");
        let code = |letter| letters.iter().find(|pair| pair.1 == letter).map(|pair| pair.0);
        cpu.poke(grid, &map.chars().map(code).collect::<Option<Vec<_>>>().ok_or("an unknown letter")?);
        match self {
            Rival::Cc65 => cpu.poke(label("sp")?, &C_STACK.to_le_bytes()),
            Rival::Oscar64 => cpu.poke(0x23, &C_STACK.to_le_bytes()),
            Rival::Prototype => drop(cpu.call(label("init")?)?),
        }
        let tick = label("tick")?;
        let ticks = (0..workload.ticks)
            .map(|_| cpu.call(tick).map(|cycles| cycles - RTS_CYCLES))
            .collect::<std::result::Result<_, _>>()?;

        let letter =
            |at| letters.iter().find(|pair| pair.0 == cpu.peek(grid + at as u16)).map_or('?', |pair| pair.1);
        let rows = (0..start.height()).map(|y| y * start.width()..(y + 1) * start.width());
        workload.check(&rows.flat_map(|row| row.map(letter).chain(['\n'])).collect::<String>())?;
        Ok(Some(ticks))
    }

    /// Makes `out.prg` and `out.lbl`, and says whether the tool was there.
    fn build(self, folder: &Path, width: usize, height: usize) -> Result<bool> {
        for name in ["baseline.c", "prototype.s", "prototype.cfg"] {
            std::fs::copy(file(name), folder.join(name))?;
        }
        std::fs::write(folder.join("baseline.cfg"), CC65_LAYOUT)?;
        std::fs::write(folder.join("main.c"), OSCAR64_MAIN)?;
        let command = match self {
            Rival::Cc65 => {
                format!(
                    "cl65 -t none -Oirs -Cl -DW={width} -DH={height} -C baseline.cfg -Ln out.lbl -o out.prg baseline.c"
                )
            }
            Rival::Oscar64 => format!("oscar64 -O2 -dW={width} -dH={height} -o=out.prg main.c"),
            Rival::Prototype => format!(
                "cl65 -t none --asm-define W={width} --asm-define H={height} -C prototype.cfg -Ln out.lbl -o out.prg prototype.s"
            ),
        };
        run_tool(&command, folder)
    }

    /// Each cell code with its letter.
    fn letters(self) -> Vec<(u8, char)> {
        if self != Rival::Prototype {
            return (0..).zip(BASELINE_LETTERS.chars()).collect();
        }
        PROTOTYPE_LETTERS
            .iter()
            .flat_map(|&(first, letters)| (first..).step_by(2).zip(letters.chars()))
            .collect()
    }
}

/// Runs a command whose arguments hold no spaces, and says whether its tool is installed.
pub fn run_tool(command: &str, folder: &Path) -> Result<bool> {
    let (tool, arguments) = command.split_once(' ').unwrap_or((command, ""));
    match Command::new(tool).args(arguments.split(' ')).current_dir(folder).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Ok(output) if !output.status.success() => Err(String::from_utf8_lossy(&output.stderr).into()),
        output => Ok(output.map(|_| true)?),
    }
}

/// An address from the folder's `out.lbl`.
pub fn label(folder: &Path, name: &str) -> Result<u16> {
    let labels = std::fs::read_to_string(folder.join("out.lbl"))?;
    // cc65 puts an underscore before the names of C.
    let endings = [format!(".{name}"), format!("._{name}")];
    let line = labels.lines().find(|line| endings.iter().any(|ending| line.ends_with(ending)));
    let address = line.and_then(|line| line.split(' ').nth(1)).ok_or(format!("no label {name}"))?;
    Ok(u16::from_str_radix(address, 16)?)
}
