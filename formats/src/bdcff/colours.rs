//! The `Colors` attribute, as C64 colour numbers.

use super::{Fault, Token};
use crate::palette;

const NAMES: &str = "Black White Red Cyan Purple Green Blue Yellow Orange Brown LightRed Gray1 Gray2 LightGreen \
    LightBlue Gray3";

/// `[border background] c1 c2 c3 [amoeba slime]`
pub(super) fn parse(value: Token) -> Result<[u8; 7], Fault> {
    let colour = |word: Token| {
        let fault = || Fault::new(word.at, format!("`{}` is not a colour", word.shown()));
        number(word)
            .ok_or_else(|| fault().hint("write a C64 colour such as `LightRed`, `#rrggbb` or `Atari2c`"))
    };
    match value.words().map(colour).collect::<Result<Vec<u8>, Fault>>()?[..] {
        [a, b, c] => Ok([0, 0, a, b, c, c, a]),
        [border, background, a, b, c] => Ok([border, background, a, b, c, c, a]),
        [border, background, a, b, c, amoeba, slime] => Ok([border, background, a, b, c, amoeba, slime]),
        _ => Err(Fault::new(value.at, "`Colors` takes three, five or seven colours")),
    }
}

fn number(word: Token) -> Option<u8> {
    let text = word.text.to_ascii_lowercase().replace("grey", "gray");
    let text = match text.as_str() {
        "darkgray" => "gray1",
        "gray" => "gray2",
        "lightgray" => "gray3",
        other => other,
    };
    if let Some((_, number)) =
        NAMES.split_whitespace().zip(0..).find(|(name, _)| name.eq_ignore_ascii_case(text))
    {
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
