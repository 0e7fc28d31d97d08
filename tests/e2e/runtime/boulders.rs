//! Boulders, from its title into a cave, played by joystick on a machine whose RAM was noise.

use super::session::Session;
use crate::vice::Options;
use rockfall::{Game, moves};

#[test]
fn the_map_in_memory_is_the_one_that_the_interpreter_predicts() {
    let game = Game::open("boulders").unwrap();
    let options = Options { dirty_ram: true, ..Options::default() };
    let Some(mut session) = Session::boot(&game, &options) else { return };
    session.check_at_rest();
    session.vice.joystick(moves::FIRE);
    while session.world().cells().is_empty() {
        session.await_tick();
    }
    let start = session.world().clone();
    let moves = moves::parse(".25 r9 d3 l2 R D2 d2 r8 u2 l").unwrap();
    session.inputs.clear();
    for &input in &moves {
        session.vice.joystick(input);
        let predicted = session.world().clone();
        session.await_tick();
        assert_eq!(game.map(&session.cells(), start.width()), game.map(predicted.cells(), start.width()));
    }
    assert_eq!(session.inputs, moves);
    assert_ne!(session.world().camera(), start.camera(), "the player never moved");
    session.check_at_rest();
}
