//! Recorded input in BDCFF's notation, such as `.5 r3 UL F`: text in, one byte of input bits a tick out.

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

/// The input of each tick.
pub fn parse(text: &str) -> Result<Vec<u8>, Error> {
    let mut inputs = Vec::new();
    for word in text.split_whitespace() {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let fail = |message: String| Error { start, end: start + word.len(), message };
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let input = parse_move(letters).ok_or_else(|| {
            let shown: String = word.chars().take(20).collect();
            fail(format!("`{shown}` is not a move; write moves with spaces between, as in `.5 r3 ul D F k`"))
        })?;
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

/// The text that [`parse`] reads back. A joystick cannot point both ways, so opposite directions cancel.
pub fn format(inputs: &[u8]) -> String {
    let words = inputs.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => format_move(run[0]),
        count => format!("{}{count}", format_move(run[0])),
    });
    words.collect::<Vec<_>>().join(" ")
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
    fn repeats_are_limited() {
        for text in ["r99999999999999999999999", ".10000000 ."] {
            assert!(parse(text).unwrap_err().message.contains("limit of 10000000 ticks"));
        }
    }
}
