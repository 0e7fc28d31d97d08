//! Writes what `input_matrix.s` needs to know of a game's keys and second joystick.

use super::tables::Tables;
use rockfall_formats::controls::{Key, PAUSE};
use rockfall_rules::Blueprint;
use rockfall_rules::blueprint::{Control, Controls};

const MATRIX: &str = rockfall_runtime6502::shell::INPUT_MATRIX;
/// The bytes of controls begin with one for each joystick.
const STICKS: usize = 2;
/// The runtime's two columns for keys that share a switch: as they are without SHIFT, and with it.
const PLAIN_COLUMN: u8 = 8;
const SHIFTED_COLUMN: u8 = 9;

/// A byte of the controls, and a bit of it.
type Bit = (usize, u8);

/// Gives the name and text of the file that reads the controls. With only the first joystick, a shorter one does.
pub fn write(game: &Blueprint, out: &mut Tables) -> (&'static str, &'static str) {
    let controls = &game.additions().controls;
    let reads_more = controls.iter().next().is_some();
    out.switch("INPUT_MATRIX", reads_more);
    if !reads_more {
        return ("input.s", rockfall_runtime6502::shell::INPUT);
    }
    let named: Vec<Key> = Key::all().filter(|key| controls.names(*key)).collect();
    let bit_of = |control: Control| match control {
        Control::Second(bit) => (1, bit),
        Control::Key(key) => {
            let at = named.partition_point(|other| *other < key);
            (STICKS + at / 8, 1 << (at % 8))
        }
    };
    let bytes = STICKS + named.len().div_ceil(8);
    out.constant("INPUT_BYTES", bytes);
    let meaning = |key: Key| match controls.names(key) {
        true => Some((key, bit_of(Control::Key(key)))),
        false => Some((key, stands_for(controls, key, game.look.pause.is_some())?)),
    };
    write_keys(&Vec::from_iter(Key::all().filter_map(meaning)), out);

    out.line(".segment \"CODE\"");
    out.line("; Gives the rules' variables the controls for a tick.");
    out.line("input_sample:");
    for byte in 1..bytes {
        out.code([format!("ldx #{byte}"), "jsr input_take".into(), "tay".into()]);
        for (control, var) in controls.iter().filter(|(control, _)| bit_of(*control).0 == byte) {
            let (test, store) =
                (format!("and #${:02x}", bit_of(control).1), format!("sta {}", out.label(var)));
            out.code(["tya", &test, "cmp #1", "lda #0", "rol", &store]);
        }
    }
    out.code(["rts"]);
    out.line(".segment \"RODATA\"");
    ("input_matrix.s", MATRIX)
}

/// What a key that the game does not name does in it.
fn stands_for(controls: &Controls, key: Key, can_pause: bool) -> Option<Bit> {
    key.stands_for().filter(|&(stick, bit)| match stick {
        0 => bit != PAUSE || can_pause,
        _ => controls.has_second_stick(),
    })
}

fn write_keys(keys: &[(Key, Bit)], out: &mut Tables) {
    let column = |key: &Key| match key.shifted() {
        None => key.column_and_row().0,
        Some(false) => PLAIN_COLUMN,
        Some(true) => SHIFTED_COLUMN,
    };
    out.constant("INPUT_KEYS", keys.len());
    out.table("key_columns", keys.iter().map(|(key, _)| column(key)));
    out.table("key_rows", keys.iter().map(|(key, _)| 1 << key.column_and_row().1));
    out.table("key_bytes", keys.iter().map(|(_, (byte, _))| *byte as u8));
    out.table("key_bits", keys.iter().map(|(_, (_, bit))| *bit));
}
