//! What rules can do to the display: colours, messages, jumps of the camera, the view, other levels and screens.

use super::arena::Arena;
use super::session::Session;
use crate::vice::Options;
use rockfall::Game;
use rockfall::moves::{FIRE, RIGHT};

/// Holds the input for exactly one tick, then checks the picture that comes to rest.
#[track_caller]
fn press(session: &mut Session, input: u8) {
    session.await_tick();
    session.vice.joystick(input);
    session.await_tick();
    session.check_at_rest();
}

const STAGES: &str = "keep stage: 0..9
    after tick {
        pressed(fire) {
            stage += 1
            stage == 1 -> border_colour = green; background_colour = brown; shared_colour_1 = cyan; ink_colour = light_green
            stage == 2 -> say \"Stage {stage:1} of {name}\" for 200; at cell(2, 2) { swap cell(38, 20) }
            stage == 3 -> view_left = 3; view_top = 2; view_width = 5; view_height = 4
            stage == 4 -> view_left = 9
            stage == 5 -> show Rest
            stage == 6 -> level = 2; play
        }
    }
    screen Start { tick { play } }
    screen Rest {
        row 2 tiles \"@a\"
        tick { pressed(fire) -> resume }
    }";

#[test]
fn the_picture_follows_all_that_rules_change() {
    for arena in [Arena::LARGE_TILES, Arena { multicolour: false, ..Arena::SMALL_TILES }] {
        let arena = Arena {
            display: "ink red\nstatus \"{steps}\"",
            more: STAGES,
            after: "level \"Two\" {\n|@ab|\n}",
            ..arena
        };
        let options = Options { dirty_ram: true, ..Options::default() };
        let Some(mut session) = Session::boot(&arena.game(), &options) else { return };
        (0..7).for_each(|_| press(&mut session, FIRE));
        assert_eq!(session.world().width(), 3);
    }
}

#[test]
fn a_game_with_255_codes_and_no_art_shows_its_letters() {
    let letters =
        String::from_iter(('!'..).filter(|c| c.is_alphanumeric() || "+-*/=<>".contains(*c)).take(254));
    let rows = Vec::from_iter(letters.chars())
        .chunks(32)
        .map(|row| format!("|{:@<32}|\n", String::from_iter(row)))
        .collect::<String>();
    let source = format!(
        "element Sign(n: 1..254) \"{letters}\"
         element Hero '@' {{ tick {{ let d = stick, inside(d) -> swap d }} }}
         display {{ status \"ALL OF THEM\" }}
         screen Title {{\nrow 1 \"SIGNS\"\nrow 3 tiles \"@Aa\"\n}}
         level \"All\" {{\n{rows}}}"
    );
    let game = Game::from_source(&source).unwrap_or_else(|error| panic!("{error}"));
    let Some(mut session) = Session::boot(&game, &Options::default()) else { return };
    session.check_at_rest();
    press(&mut session, FIRE);
    press(&mut session, RIGHT);
    assert_eq!(session.display.tile_size(), 8);
}
