//! Random tunes, and the actions that ask for them. They have dice of their own, and change no cell.

use super::super::dice::Dice;

const SOUND: &str = "«sound»sound ";

/// Gives one game in four some tunes, which it asks for beside some of its sounds.
pub fn add(seed: u64, game: String) -> String {
    let dice = Dice::new(seed ^ 0x006d_7573_6963);
    if !dice.percent(25) {
        return game;
    }
    let tunes = dice.between(1, 3);
    let tune = || format!("tune_{}", dice.below(tunes));
    let action = || match dice.below(5) {
        0 => "«music off»music off".into(),
        1 => format!("«music»music if clock mod 2 == 0 then {} else {}", tune(), tune()),
        _ => format!("«music»music {}", tune()),
    };
    let mut parts = game.split(SOUND);
    let mut game = parts.next().unwrap_or("").to_string();
    for part in parts {
        game += &format!("{}{SOUND}{part}", if dice.percent(50) { action() + "; " } else { String::new() });
    }
    game = game.replace("screen Page0 {", &format!("screen Page0 {{ «screen's music»music {}", tune()));
    game += &format!("\nafter tick {{ every {} -> {} }}\n", dice.between(1, 20), action());
    game += "instrument drum { noise 3000; pulse \"G3\" to \"G1\" for 60; decay 200 }\n";
    game += "sound struck { saw \"C4 E . G\" for 80; decay 300 }\nafter tick { every 13 -> sound struck }\n";
    game += &format!("instrument lead {{ {} }}\npattern motif {{ {} }}\n", instrument(&dice), notes(&dice));
    for number in 0..tunes {
        let mut lines = vec![format!("tempo {}", dice.between(60, 180))];
        lines.extend(
            dice.some(&["once", dice.pick(&["lend 1", "lend 2", "lend none"])], dice.below(3))
                .into_iter()
                .map(String::from),
        );
        for _ in 0..dice.between(1, 3) {
            lines.push(format!("voice lead {{ {}; motif up {} times 3 }}", notes(&dice), dice.below(13)));
        }
        game += &format!("«tune»tune tune_{number} {{ {} }}\n", lines.join("; "));
    }
    game
}

fn instrument(dice: &Dice) -> String {
    let lines =
        ["width 10% to 90% for 300", "arpeggio 0, 7", "vibrato 40 after 60", "decay 300", "release 750"];
    [vec![dice.pick(&["pulse", "saw", "noise; triangle"])], dice.some(&lines, dice.below(6))]
        .concat()
        .join("; ")
}

/// One bar.
fn notes(dice: &Dice) -> String {
    let sign = |_| dice.pick(&["C4", "F#2", "Bb5", "A3+C+E", "-", ".", "drum", "(E4 G)"]);
    format!("\"{}\"", Vec::from_iter((0..dice.pick(&[1, 2, 4, 8])).map(sign)).join(" "))
}
