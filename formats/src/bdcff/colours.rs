//! The `Colors` attribute, as C64 colour numbers.

use super::{Fault, Settings, Token};
use crate::palette;

const NAMES: &str = "Black White Red Cyan Purple Green Blue Yellow Orange Brown LightRed Gray1 Gray2 LightGreen \
    LightBlue Gray3";

/// What other editors and people call them, in lower case and without spaces or stops.
const OTHER_NAMES: [(&str, u8); 13] = [
    ("turquoise", 3),
    ("violet", 4),
    ("magenta", 4),
    ("darkgreen", 5),
    ("darkblue", 6),
    ("darkred", 2),
    ("pink", 10),
    ("darkgray", 11),
    ("gray", 12),
    ("midgray", 12),
    ("mediumgray", 12),
    ("lime", 13),
    ("lightgray", 15),
];

/// `[[border] background] c1 c2 c3 [amoeba [slime]]`, and the first fault. What cannot be read keeps its default.
pub(super) fn parse(value: Token) -> ([u8; 7], Option<Fault>) {
    let words = names(value);
    // For each of the seven colours, which word gives it.
    let sources = match words.len() {
        3 => [None, None, Some(0), Some(1), Some(2), Some(2), Some(0)],
        4 => [None, Some(0), Some(1), Some(2), Some(3), Some(3), Some(1)],
        5 => [0, 1, 2, 3, 4, 4, 2].map(Some),
        6 => [0, 1, 2, 3, 4, 5, 2].map(Some),
        7 => [0, 1, 2, 3, 4, 5, 6].map(Some),
        _ => {
            let fault = Fault::new(value.at, "`Colors` takes from three to seven colours");
            return (Settings::DEFAULT_COLOURS, Some(fault));
        }
    };
    let mut colours = Settings::DEFAULT_COLOURS;
    for (colour, source) in colours.iter_mut().zip(sources) {
        *colour = source.and_then(|source| number(words[source])).unwrap_or(*colour);
    }
    let fault = words.into_iter().find(|word| number(*word).is_none()).map(|word| {
        Fault::new(word.at, format!("`{}` is not a colour", word.shown()))
            .hint("write a C64 colour such as `LightRed`, `#rrggbb` or `Atari2c`")
    });
    (colours, fault)
}

/// Of a C64 colour.
pub(super) fn name(colour: u8) -> &'static str {
    NAMES.split_whitespace().nth(colour.into()).unwrap_or("Black")
}

/// The words, with one such as `Light` joined to the next.
fn names(value: Token) -> Vec<Token> {
    let is_shade = |word: Token| {
        ["light", "lt", "lt.", "dark", "dk", "dk.", "medium", "mid"].iter().any(|it| word.is(it))
    };
    let (mut names, mut words) = (Vec::new(), value.words());
    while let Some(word) = words.next() {
        let next = if is_shade(word) { words.next() } else { None };
        names.push(next.map_or(word, |next| value.between(word, next)));
    }
    names
}

fn number(word: Token) -> Option<u8> {
    let text = word.text.to_ascii_lowercase().replace([' ', '.', '_', '-'], "").replace("grey", "gray");
    let text = match text.split_at_checked(2) {
        Some(("lt", rest)) => format!("light{rest}"),
        Some(("dk", rest)) => format!("dark{rest}"),
        _ => text,
    };
    let mut known = NAMES.split_whitespace().zip(0..).chain(OTHER_NAMES);
    if let Some((_, number)) = known.find(|(name, _)| name.eq_ignore_ascii_case(&text)) {
        return Some(number);
    }
    if let Some(digits) = text.strip_prefix("atari").or(text.strip_prefix("c64dtv")) {
        return u8::from_str_radix(digits, 16).ok().map(hue_and_brightness).map(palette::nearest);
    }
    let digits = text.trim_start_matches('#');
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6)?.to_be_bytes();
    Some(palette::nearest(rgb))
}

/// The high digit is 0 for grey, or one of fifteen steps round the colour wheel from gold through red, blue
/// and green. The low digit is the brightness.
fn hue_and_brightness(colour: u8) -> [u8; 3] {
    let (hue, brightness) = (f32::from(colour >> 4), f32::from(colour & 15) / 15.0);
    let (y, saturation) = if colour < 16 { (brightness, 0.0) } else { (0.15 + 0.8 * brightness, 0.18) };
    let (sin, cos) = (184.0 - 24.0 * hue).to_radians().sin_cos();
    let (u, v) = (saturation * cos, saturation * sin);
    [y + 1.140 * v, y - 0.395 * u - 0.581 * v, y + 2.032 * u].map(|channel| (channel * 255.0) as u8)
}
