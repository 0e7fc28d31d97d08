//! Writes, for each choice of tiles, what `wardrobe.s` puts in the character sets and the table of colours.

use super::art::{Changing, Shape};
use super::charset::Charset;
use super::plan::Plan;
use super::tables::Tables;
use rockfall_rules::Blueprint;
use rockfall_rules::blueprint::Gliding;
use rockfall_rules::program::{Code, VarId};
use std::collections::{BTreeMap, BTreeSet};

/// Each variable that a choice reads, with how many values it has.
type Keys = [(VarId, usize)];

pub fn write(game: &Blueprint, plan: &Plan, charset: &Charset, out: &mut Tables) {
    // The shapes that the same keys choose, with each one's cell codes.
    let mut groups: BTreeMap<&Keys, Vec<(Code, &Changing)>> = BTreeMap::new();
    for (shape, code) in plan.art.shape_of.iter().zip(0..=u8::MAX) {
        if let Some(changing) = &plan.art.shapes[*shape].changing {
            groups.entry(&changing.keys).or_default().push((Code(code), changing));
        }
    }
    out.constant("WARDROBE_GROUPS", groups.len());
    let gliding = &game.additions().gliding;
    out.switch("WARDROBE_SPRITES", gliding.has_stand_ins());
    if groups.is_empty() && !gliding.has_stand_ins() {
        return;
    }
    out.line(".segment \"CODE\"");
    out.line("; Puts on the tiles and sprites that the variables now choose.");
    out.line("wardrobe_update:");
    let routine = game.screens.len() + plan.paging.pages.all().count();
    out.code([format!("ldx #{routine}"), "jsr screen_rules".into()]);
    for (group, keys) in groups.keys().enumerate() {
        out.code([format!("lda {}", out.operand(keys[0].0, 0))]);
        for (at, (key, _)) in keys.iter().enumerate().skip(1) {
            out.code([
                format!("ldx {}", out.operand(*key, 0)),
                "clc".into(),
                format!("adc wardrobe_steps_{group}_{at},x"),
            ]);
        }
        out.code([format!("ldx #{group}"), "jsr wardrobe_wear".into()]);
    }
    write_sprites(gliding, out);
    if groups.is_empty() {
        return;
    }
    let mut lists = Vec::new();
    for (group, (keys, members)) in groups.into_iter().enumerate() {
        let mut count = keys[0].1;
        for (at, (_, values)) in keys.iter().enumerate().skip(1) {
            out.table(
                &format!("wardrobe_steps_{group}_{at}"),
                (0..*values).map(|value| (value * count) as u8),
            );
            count *= values;
        }
        let labels = Vec::from_iter((0..count).map(|choice| format!("wardrobe_{group}_{choice}")));
        for (choice, label) in labels.iter().enumerate() {
            let shapes = members.iter().map(|(code, changing)| (*code, &changing.shapes[choice]));
            out.table(label, outfit(&Vec::from_iter(shapes), plan, charset));
        }
        lists.push(format!("wardrobe_choices_{group}"));
        out.line(format!("wardrobe_choices_{group}:"));
        for half in [".lobytes", ".hibytes"] {
            labels.iter().for_each(|label| out.line(format!("        {half} {label}")));
        }
        out.constant(&format!("WARDROBE_COUNT_{group}"), count);
    }
    out.addresses("wardrobe_lows", &lists);
    let highs = lists.iter().enumerate().map(|(group, list)| format!("{list}+WARDROBE_COUNT_{group}"));
    out.addresses("wardrobe_highs", &Vec::from_iter(highs));
}

/// The end of `wardrobe_update`. It keeps in `glide_worn`, by actor, what to flip in a pose to get that of the art.
fn write_sprites(gliding: &Gliding, out: &mut Tables) {
    let number = |actor: usize| 4 * (actor as u8 + 1);
    let changing =
        || gliding.actors.iter().enumerate().filter_map(|(at, it)| Some((at, it.stand_ins.as_ref()?)));
    for (actor, (key, _)) in changing() {
        out.code([
            format!("ldx {}", out.operand(*key, 0)),
            format!("lda glide_flips_{actor},x"),
            format!("sta glide_worn+{}", number(actor)),
        ]);
    }
    out.code(["rts"]);
    if gliding.has_stand_ins() {
        out.line(".segment \"DATA\"");
        out.line("glide_worn = * - 4");
        out.bytes(vec![0; 4 * gliding.actors.len()]);
    }
    out.line(".segment \"RODATA\"");
    for (actor, (_, others)) in changing() {
        let flips =
            [actor].into_iter().chain(others.iter().copied()).map(|worn| number(actor) ^ number(worn));
        out.table(&format!("glide_flips_{actor}"), flips);
    }
}

/// In the form that `wardrobe.s` describes.
fn outfit(shapes: &[(Code, &Shape)], plan: &Plan, charset: &Charset) -> Vec<u8> {
    let mut bytes = vec![shapes.len() as u8];
    for (code, shape) in shapes {
        bytes.extend([charset.byte(*code), shape.marked_colour()]);
    }
    let (mut written, per_unit) = (BTreeSet::new(), plan.art.unit_characters());
    for (code, shape) in shapes {
        let characters = charset.own_characters(*code).into_iter().enumerate().step_by(per_unit);
        for (at, character) in characters.filter(|(_, character)| written.insert(*character)) {
            let frames = shape.frames.iter().map(|frame| frame[8 * at..][..8 * per_unit].to_vec());
            let frames = super::sharing::shortest(frames.collect());
            bytes.extend([frames.len() as u8, character]);
            bytes.extend(frames.concat());
        }
    }
    bytes.push(0);
    bytes
}
