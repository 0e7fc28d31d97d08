//! Writes the routines that have a level's cells drawn with the tiles of others, by changing the tables of looks.

use super::charset::Charset;
use super::plan::Plan;
use super::tables::Tables;
use rockfall_rules::Blueprint;
use rockfall_rules::program::{CellSet, Code};

pub fn write(game: &Blueprint, plan: &Plan, charset: &Charset, out: &mut Tables) {
    let disguises = &game.additions().disguises;
    let used = !disguises.is_empty() && plan.art.scale == 2;
    out.switch("ART_DISGUISES", used);
    if !used {
        return;
    }
    // The shapes that are put on or back, counted from 1.
    let mut shapes = Vec::new();
    let mut number = |code: Code| {
        let shape = plan.art.shape_of[code.index()];
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
        shapes.iter().take_while(|known| **known != shape).count() as u8 + 1
    };
    let layout = out.layout;
    let wear = |code: Code| [format!("ldx #{}", layout.bytes[code.index()]), "jsr art_wear".into()];

    out.line(".segment \"CODE\"");
    out.line("; Gives each cell the look that this level has for it.");
    out.line("art_disguise:");
    out.code(["jsr art_unmask"]);
    for (at, disguise) in disguises.iter().enumerate() {
        let value = out.operand(disguise.var, 0);
        out.code([format!("ldx {value}"), format!("ldy art_models_{at},x"), format!("beq @kept_{at}")]);
        out.code(disguise.cells.iter().flat_map(wear));
        out.line(format!("@kept_{at}:"));
    }
    out.code(["rts"]);
    out.line("; Gives each cell its own look.");
    out.line("art_unmask:");
    for code in disguises.iter().fold(CellSet::EMPTY, |all, disguise| all | disguise.cells).iter() {
        out.code([format!("ldy #{}", number(code))]);
        out.code(wear(code));
    }
    out.code(["art_forget_ink", "rts"]);
    out.line("; Has byte X drawn as shape Y.");
    out.line("art_wear:");
    for table in charset.table_names() {
        out.code([format!("lda {table}_worn-1,y"), format!("sta {table},x")]);
    }
    out.code(["rts"]);

    out.line(".segment \"RODATA\"");
    for (at, disguise) in disguises.iter().enumerate() {
        let models = (0..=game.var(disguise.var).max.min(255)).map(|value| disguise.model(value));
        out.table(&format!("art_models_{at}"), models.map(|model| model.map_or(0, &mut number)));
    }
    for (at, table) in charset.table_names().iter().enumerate() {
        out.table(&format!("{table}_worn"), shapes.iter().map(|shape| charset.look(*shape)[at]));
    }
}
