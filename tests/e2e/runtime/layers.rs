//! Stacks in VICE: see-through tiles over the ground, in a room that scrolls.

use super::session::Session;
use crate::support::checkout;
use crate::vice::Options;
use rockfall::Game;
use rockfall::moves::{DOWN, FIRE, RIGHT};

#[test]
fn crates_shows_its_marks_under_the_porter_while_a_large_room_scrolls() {
    let mut rows = vec![format!("|#{}#|", " . ".repeat(10)); 16];
    rows[0] = format!("|#@${}#|", " .".repeat(14));
    rows[15] = format!("|#{}#|", "$*$".repeat(10));
    let read = |name: &str| std::fs::read(checkout("games/crates").join(name)).unwrap();
    let room = format!("level \"Hall\" {{\n{}\n}}", rows.join("\n"));
    let files = [
        ("game.rules", read("game.rules")),
        ("music.rules", read("music.rules")),
        ("tiles.png", read("tiles.png")),
        ("title.png", read("title.png")),
        ("levels.rules", room.into_bytes()),
        ("tests.rules", Vec::new()),
        ("solutions.rules", Vec::new()),
    ];
    let game = Game::from_files("crates", &files).unwrap();
    let Some(mut session) = Session::boot(&game, &Options::default()) else { return };
    session.check_at_rest();
    for (input, ticks) in [(FIRE, 2), (RIGHT, 19), (FIRE, 2), (DOWN, 11)] {
        session.vice.joystick(input);
        (0..ticks).for_each(|_| session.await_tick());
        session.check_at_rest();
    }
    assert!(session.scroll().x > 0 && session.scroll().y > 0, "{:?}", session.scroll());
}
