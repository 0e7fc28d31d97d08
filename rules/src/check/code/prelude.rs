//! What each tick begins with: the bookkeeping for `stick`, `every`, `say` and requests, where they are used.

use super::Lowering;
use crate::check::build;
use crate::check::eval::STICK;
use crate::program::*;
use std::collections::BTreeSet;

impl Lowering<'_, '_> {
    /// For the world, or for a screen that uses these periods of `every`.
    pub(super) fn prelude(&self, screen: Option<&BTreeSet<u32>>) -> Vec<Stmt> {
        let on_screen = screen.is_some();
        let mut counters = Vec::new();
        for (&(for_screens, period), &counter) in &self.eval.storage.counters {
            if for_screens == on_screen && screen.is_none_or(|periods| periods.contains(&period)) {
                counters.push((period, counter));
            }
        }
        let mut code = Vec::new();
        if on_screen && !counters.is_empty() {
            // The request that showed the screen still stands in its first tick.
            let restart = counters.iter().map(|(_, counter)| build::set(*counter, 0)).collect();
            code.push(build::when(build::not(build::var_is(VarId::REQUEST, 0)), restart));
        }
        code.extend(self.requests.then(|| build::set(VarId::REQUEST, 0)));
        if let Some(stick) =
            self.eval.storage.stick.filter(|_| !on_screen || self.eval.storage.stick_on_screen)
        {
            let held = |mask| Cond::Input { mask, fresh: false };
            let pushed = STICK
                .iter()
                .zip(1..)
                .map(|((mask, _), value)| build::when(held(*mask), vec![build::set(stick, value)]));
            code.extend([
                build::set(stick, 0),
                build::when(held(STICK.iter().map(|(mask, _)| mask).sum()), pushed.collect()),
            ]);
        }
        code.extend(self.eval.storage.controls.prelude(on_screen));
        for (period, counter) in counters {
            code.push(build::when(build::var_is(counter, 0), vec![build::set(counter, period)]));
            code.push(build::step(counter, Operator::Subtract));
        }
        if let Some(left) = self.message_ticks.filter(|_| !on_screen) {
            let over = build::when(build::var_is(left, 0), vec![build::set(VarId::MESSAGE, 0)]);
            code.push(build::when(
                build::not(build::var_is(left, 0)),
                vec![build::step(left, Operator::Subtract), over],
            ));
        }
        code
    }
}
