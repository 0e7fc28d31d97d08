//! Variables of the kind `initials`: three letters in one number, the first in the highest bits.

pub use crate::blueprint::pages::ALPHABET;
use crate::blueprint::pages::Piece;
use crate::program::Num;

pub const KIND: &str = "initials";
pub const LETTERS: usize = 3;
pub const BASE: u32 = 32;
pub const MOST: u32 = BASE.pow(LETTERS as u32) - 1;

/// What a step of one letter, counted from 0, adds to the number.
pub fn weight(at: usize) -> u32 {
    BASE.pow((LETTERS - 1 - at) as u32)
}

pub fn letter(initials: &Num, at: usize) -> Piece<Num> {
    Piece::Letter { value: initials.clone(), bit: weight(at).ilog2() }
}

pub fn encode(text: &str) -> Option<u32> {
    let position = |letter: char| ALPHABET.chars().position(|known| known == letter.to_ascii_uppercase());
    let positions: Vec<usize> = text.chars().map(position).collect::<Option<_>>()?;
    (positions.len() == LETTERS).then(|| positions.iter().fold(0, |number, at| number * BASE + *at as u32))
}
