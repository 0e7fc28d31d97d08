use crate::program::{Code, Stmt, each_statement};
use crate::{Blueprint, Sources};

/// A seed becomes what the level says. Ash can come only of fire, and gold only of a wish.
const GAME: &str = "element Space ' '
element Seed 's' { tick { right is Fire -> become Ash \n wished -> become Gold \n else -> become crop } }
element Fire 'f'
element Ash 'a' { tick { sparks += 1 } }
element Gold 'g'
element Corn 'c' { tick { right is crop -> become Fire } }
element Lamp 'l' { tick { wished = true } }
var crop: Any
var wished: bool
var sparks: 0..9
";

/// The letters of the cells that the rules can still write.
fn written(levels: &str, tests: bool) -> String {
    let (mut sources, text) = (Sources::default(), format!("{GAME}{levels}"));
    let compiled = crate::compile(&mut &[("game.rules", text)][..], "game.rules", &mut sources);
    let game = Blueprint::new(compiled.program.expect(levels), &sources).pruned(tests);
    let mut codes: Vec<Code> = Vec::new();
    for body in game.bodies() {
        each_statement(body, &mut |stmt| match stmt {
            Stmt::Write(_, crate::program::Cell::Const(code)) => codes.push(*code),
            Stmt::Write(_, crate::program::Cell::Pick(_, table)) => codes.extend(table.iter().flatten()),
            _ => {}
        });
    }
    codes.sort();
    codes.dedup();
    codes.iter().map(|code| game.codes[code.index()].letter).collect()
}

#[test]
fn only_what_the_levels_can_lead_to_is_left() {
    assert_eq!(written("level \"A\" { |s | }", false), " ");
    assert_eq!(written("level \"A\" { |sf| }", false), " a");
    assert_eq!(written("level \"A\" { |sl| }", false), " g");
    assert_eq!(written("level \"A\" { crop = Corn \n |s | }", false), " fac");
}

#[test]
fn tests_count_only_in_a_build_for_them() {
    let test = "level \"A\" { |s| }\ntest \"T\" { wished = true \n |s| -> |g| }";
    assert_eq!((written(test, false).as_str(), written(test, true).as_str()), (" ", " g"));
}
