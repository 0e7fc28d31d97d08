//! Random saving and loading. It has variables of its own, which lie among the game's in memory.

use super::Dice;

pub fn declarations(seed: u64) -> String {
    let dice = Dice::new(seed ^ 0xD15C);
    if !dice.percent(8) {
        return String::new();
    }
    let top = dice.pick(&[9, 255, 256, 65_535, 999_999]);
    let more = dice.some(&["seen", "spirit", "hall", "level"], dice.between(0, 3));
    let (saving, loading) = (dice.pick(&["every 7", "pressed(fire)"]), dice.pick(&["every 11", "quit"]));
    let at_start = dice.pick(&["", "", "start { save }", "start { load }"]);
    format!(
        "
keep purse: 3..{top}
keep seen[4]: bool
keep spirit: low | high
scores hall[3]: 0..999
var outcomes: 0..255
«saves»saves \"RANDOM\" {{ {} }}
{at_start}
after tick {{
    purse += {}; seen[1 + purse mod 4] = true; record purse mod 1000 in hall
    every 5 -> spirit = high; continue
    disk == ok -> outcomes += 1; continue
    «save»{saving} -> save; spirit = low
    «load»{loading} -> load
}}",
        [&["purse"], &more[..]].concat().join(", "),
        top / 40 + 1,
    )
}
