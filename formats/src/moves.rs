//! Recorded input in BDCFF's notation, such as `.5 r3 UL F`: text in, one input a tick out.
//!
//! Beyond that notation, a second joystick's move follows a `/`, and each key stands in brackets: `r/U[Z]3`.

use crate::controls::{Input, Key};

pub const UP: u8 = 1;
pub const DOWN: u8 = 2;
pub const LEFT: u8 = 4;
pub const RIGHT: u8 = 8;
pub const FIRE: u8 = 16;
pub const QUIT: u8 = 32;

/// The most ticks that one text may describe.
pub const MAX_TICKS: usize = 10_000_000;

const DIRECTIONS: [(char, u8); 4] = [('u', UP), ('d', DOWN), ('l', LEFT), ('r', RIGHT)];

/// A move that cannot be read. `start` and `end` are byte offsets into the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub start: usize,
    pub end: usize,
    pub message: String,
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// The first joystick's bits in each tick. Anything else that the text holds down is an error.
pub fn parse(text: &str) -> Result<Vec<u8>, Error> {
    parse_words(text, |word| parse_move(word).ok_or_else(|| not_a_move(word)))
}

/// All that is down in each tick.
pub fn parse_inputs(text: &str) -> Result<Vec<Input>, Error> {
    parse_words(text, parse_input)
}

/// The text that [`parse`] reads back. A joystick cannot point both ways, so opposite directions cancel.
pub fn format(inputs: &[u8]) -> String {
    format_words(inputs, format_move)
}

/// The text that [`parse_inputs`] reads back.
pub fn format_inputs(inputs: &[Input]) -> String {
    format_words(inputs, format_input)
}

fn parse_words<T: Clone>(text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, Error> {
    let mut inputs = Vec::new();
    for word in text.split_whitespace() {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let fail = |message: String| Error { start, end: start + word.len(), message };
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
        // The whole word is read once more only so that the message quotes all of it.
        let input = parse(letters).map_err(|why| fail(parse(word).err().unwrap_or(why)))?;
        let count = match &word[letters.len()..] {
            "" => 1,
            digits => digits.parse().unwrap_or(usize::MAX),
        };
        if count > MAX_TICKS - inputs.len() {
            return Err(fail(format!("the moves pass the limit of {MAX_TICKS} ticks")));
        }
        inputs.resize(inputs.len() + count, input);
    }
    Ok(inputs)
}

fn format_words<T: Copy + PartialEq>(inputs: &[T], format: impl Fn(T) -> String) -> String {
    let words = inputs.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => format(run[0]),
        count => format!("{}{count}", format(run[0])),
    });
    words.collect::<Vec<_>>().join(" ")
}

fn not_a_move(word: &str) -> String {
    let shown: String = word.chars().take(20).collect();
    format!("`{shown}` is not a move; write moves with spaces between, as in `.5 r3 ul D F k`")
}

/// input = [ move [ "/" move ] ] { "[" key "]" }
fn parse_input(word: &str) -> Result<Input, String> {
    let (sticks, mut keys) = word.split_at(word.find('[').unwrap_or(word.len()));
    let bits = |letters: &str| parse_move(letters).ok_or_else(|| not_a_move(word));
    let mut input = match sticks.split_once('/') {
        Some((_, second)) if second.ends_with('k') => return Err("only the first player can give up".into()),
        Some((first, second)) => Input::from(bits(first)?) | Input::of_stick(1, bits(second)?),
        None if sticks.is_empty() && !keys.is_empty() => Input::default(),
        None => bits(sticks)?.into(),
    };
    while let Some(opened) = keys.strip_prefix('[') {
        let (name, rest) =
            opened.split_once(']').ok_or("this `[` has no `]`; write a key as `[Z]` or `[RUN_STOP]`")?;
        let shown: String = name.chars().take(20).collect();
        let key =
            Key::named(name).ok_or_else(|| format!("a C64 has no key `{shown}` that a game can read"))?;
        (input, keys) = (input | key.into(), rest);
    }
    if keys.is_empty() {
        Ok(input)
    } else {
        Err("keys come last in a move, but for its count, as in `r[Z]2`".into())
    }
}

fn format_input(input: Input) -> String {
    let keys: String = input.keys().map(|key| format!("[{key}]")).collect();
    match [0, 1].map(|stick| format_move(input.stick(stick))) {
        [first, second] if second != "." => format!("{first}/{second}{keys}"),
        [first, _] if first == "." && !keys.is_empty() => keys,
        [first, _] => first + &keys,
    }
}

fn parse_move(letters: &str) -> Option<u8> {
    let (letters, quit) = letters.strip_suffix('k').map_or((letters, 0), |rest| (rest, QUIT));
    match letters {
        "" => return (quit != 0).then_some(quit),
        "." => return Some(quit),
        "F" => return Some(FIRE | quit),
        _ => {}
    }
    let fire = letters.starts_with(char::is_uppercase);
    let mut input = if fire { FIRE | quit } else { quit };
    for letter in letters.chars() {
        let (_, bit) = DIRECTIONS.into_iter().find(|(name, _)| *name == letter.to_ascii_lowercase())?;
        if input & axis(bit) != 0 || letter.is_uppercase() != fire {
            return None;
        }
        input |= bit;
    }
    Some(input)
}

fn format_move(input: u8) -> String {
    let held = DIRECTIONS.into_iter().filter(|&(_, bit)| input & axis(bit) == bit);
    let letters: String = held.map(|(letter, _)| letter).collect();
    let quit = if input & QUIT != 0 { "k" } else { "" };
    match (letters.is_empty(), input & FIRE != 0) {
        (true, false) if quit.is_empty() => ".".into(),
        (true, true) => format!("F{quit}"),
        (false, true) => letters.to_uppercase() + quit,
        (_, false) => letters + quit,
    }
}

/// A direction's bit and its opposite's.
fn axis(bit: u8) -> u8 {
    if bit & (UP | DOWN) != 0 { UP | DOWN } else { LEFT | RIGHT }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_kind_of_move() {
        let expected = [0, 0, RIGHT, UP | LEFT | FIRE, DOWN | RIGHT, FIRE, QUIT];
        assert_eq!(parse(".2 r\n\tUL rd F k ").unwrap(), expected);
        assert_eq!(format(&expected), ".2 r UL dr F k");
    }

    #[test]
    fn every_input_of_a_joystick_survives_a_round_trip() {
        let inputs: Vec<u8> = (0..64).filter(|input| input & 3 != 3 && input & 12 != 12).collect();
        assert_eq!(parse(&format(&inputs)).unwrap(), inputs);
    }

    #[test]
    fn a_bad_move_is_located() {
        for word in ["x", "ud", "rr", "Ul", "3", "r3u", "r-1", "é", "f"] {
            let error = parse(&format!("r2 {word} l")).unwrap_err();
            assert_eq!((error.start, error.end), (3, 3 + word.len()), "{word}");
        }
    }

    #[test]
    fn keys_and_the_second_joystick_survive_a_round_trip() {
        let text = "[Z]2 r/UL ./F[F1][1]3 Rk[/] .";
        let inputs = parse_inputs(text).unwrap();
        let z = Input::from(Key::named("z").unwrap());
        assert_eq!(inputs[..3], [z, z, Input::from(RIGHT) | Input::of_stick(1, UP | LEFT | FIRE)]);
        assert_eq!((inputs.len(), format_inputs(&inputs)), (8, text.into()));
        for input in Key::all().map(Input::from) {
            assert_eq!(parse_inputs(&format_inputs(&[input; 2])).unwrap(), [input; 2]);
        }
    }

    #[test]
    fn a_bad_key_is_located_and_its_fault_named() {
        let faults = [
            ("[Z", "no `]`"),
            ("[]", "no key"),
            ("[F9]3", "`F9`"),
            ("[Z]r", "come last"),
            ("r/k", "give up"),
        ];
        for (word, fault) in faults.into_iter().chain([("/r", "not a move"), ("r/l/u2", "`r/l/u2`")]) {
            let error = parse_inputs(&format!("r2 {word} l")).unwrap_err();
            assert_eq!((error.start, error.end), (3, 3 + word.len()), "{word}");
            assert!(error.message.contains(fault), "{error}");
        }
    }

    #[test]
    fn repeats_are_limited() {
        for text in ["r99999999999999999999999", ".10000000 ."] {
            assert!(parse(text).unwrap_err().message.contains("limit of 10000000 ticks"));
        }
    }
}
