//! The C for edges that wrap and for `together` rules. A game that has neither gets none of it.

use super::Generator;
use crate::together::Deciding;

impl Generator<'_> {
    pub(super) fn define_wrapping(&mut self) {
        let Some(var) = self.wrap else { return };
        let text = include_str!("wrap.c").replace("WRAP", &self.names.vars[var.0]);
        self.file.define("wrapped", text);
    }

    /// The function that runs before the scan.
    pub(super) fn before_scan(&mut self, together: Option<Deciding>) -> String {
        let program = self.program;
        let Some(Deciding { slot, bodies }) = together else {
            return self.function("before_tick_rules", &program.before_tick);
        };
        let next = format!("cell_{}", slot.0);
        self.file.define(&next, format!("static unsigned char {next};\n"));
        self.dispatch("together_rules", "together", &bodies);
        let own = self.shared_function("before_together", &program.before_tick);
        include_str!("together.c").replace("NEXT", &next).replace("BEFORE", &own)
    }
}
