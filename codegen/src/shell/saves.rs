//! The tables by which the runtime saves and loads variables. `saves.s` says what they hold.

use super::tables::Tables;
use crate::asm::Source;
use rockfall_rules::blueprint::Saves;
use rockfall_rules::program::VarId;
use rockfall_rules::{Blueprint, Diagnostic};
use rockfall_runtime6502::disk as files;

/// The bytes of a kind in `disk_ranges`, which one byte must be able to index.
const KIND_BYTES: usize = 7;
const MOST_KINDS: usize = 256 / KIND_BYTES + 1;

/// Gives the runtime's files that the game needs.
pub fn write(game: &Blueprint, out: &mut Tables) -> Result<Vec<Source>, Vec<Diagnostic>> {
    let Some(saves) = &game.additions().saves else {
        out.constant("DISK_COUNT", 0);
        return Ok(Vec::new());
    };
    let (vars, mut tags, mut ranges, mut kinds) = (&saves.vars, Vec::new(), Vec::new(), Vec::new());
    let refusal = |message: String, hint| vec![Diagnostic::error(saves.span, message).hint(hint)];
    for &var in vars {
        let tag = tag(game, var);
        if let Some(other) = tags.iter().position(|other| *other == tag) {
            let [one, other] = [var, vars[other]].map(|var| game.var_name(var));
            return Err(refusal(format!("a save could not tell `{one}` from `{other}`"), "rename one"));
        }
        tags.push(tag);
        let range = range(game, var);
        let kind = ranges.iter().position(|known| *known == range).unwrap_or(ranges.len());
        if kind == MOST_KINDS {
            let message = format!("the saved variables pass the limit of {MOST_KINDS} different ranges");
            return Err(refusal(message, "give some of them the same range"));
        }
        ranges.extend((kind == ranges.len()).then_some(range));
        kinds.push((kind * KIND_BYTES) as u8);
    }

    out.constant("DISK_COUNT", vars.len());
    out.constant("DISK_VERSION", saves.version);
    out.accessor("disk_load_order", "lda", saves.order, 0);
    out.accessor("disk_store_order", "sta", saves.order, 0);
    out.accessor("disk_store_outcome", "sta", saves.outcome, 0);
    for byte in 0..3 {
        out.table(&format!("disk_tag_{byte}"), tags.iter().map(|tag| tag[byte]));
    }
    out.addresses("disk_address", &vars.iter().map(|var| out.label(*var)).collect::<Vec<_>>());
    out.table("disk_kinds", kinds);
    out.table("disk_ranges", ranges.concat());
    let parts = [("saves.s", files::SAVES), ("files.s", files::FILES), ("bus.s", files::BUS)];
    Ok([name(saves)].into_iter().chain(parts.map(|(name, text)| Source::new(name, text))).collect())
}

fn name(saves: &Saves) -> Source {
    let bytes: Vec<String> = saves.name.bytes().map(|byte| byte.to_string()).collect();
    Source::new("name.s", format!(".macro disk_name\n        .byte {}\n.endmacro\n", bytes.join(", ")))
}

/// What a save knows a variable by: the low three bytes of the 32-bit FNV-1a hash of its name and its choices.
fn tag(game: &Blueprint, var: VarId) -> [u8; 3] {
    let mut text = game.var_name(var).to_string();
    game.var(var).options.iter().for_each(|choice| text += &format!("|{choice}"));
    let hash =
        text.bytes().fold(0x811C_9DC5, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let [low, middle, high, _] = hash.to_le_bytes();
    [low, middle, high]
}

fn range(game: &Blueprint, id: VarId) -> [u8; KIND_BYTES] {
    let var = game.var(id);
    let highest = match id {
        VarId::LEVEL => game.levels.len() as u32,
        VarId::DIFFICULTY => game.levels.first().map_or(1, Vec::len) as u32,
        _ => var.max,
    };
    let ([a, b, c, _], [d, e, f, _]) = (var.min.to_le_bytes(), highest.to_le_bytes());
    [a, b, c, d, e, f, var.bytes() as u8]
}
