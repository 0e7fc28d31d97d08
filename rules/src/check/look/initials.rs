//! Variables of the kind `initials`: three letters in one number, the first in the highest bits.

use crate::blueprint::pages::Piece;
use crate::check::build;
use crate::check::eval::Evaluator;
use crate::program::{Num, Operator};

pub const KIND: &str = "initials";
pub const LETTERS: usize = 3;
/// Saved games hold positions in this, so its order is fixed.
pub const ALPHABET: &str = ".ABCDEFGHIJKLMNOPQRSTUVWXYZ!?-♥ ";
pub const BASE: u32 = 32;
pub const MOST: u32 = BASE.pow(LETTERS as u32) - 1;

/// What a step of one letter, counted from 0, adds to the number.
pub fn weight(at: usize) -> u32 {
    BASE.pow((LETTERS - 1 - at) as u32)
}

/// One letter's position in the alphabet.
pub fn position(initials: &Num, at: usize) -> Num {
    let shifted = build::binary(Operator::Divide, initials.clone(), Num::Const(weight(at)));
    build::binary(Operator::Modulo, shifted, Num::Const(BASE))
}

pub fn letter(eval: &mut Evaluator, initials: &Num, at: usize) -> Piece<Num> {
    Piece::Word {
        value: eval.plain(position(initials, at)),
        words: ALPHABET.chars().map(String::from).collect(),
    }
}

pub fn encode(text: &str) -> Option<u32> {
    let position = |letter: char| ALPHABET.chars().position(|known| known == letter.to_ascii_uppercase());
    let positions: Vec<usize> = text.chars().map(position).collect::<Option<_>>()?;
    (positions.len() == LETTERS).then(|| positions.iter().fold(0, |number, at| number * BASE + *at as u32))
}
