//! The part of the C interface that only games with named keys or a second joystick have.

use super::names::Names;
use rockfall_formats::moves;
use rockfall_rules::blueprint::{Control, Controls};

/// The declarations, and the definitions that follow the runtime.
pub fn interface(controls: &Controls, names: &Names) -> (String, String) {
    let (mut keys, mut stick) = (Vec::new(), String::new());
    for (control, var) in controls.iter() {
        let var = &names.var_ids[var.0];
        match control {
            Control::Key(key) => keys.push(format!("RF_KEY_{} = {var}", key.identifier())),
            Control::Second(bit) => {
                stick += &format!("    rf_set({var}, (input & {}) != 0);\n", bit_name(bit))
            }
        }
    }
    let (mut declared, mut defined) = (String::new(), String::new());
    if !keys.is_empty() {
        let head = "void rf_hold_key(unsigned key, int down)";
        declared += &format!(
            "\n/* The keys that the rules read. One stays down, or up, until the next call. */\n\
             #define RF_HAS_KEYS 1\nenum {};\n{head};\n",
            super::file::braces(keys)
        );
        defined += &format!("\n{head}\n{{\n    rf_set(key, down != 0);\n}}\n");
    }
    if !stick.is_empty() {
        let head = "void rf_hold_second_stick(unsigned char input)";
        declared += &format!(
            "\n/* The second joystick, in the bits of a tick's input. It stays so until the next call. */\n\
             #define RF_HAS_SECOND_STICK 1\n{head};\n"
        );
        defined += &format!("\n{head}\n{{\n{stick}}}\n");
    }
    if !defined.is_empty() {
        defined = format!("\n#ifndef RF_INTERFACE_ONLY{defined}#endif\n");
    }
    (declared, defined)
}

fn bit_name(bit: u8) -> &'static str {
    match bit {
        moves::UP => "RF_UP",
        moves::DOWN => "RF_DOWN",
        moves::LEFT => "RF_LEFT",
        moves::RIGHT => "RF_RIGHT",
        _ => "RF_FIRE",
    }
}
