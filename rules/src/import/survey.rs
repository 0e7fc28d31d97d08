//! What a `bdcff` block can ask about a cave beyond the questions that [`Formula`] has cases for.
//!
//! That type is released and cannot grow. So such a question travels as an item of a list, at an index below 0:
//! the index says which question it is, and the list holds its arguments.

use crate::program::{CellSet, Formula, ImportStep, Program};
use rockfall_formats::bdcff::{Map, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Survey {
    /// These three take a `Formula::Count`.
    MayHold,
    Makes,
    Across,
    /// A `Formula::Count`, then the left, top, right and bottom of an area.
    CountIn,
    /// A `Formula::Given` for each attribute.
    Alters,
    Refills,
    Generator,
    /// No question: it notes that the block says `trim()`.
    Trim,
}

const ALL: [Survey; 8] = [
    Survey::MayHold,
    Survey::Makes,
    Survey::Across,
    Survey::CountIn,
    Survey::Alters,
    Survey::Refills,
    Survey::Generator,
    Survey::Trim,
];

impl Survey {
    pub fn of(self, arguments: Vec<Formula>) -> Formula {
        Formula::Item(arguments, Box::new(Formula::Const(self.index())))
    }

    /// The one that the index of a `Formula::Item` stands for. An author's own index is never a constant below 0.
    pub(super) fn at(index: &Formula) -> Option<Survey> {
        ALL.into_iter().find(|survey| matches!(index, Formula::Const(index) if *index == survey.index()))
    }

    fn index(self) -> f64 {
        -1.0 - f64::from(self as u8)
    }
}

impl Program {
    /// Whether its `bdcff` block asks that even a host that can set any cell gets only what the levels can use.
    pub fn is_trimmed(&self) -> bool {
        let is_trim = |step: &ImportStep| matches!(step, ImportStep::If(Formula::Item(_, index), _) if Survey::at(index) == Some(Survey::Trim));
        self.importer.as_ref().is_some_and(|importer| importer.steps.iter().any(is_trim))
    }
}

/// The class among a question's arguments.
pub(super) fn class(arguments: &[Formula]) -> CellSet {
    match arguments.first() {
        Some(Formula::Count(cells)) => *cells,
        _ => CellSet::EMPTY,
    }
}

/// Where two cells that `fit` are neighbours, diagonally too, across an edge that wraps.
pub(super) fn across(map: &Map, as_ring: bool, fits: impl Fn(usize) -> bool) -> Option<Place> {
    let (width, height) = (map.width as i32, map.height as i32);
    let is_beyond = |(x, y): &(i32, i32)| !(0..width).contains(x) || !(0..height).contains(y);
    let wrapped = |(x, y): (i32, i32)| {
        let row = if as_ring { y + x.div_euclid(width) } else { y };
        (row.rem_euclid(height) * width + x.rem_euclid(width)) as usize
    };
    let has_partner = |index: usize| {
        let (x, y) = (index as i32 % width, index as i32 / width);
        let around = (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y)));
        around.filter(is_beyond).map(wrapped).any(&fits)
    };
    (0..map.cells.len()).find(|index| fits(*index) && has_partner(*index)).map(|index| map.cells[index].at)
}
