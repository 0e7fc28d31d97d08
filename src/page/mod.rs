//! A built game as one web page, which runs the C64 program on the emulator and needs nothing else.
//!
//! `player.html` is built from `web/player`. It knows no game: all that it needs is one JSON value.

use crate::Game;
use crate::codegen::Build;
use crate::formats::controls::{Input, Key};
use crate::formats::palette;
use crate::moves::{DOWN, FIRE, LEFT, QUIT, RIGHT, UP, format_inputs};
use base64::prelude::{BASE64_STANDARD, Engine};
use rockfall_player::Keymap;
use serde_json::{Map, Value, json};

const PLAYER: &str = include_str!("player.html");

const STICK: [u8; 5] = [UP, DOWN, LEFT, RIGHT, FIRE];
/// The player numbers a C64's switches: 64 keys, then eight for the first player's joystick, and for the second's.
const FIRST_STICK_SWITCH: u8 = 64;

/// The whole page.
///
/// ```
/// let game = rockfall::Game::open("starter")?;
/// let page = rockfall::page::html(&game, &game.build()?);
/// assert!(page.contains("<title>starter</title>") && page.len() < 600_000);
/// # Ok::<(), rockfall::Error>(())
/// ```
pub fn html(game: &Game, build: &Build) -> String {
    let sticks = [0, 1].into_iter().flat_map(|stick| STICK.map(|bit| Input::of_stick(stick, bit)));
    let inputs = sticks.chain(buttons(game, true).into_iter().map(|(_, input)| input));
    let wiring: Map<String, Value> = inputs.map(|input| (name(input), switches(input).into())).collect();
    let data = json!({
        "name": game.name,
        "prg": BASE64_STANDARD.encode(&build.image.prg),
        "start": build.image.symbol("start"),
        "palette": palette::RGB,
        "controls": controls_value(game, true),
        "wiring": wiring,
    });
    // A name must neither end its element nor pass for the other blank.
    let title = game.name.replace('&', "&amp;").replace('<', "&lt;").replace('{', "&#123;");
    let data = data.to_string().replace('<', "\\u003c");
    PLAYER.replacen("{{title}}", &title, 1).replacen("{{game}}", &data, 1)
}

/// As JSON, what keys and buttons do in a page that has a pause of its own. Each does one move, such as `u`.
pub fn controls(game: &Game) -> String {
    controls_value(game, false).to_string()
}

fn controls_value(game: &Game, with_pause: bool) -> Value {
    let blueprint = game.blueprint();
    let controls = &blueprint.additions().controls;
    let mut keymap = Keymap::new(controls);
    keymap.labels.extend(pause_key(game).filter(|_| with_pause).map(|key| (key.name(), key.into())));
    let table = |entries: &[(&str, Input)]| -> Map<String, Value> {
        entries.iter().map(|(key, input)| (key.to_string(), name(*input).into())).collect()
    };
    let buttons = buttons(game, with_pause).into_iter();
    json!({
        "labels": table(&keymap.labels),
        "places": table(&keymap.places),
        "buttons": buttons.map(|(label, input)| json!({ "label": label, "move": name(input) })).collect::<Value>(),
        "players": if controls.has_second_stick() { 2 } else { 1 },
    })
}

/// All that the game can be given beside the joysticks, each with a label.
fn buttons(game: &Game, with_pause: bool) -> Vec<(String, Input)> {
    let blueprint = game.blueprint();
    let controls = &blueprint.additions().controls;
    let named = Key::all().filter(|key| controls.names(*key));
    let mut buttons: Vec<_> = named.map(|key| (key.name().replace('_', " "), key.into())).collect();
    buttons.extend(pause_key(game).filter(|_| with_pause).map(|key| ("Pause".into(), key.into())));
    if Key::named("RUN_STOP").is_some_and(|key| !controls.names(key)) {
        buttons.push(("Give up".into(), QUIT.into()));
    }
    buttons
}

fn pause_key(game: &Game) -> Option<Key> {
    let is_free = |key: &Key| !game.blueprint().additions().controls.names(*key);
    Key::named("P").filter(|key| game.program.look.pause.is_some() && is_free(key))
}

fn name(input: Input) -> String {
    format_inputs(&[input])
}

/// The switches of a C64 that give an input.
fn switches(input: Input) -> Vec<u8> {
    let mut keys: Vec<Key> = input.keys().collect();
    keys.extend(Key::named("LEFT_SHIFT").filter(|_| input.keys().any(|key| key.shifted() == Some(true))));
    keys.extend(Key::named("RUN_STOP").filter(|_| input.stick(0) & QUIT != 0));
    let mut switches: Vec<u8> =
        keys.into_iter().map(Key::column_and_row).map(|(column, row)| 8 * column + row).collect();
    for stick in 0..2 {
        let pushed = STICK.into_iter().filter(|bit| input.stick(stick.into()) & bit != 0);
        switches.extend(pushed.map(|bit| FIRST_STICK_SWITCH + 8 * stick + bit.trailing_zeros() as u8));
    }
    switches
}
