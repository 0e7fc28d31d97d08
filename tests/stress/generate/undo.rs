//! Random checkpoints, and undoing them.

use super::Dice;

/// Actions that only a rule with cells of its own can have, so that a checkpoint may stand before them.
const WRITES: [&str; 3] = ["«move»", "«swap»", "«place = cell»"];

pub fn add(seed: u64, source: String) -> String {
    let dice = Dice::new(seed ^ 0xBAC);
    if !dice.percent(15) {
        return source;
    }
    let mut out = String::new();
    for line in source.lines() {
        let write = WRITES.iter().filter_map(|write| line.find(&format!("-> {write}"))).min();
        out += &match write.filter(|_| dice.percent(30)) {
            Some(at) => {
                let action = dice.pick(&["«checkpoint in a rule»checkpoint", "«undo in a rule»undo"]);
                format!("{}-> {action};{}\n", &line[..at], &line[at + "->".len()..])
            }
            None => format!("{line}\n"),
        };
    }
    let keeping = dice.pick(&["true", "every 2", "every 5", "not fire", "checkpoints < 3", "not settled"]);
    let undoing = dice.pick(&["every 3", "every 7", "fire", "checkpoints > 4", "depth mod 9 > 5"]);
    let (phase, at_start) = (dice.pick(&["before", "after"]), dice.pick(&["", "", "start { checkpoint }"]));
    out + &format!(
        "keep depth: 0..9999
var taken: 0..9999
{at_start}
{phase} tick {{ «checkpoint»{keeping} -> checkpoint; taken += 100 }}
after tick {{
    depth += 1 + checkpoints
    «undo»{undoing} -> undo
}}
"
    )
}
