//! Art, text and sound that the C64 cannot show or play get a located error.

use rockfall::Game;
use rockfall::codegen::shell;

/// A game's source, with what the shell says of it.
fn report(source: &str) -> String {
    let game = Game::from_source(source).unwrap_or_else(|error| panic!("{error}"));
    let diagnostics = shell::check(&game.program);
    String::from_iter(diagnostics.iter().map(|diagnostic| diagnostic.render(&game.sources, false) + "\n\n"))
}

/// An 8-pixel tile whose third row is this, and whose others are empty.
fn tile(element: &str, row: &str) -> String {
    let empty = format!("|{}|\n", row.replace(|pixel| !"| ".contains(pixel), "."));
    format!("tile {element} {{\n{}|{row}|\n{}}}\n", empty.repeat(2), empty.repeat(5))
}

#[test]
fn multicolour_art() {
    let elements = "element A 'a'\nelement B 'b'\nelement C 'c'\ndisplay { tiles 8 }\n";
    let tiles = [tile("A", "9c52"), tile("B", ".e.."), tile("C", "11..| |..7.")];
    insta::assert_snapshot!(report(&(elements.to_string() + &tiles.concat())));
}

#[test]
fn hires_art() {
    let source = format!("element A 'a'\ndisplay {{\ntiles 8\nhires\n}}\n{}", tile("A", "..ee.9.."));
    insta::assert_snapshot!(report(&source));
}

#[test]
fn too_many_large_tiles() {
    // Each quarter of each tile is a character of its own, and the void is one more.
    let quarter = |n: usize| String::from_iter([0, 2, 4, 6].map(|bit| ['.', '9', 'c', '1'][n >> bit & 3]));
    let half = |n: usize| format!("|{}{}|\n{}", quarter(n), quarter(n + 1), "|9...9...|\n".repeat(7));
    let tile = |n: usize| format!("tile A({n}) {{\n{}{}}}\n", half(4 * n - 4), half(4 * n - 2));
    let game = |count| format!("element A(n: 1..{count}) 'a'\n{}", String::from_iter((1..=count).map(tile)));
    assert_eq!(report(&game(63)), "");
    insta::assert_snapshot!(report(&game(64)));
}

#[test]
fn text_and_sound() {
    insta::assert_snapshot!(report(
        "element A 'a'
display { status \"DARK\" black }
screen Title {
    row 1 \"5 € EACH\"
    row 3 \"GREY\" grey
    row 5 tiles \"aa\"
}
sound bat { triangle 3000 to 4000 for 100 }"
    ));
}

#[test]
fn level_names_that_do_not_show_whole() {
    insta::assert_snapshot!(report(
        "element A 'a'
display { status \"{name} IS THE NAME OF THIS VERY CAVE\" }
level \"Höhle Ж\" { size 2, 2 }
level \"Fits it ok\" { size 2, 2 }
level \"One too big\" { size 2, 2 }"
    ));
}
