//! The C for `wake`, `due` and `frozen`.

use super::Generator;
use rockfall_rules::blueprint::TurnService;
use rockfall_rules::program::{Place, Source};

impl Generator<'_> {
    /// Only cells ahead of the scan are marked as written, and outside the scan none is ahead.
    pub(super) fn turn_service(&mut self, service: TurnService) -> String {
        match service {
            TurnService::Wake => "MARK(here) = UNMARKED;".into(),
            TurnService::Due(answer) => {
                let has_rules = self.is(&Source::At(Place::HERE), self.turns.asked).operand();
                let answer = &self.names.vars[answer.0];
                format!("{answer} = here > scan && MARK(here) == UNMARKED && {has_rules};")
            }
        }
    }

    /// The tick, the level loader and the rest of the interface.
    pub(super) fn runtime(&self) -> String {
        const SCAN: &str = "before_tick_rules();\n    for (y = 0;";
        let text = include_str!("runtime.c");
        match self.turns.frozen {
            Some(frozen) => {
                let first_row = format!("y = {} ? height : 0", self.names.vars[frozen.0]);
                text.replace(SCAN, &SCAN.replace("y = 0", &first_row))
            }
            None => text.into(),
        }
    }
}
