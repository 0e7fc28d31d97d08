//! The bundled `crates`, in rooms far larger than its own.

use crate::support::{folder, rockfall};

/// The last map of a run on the 6502, which the interpreter must share.
fn play(rows: &[String], moves: &str) -> Vec<String> {
    let home = folder(&[("room.xsb", &rows.join("\n")), ("play.moves", moves)]);
    let [native, machine] = ["native", "6502"].map(|on| {
        rockfall(&home, &["run", "crates", "--levels", "room.xsb", "--moves", "play.moves", "--on", on])
            .success()
    });
    assert_eq!(native, machine);
    machine.lines().skip(1).map(String::from).collect()
}

#[test]
fn z_takes_back_five_hundred_pushes_over_marks() {
    let wall = "#".repeat(525);
    let room = [wall.clone(), format!("#@${}#", " .".repeat(260) + " "), wall];
    let mut with_spare = room.to_vec();
    // A crate that stays astray, so that the room is not solved on the way.
    with_spare[2].replace_range(1..2, "$");
    assert_eq!(play(&with_spare, "r520")[1].find(['@', '+']), Some(521));
    assert_eq!(play(&with_spare, "r520 [Z]520"), with_spare);
}

#[test]
fn a_room_is_solved_only_when_the_last_of_its_crates_is_in() {
    let row = |middle: String| format!("#{middle}#");
    let wall = "#".repeat(303);
    let room = [wall.clone(), row(".".repeat(301)), row("$".repeat(301)), row(format!("{:301}", "@")), wall];
    // The porter stops when the room is solved.
    let rows = play(&room, &"u d r ".repeat(301));
    assert_eq!((rows[1].matches('*').count(), rows[2].find('@')), (301, Some(301)));
}
