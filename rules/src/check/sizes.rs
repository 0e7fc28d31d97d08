//! Bounds that take the size of the game's levels into account.
//!
//! In general a column can be 4,095, so that `x * x + y * y` could overflow. Where that is the only obstacle, the
//! sum is allowed, and the game then limits the size of levels that may be given to it later.

use super::build;
use super::storage::Storage;
use crate::blueprint::SizeLimit;
use crate::program::*;
use crate::syntax::ast::{Decl, TestLine};
use crate::{Span, limits};
use std::collections::BTreeMap;

/// Levels up to this wide and high stay possible, if the sums allow it.
const ROOMY: u32 = 255;

/// The bound of a number in a roomy world, and in one no larger than the game's own.
pub type Bounds = [u32; 2];

#[derive(Default)]
pub struct Sizes {
    /// The width and height of those two worlds, once the levels are known.
    worlds: Option<[[u32; 2]; 2]>,
    /// Of the scratch variables that hold something smaller there than in general.
    pub scratch: BTreeMap<VarId, Bounds>,
    /// The variables that hold a column (0) or a row (1).
    pub coordinates: BTreeMap<VarId, usize>,
    /// The name of the first place variable.
    pub first_place: Option<Span>,
    /// The largest column or row that a place variable is given as a constant.
    pub farthest: u32,
    pub limit: Option<SizeLimit>,
}

impl Sizes {
    /// Takes in the levels and the pictures of the tests.
    pub fn measure(&mut self, levels: &[Vec<Level>], decls: &[&Decl]) {
        let mut sizes: Vec<_> = levels.iter().flatten().map(|level| (level.width, level.height)).collect();
        for decl in decls {
            let Decl::Test(test) = decl else { continue };
            for (line, _) in &test.lines {
                if let TestLine::Picture(rows) = line {
                    sizes.push((rows[0].text.chars().count(), rows.len()));
                }
            }
        }
        let width = sizes.iter().map(|(width, _)| *width as u32).max().unwrap_or(ROOMY);
        let height = sizes.iter().map(|(_, height)| *height as u32).max().unwrap_or(ROOMY);
        self.worlds = Some([[width.max(ROOMY), height.max(ROOMY)], [width, height]]);
    }

    fn keep_within(&mut self, [width, height]: [u32; 2], span: Span) {
        let (width, height) = (width as usize, height as usize);
        let old = self.limit.unwrap_or(SizeLimit { width, height, span });
        let span = if width < old.width || height < old.height { span } else { old.span };
        self.limit = Some(SizeLimit { width: width.min(old.width), height: height.min(old.height), span });
    }

    /// The top of the range for a column or a row that is kept at `span`: one byte, if the game's levels allow.
    pub fn coordinate_max(&mut self, span: Span) -> u32 {
        if self.worlds.is_none_or(|[roomy, _]| roomy != [ROOMY; 2]) || self.farthest > ROOMY {
            return limits::WORLD_SIDE as u32 - 1;
        }
        self.keep_within([ROOMY; 2], span);
        ROOMY
    }
}

impl Storage {
    /// Gives the place variables their range, once the levels have been measured.
    pub fn fit_places(&mut self) {
        let Some(span) = self.sizes.first_place else { return };
        let max = self.sizes.coordinate_max(span);
        for var in self.sizes.coordinates.keys() {
            self.vars[var.0].max = max;
        }
    }

    pub fn bounds(&self, number: &Num) -> Bounds {
        let Some(worlds) = self.sizes.worlds else { return [self.most(number); 2] };
        [0, 1].map(|world| {
            let size = worlds[world];
            let most = |var| match (var, self.sizes.scratch.get(&var), self.sizes.coordinates.get(&var)) {
                (VarId::WIDTH, ..) => size[0],
                (VarId::HEIGHT, ..) => size[1],
                (_, Some(bounds), _) => bounds[world],
                (_, _, Some(axis)) => size[*axis].saturating_sub(1),
                (_, None, None) => self.var(var).max,
            };
            number.bound(&most, size).min(self.most(number))
        })
    }

    /// The number in a form that plainly stays within `top`, if it does so in levels of the game's size.
    pub fn within(&mut self, number: Num, top: u32, span: Span) -> Option<Num> {
        if self.most(&number) <= top {
            return Some(number);
        }
        let world = self.bounds(&number).iter().position(|bound| *bound <= top)?;
        let capped = |part: Num| match self.bounds(&part)[world] {
            bound if bound < self.most(&part) => build::binary(Operator::Min, part, Num::Const(bound)),
            _ => part,
        };
        let number = match number {
            Num::Binary(operator @ (Operator::Add | Operator::Multiply), a, b) => {
                build::binary(operator, capped(*a), capped(*b))
            }
            other => capped(other),
        };
        self.sizes.keep_within(self.sizes.worlds?[world], span);
        Some(number)
    }
}
