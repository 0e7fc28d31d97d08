//! Cell codes, sets of them, and steps between cells.

use std::ops::{Add, BitAnd, BitOr, Neg, Not, Sub};

/// An element in one of its states, numbered in order of declaration. Back ends may renumber.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(pub u8);

impl Code {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of cell codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSet([u64; 4]);

impl CellSet {
    pub const EMPTY: CellSet = CellSet([0; 4]);

    #[inline]
    pub fn of(code: Code) -> CellSet {
        CellSet::from_iter([code])
    }

    /// The codes below `count`.
    pub fn all(count: usize) -> CellSet {
        CellSet(std::array::from_fn(|at| {
            !u64::MAX.unbounded_shl(count.saturating_sub(64 * at).min(64) as u32)
        }))
    }

    #[inline]
    pub fn contains(&self, code: Code) -> bool {
        self.0[code.index() / 64] >> (code.0 % 64) & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == CellSet::EMPTY
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_subset(self, other: CellSet) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn meets(self, other: CellSet) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn first(self) -> Option<Code> {
        self.iter().next()
    }

    /// Its member, if it has exactly one.
    #[inline]
    pub fn only(self) -> Option<Code> {
        self.first().filter(|_| self.len() == 1)
    }

    pub fn iter(mut self) -> impl Iterator<Item = Code> {
        std::iter::from_fn(move || {
            let (at, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros();
            *word &= *word - 1;
            Some(Code(at as u8 * 64 + bit as u8))
        })
    }
}

impl FromIterator<Code> for CellSet {
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> CellSet {
        let mut set = CellSet::EMPTY;
        for code in codes {
            set.0[code.index() / 64] |= 1 << (code.0 % 64);
        }
        set
    }
}

impl BitOr for CellSet {
    type Output = CellSet;
    #[inline]
    fn bitor(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;
    #[inline]
    fn bitand(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

/// The complement among all 256 codes, declared or not.
impl Not for CellSet {
    type Output = CellSet;
    #[inline]
    fn not(self) -> CellSet {
        CellSet(self.0.map(|word| !word))
    }
}

impl Sub for CellSet {
    type Output = CellSet;
    #[inline]
    fn sub(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}

/// A step from one cell to another; `y` grows downwards. Offsets sort in scan order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    pub y: i32,
    pub x: i32,
}

impl Offset {
    pub const HERE: Offset = Offset { x: 0, y: 0 };
    pub const LEFT: Offset = Offset { x: -1, y: 0 };
    pub const UP: Offset = Offset { x: 0, y: -1 };
    pub const RIGHT: Offset = Offset { x: 1, y: 0 };
    pub const DOWN: Offset = Offset { x: 0, y: 1 };
}

impl Add for Offset {
    type Output = Offset;
    fn add(self, other: Offset) -> Offset {
        Offset { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Neg for Offset {
    type Output = Offset;
    fn neg(self) -> Offset {
        Offset { x: -self.x, y: -self.y }
    }
}

impl Sub for Offset {
    type Output = Offset;
    #[inline]
    fn sub(self, other: Offset) -> Offset {
        self + -other
    }
}

/// As the language writes it: `here`, `down+left`, `2*up`.
impl std::fmt::Display for Offset {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let part = |steps: i32, back: &str, on: &str| match steps {
            0 => None,
            -1 => Some(back.to_string()),
            1 => Some(on.to_string()),
            _ => Some(format!("{}*{}", steps.abs(), if steps < 0 { back } else { on })),
        };
        match (part(self.y, "up", "down"), part(self.x, "left", "right")) {
            (Some(y), Some(x)) => write!(f, "{y}+{x}"),
            (Some(one), None) | (None, Some(one)) => f.write_str(&one),
            (None, None) => f.write_str("here"),
        }
    }
}
