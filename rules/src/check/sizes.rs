//! Bounds that take the size of the game's levels into account.
//!
//! In general a column can be 4,095, so that `x * x + y * y` could overflow. Where that is the only obstacle, the
//! sum is allowed, and the game then limits the size of levels that may be given to it later.

use super::build;
use super::storage::Storage;
use crate::Span;
use crate::blueprint::SizeLimit;
use crate::program::*;
use crate::syntax::ast::{Decl, TestLine};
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
}

impl Storage {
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
        let [width, height] = self.sizes.worlds?[world].map(|side| side as usize);
        if self.sizes.limit.is_none_or(|limit| width < limit.width || height < limit.height) {
            self.sizes.limit = Some(SizeLimit { width, height, span });
        }
        Some(number)
    }
}
