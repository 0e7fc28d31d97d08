//! Tests the checker, which all back ends share, against itself.
//!
//! It works out much when a game is built, and leaves the rest for run time. A game's twin has variables that
//! never change in place of some of its constants, so it takes the other path, and must play alike. So must a game
//! without layers when it is put between two on which nothing happens.

use super::compile;
use super::dice::Dice;
use super::script::{KEYS, Script};
use rockfall_formats::controls::Key;
use rockfall_rules::program::Code;
use rockfall_rules::{Blueprint, Program};
use std::collections::BTreeMap;

const LAYERS: &str = "layer under { element Under '¤' }\nlayer between\nlayer over { element Over '§' }\n";

/// The outer error is a difference; the inner one says that there is no twin.
pub fn agrees(source: &str, program: &Blueprint, script: &Script) -> Result<Result<(), String>, String> {
    if let Some((text, twin)) = between_layers(source, program)? {
        plays_alike(program, &text, &twin, script)?;
    }
    // Some constants must be constant, so fewer and fewer are replaced until the twin compiles.
    let twins = [60, 40, 30, 20, 15, 10, 8, 6, 4, 2].into_iter().map(|share| twin(source, share));
    let Some((text, (twin, sources))) =
        twins.filter_map(|text| Some((text.clone(), compile(&text).ok()?))).next()
    else {
        return Ok(Err("no twin of it compiles".into()));
    };
    let twin = Blueprint::new(twin, &sources);
    if !shares_stand_ins(program, &twin) {
        return Ok(Err("its twin takes a key from the second joystick".into()));
    }
    plays_alike(program, &text, &twin, script).map(Ok)
}

/// A key stands in for a joystick until a rule names it. A rule that constants rule out names none, but its twin does.
fn shares_stand_ins(game: &Blueprint, twin: &Blueprint) -> bool {
    let (own, twins) = (&game.additions().controls, &twin.additions().controls);
    let mut stand_ins =
        KEYS.iter().filter_map(|name| Key::named(name)).filter(|key| key.stands_for().is_some());
    !own.has_second_stick() || stand_ins.all(|key| own.names(key) == twins.names(key))
}

/// The game with a ground and a sky, unless it has layers or would pass a limit. Its own codes stay the same.
fn between_layers(source: &str, game: &Blueprint) -> Result<Option<(String, Blueprint)>, String> {
    if game.additions().layers.is_some() {
        return Ok(None);
    }
    // With layers, it is the ground that shows under a sprite.
    let lines = source.lines().map(|line| match line.split_once(" over ") {
        Some((glide, _)) if line.starts_with("glide") => glide,
        _ => line,
    });
    let mut text = format!("{}\n{LAYERS}", Vec::from_iter(lines).join("\n"));
    for (word, code) in [("empty", game.empty), ("edge", game.edge)] {
        if !source.lines().any(|line| line.starts_with(word)) {
            text += &format!("{word} {}\n", game.codes[code.index()].name);
        }
    }
    match compile(&text) {
        Ok((twin, sources)) => Ok(Some((text, Blueprint::new(twin, &sources)))),
        Err(why) if ["too large", "too many", "past the limit"].iter().any(|words| why.contains(words)) => {
            Ok(None)
        }
        Err(why) => Err(format!("between layers it is refused: {why}")),
    }
}

fn plays_alike(program: &Blueprint, text: &str, twin: &Blueprint, script: &Script) -> Result<(), String> {
    let names = |program: &Program| -> Vec<_> {
        program.lasting_vars().map(|id| program.var(id).name.clone()).collect()
    };
    let (own_names, twin_names) = (names(program), names(twin));
    let states = script.expected(program, &mut ()).into_iter().zip(script.expected(twin, &mut ()));
    for (step, (expected, mut actual)) in states.enumerate() {
        // Hidden variables come and go with the code that needs them, and messages are numbered as they are met.
        let value = |(name, own): (&String, &u32)| match twin_names.iter().position(|other| other == name) {
            Some(at) if name != "message" && !name.contains("stick") && !name.ends_with("_age") => {
                actual.vars[at]
            }
            _ => *own,
        };
        actual.vars = own_names.iter().zip(&expected.vars).map(value).collect();
        // Where the game's own layer is empty, the ground shows.
        let own = |code: &Code| if code.index() < program.codes.len() { *code } else { program.empty };
        actual.cells = actual.cells.iter().map(own).collect();
        // The camera follows a cell that is copied only from its next turn.
        actual.camera = expected.camera;
        script
            .compare(program, step, &expected, &actual)
            .map_err(|why| format!("{why}\nits twin:\n{text}"))?;
    }
    Ok(())
}

fn twin(source: &str, share: usize) -> String {
    let (mut text, mut declarations) = (String::new(), BTreeMap::new());
    let mut in_rules = false;
    for line in source.lines() {
        if !line.starts_with(' ') {
            in_rules = ["element", "for", "rules", "start", "before", "after"]
                .iter()
                .any(|word| line.starts_with(word));
        }
        let mut rest = line;
        while in_rules
            && line.starts_with(' ')
            && let Some(start) = rest.find(|c: char| c.is_ascii_alphanumeric())
        {
            let end = rest[start..]
                .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
                .map_or(rest.len(), |end| start + end);
            let (word, after) = (&rest[start..end], &rest[end..]);
            text += &rest[..start];
            // The choice depends only on what is near, so that it survives shrinking.
            let near = word
                .bytes()
                .chain(after.bytes().take(3))
                .fold(share as u64, |hash, byte| hash * 31 % 1_000_003 + u64::from(byte));
            match domain(&text, word, after).filter(|_| Dice::new(near).percent(share)) {
                Some(domain) => {
                    declarations.insert(word, format!("keep same_{word}: {domain} = {word}\n"));
                    text += &format!("same_{word}");
                }
                None => text += word,
            }
            rest = after;
        }
        text += rest;
        text.push('\n');
    }
    text + &declarations.into_values().collect::<String>()
}

/// What a variable must be able to hold to stand for a word, if one can.
fn domain(before: &str, word: &str, after: &str) -> Option<String> {
    let must_stay = [
        "fire(", "stick(", "stick8(", "held(", "pressed(", "every ", " for ", ".", "[", ":", "{", "\"",
        "random(",
    ]
    .iter()
    .any(|it| before.ends_with(it))
        || ["%", ".", " *", " = "].iter().any(|it| after.starts_with(it));
    match word {
        _ if must_stay => None,
        "left" | "up" | "right" | "down" => Some("left | up | right | down".into()),
        "E0" | "E1" => Some("E0 | E1".into()),
        "true" | "false" => Some("bool".into()),
        "resting" | "falling" => Some("resting | falling".into()),
        "calm" | "cross" | "wary" => Some("calm | cross | wary".into()),
        _ => word.parse::<u32>().ok().map(|number| format!("0..{}", number.max(1))),
    }
}
