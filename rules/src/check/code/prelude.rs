//! What each tick begins with: the bookkeeping for `stick`, `every`, `say` and requests, where they are used.

use super::Lowering;
use crate::check::build;
use crate::check::eval::STICK;
use crate::program::*;

impl Lowering<'_, '_> {
    pub(super) fn prelude(&self, on_screen: bool) -> Vec<Stmt> {
        let mut code = Vec::new();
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
        for (&(_, period), &counter) in
            self.eval.storage.counters.iter().filter(|((screen, _), _)| *screen == on_screen)
        {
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
