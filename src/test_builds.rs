//! Builds a game for its rule tests: as one program if all their pictures fit beside its levels, or else as several.

use crate::codegen::Build;
use crate::rules::program::TestWorld;
use crate::{Error, Game};
use std::ops::Range;
use std::sync::Arc;

impl Game {
    /// Builds that have room for all the tests between them, each with the indices of its own, in order.
    ///
    /// The world's memory is as wide as the widest level or picture and as high as the highest, so a wide picture
    /// and a high level may not fit in [`Game::build_for_tests`] together.
    pub fn builds_for_tests(&self) -> Result<Vec<(Range<usize>, Build)>, Error> {
        let mut builds = Vec::new();
        let mut open = Vec::from_iter(Some(0..self.program.tests.len()));
        while let Some(tests) = open.pop() {
            match self.build_part(tests.clone()) {
                Ok(build) => builds.push((tests, build)),
                Err(error) if tests.len() <= 1 => return Err(error),
                Err(_) => {
                    let middle = tests.start.midpoint(tests.end);
                    open.extend([middle..tests.end, tests.start..middle]);
                }
            }
        }
        Ok(builds)
    }

    fn build_part(&self, tests: Range<usize>) -> Result<Build, Error> {
        let mut part = self.clone();
        let program = Arc::make_mut(&mut part.program);
        program.tests = program.tests[tests].to_vec();
        let has_only_pictures = program.tests.iter().all(|test| matches!(test.world, TestWorld::Picture(_)));
        if program.tests.is_empty() || !has_only_pictures {
            return part.build_for_tests();
        }
        part.build_for_tests().or_else(|_| {
            // These tests need the levels' number and variables, but no room for their maps.
            for level in Arc::make_mut(&mut part.program).levels.iter_mut().flatten() {
                (level.width, level.height) = (1, 1);
                level.cells.truncate(1);
            }
            part.build_for_tests()
        })
    }
}
