//! Cartridges, and saves on disk.

mod saves;

use crate::support::{folder, have, rockfall, run};
use crate::vice::batch;
use std::fs;

const DRIVE: &str = "+sound -warp -iecdevice8 +drive8truedrive -8 game.d64";

/// A game of so many levels of noise, which do not pack. It shows the last one.
fn noisy(levels: usize) -> String {
    let mut game =
        String::from("element A 'a'\nelement B 'b'\nelement C 'c'\nelement D 'd'\ndisplay { tiles 8 }\n");
    game += "start { level < levels -> level = levels; play }\n";
    let mut noise = rockfall::emulator::Noise::new(7);
    for _ in 0..levels {
        let mut row = || (0..40).map(|_| char::from(b'a' + noise.bytes()[0] % 4)).collect::<String>();
        game +=
            &format!("level \"L\" {{\n{}}}\n", (0..25).map(|_| format!("|{}|\n", row())).collect::<String>());
    }
    game
}

#[test]
fn a_cartridge_shows_what_its_program_shows() {
    for (levels, banks) in [(1, 4), (100, 8)] {
        let home = folder(&[("game.rules", &noisy(levels))]);
        for name in ["game.prg", "game.crt"] {
            rockfall(&home, &["build", ".", "-o", name]).success();
        }
        let read = |name: &str| fs::read(home.path().join(name)).unwrap();
        assert_eq!(read("game.crt").len(), 64 + banks * (16 + 8192));
        // The newer VIC-II shows a grey dot wherever a colour is written.
        let shot = |cycles, options: &str| {
            batch::run(home.path(), cycles, &format!("-VICIImodel 6569 +sound -warp {options}"))
        };
        let Some(()) = shot(2_000_000, "-exitscreenshot crt.png -cartcrt game.crt") else { return };
        shot(4_500_000, "-exitscreenshot prg.png -autostart game.prg");
        let (from_cartridge, from_file) = (read("crt.png"), read("prg.png"));
        assert!(from_file.len() > 3000, "the picture is too plain for noise: {} bytes", from_file.len());
        assert!(from_cartridge == from_file, "{levels} levels, {} bytes", from_cartridge.len());
        assert!(run("cartconv", &home, &["-f", "game.crt"]).success().contains("Magic Desk"));
    }
}

#[test]
fn in_vice_a_save_outlasts_the_machine() {
    let home = folder(&[("game.rules", saves::COUNTER)]);
    for name in ["game.d64", "game.crt"] {
        rockfall(&home, &["build", ".", "-o", name]).success();
    }
    rockfall(&home, &["build", ".", "-o", "game.prg", "--crunch"]).success();
    let mut expected = rockfall_emulator::Drive::default();
    for start in ["-autostart game.prg", "-cartcrt game.crt", "-ntsc -autostart game.prg"] {
        let Some(()) = batch::run(home.path(), 6_000_000, &format!("{DRIVE} {start}")) else { return };
        saves::play(saves::COUNTER, &mut expected);
    }
    if have(&["c1541"]) {
        for (name, file) in &expected.files {
            let name = format!("{},s", name.to_lowercase());
            run("c1541", &home, &["game.d64", "-read", &name, "save.bin"]).success();
            assert_eq!(&fs::read(home.path().join("save.bin")).unwrap(), file, "{name}");
        }
    }
    assert_eq!(expected.files.len(), 2);
}

#[test]
fn in_vice_the_game_is_told_what_is_wrong_with_the_drive() {
    // The border shows the outcome.
    let colours = "disk == absent -> border_colour = red\ndisk == protected -> border_colour = blue\n\
                   disk == full -> border_colour = green";
    let home = folder(&[("game.rules", &format!("{}after tick {{\n{colours}\n}}", saves::COUNTER))]);
    rockfall(&home, &["build", ".", "-o", "game.crt"]).success();
    let protected = DRIVE.replace("-8", "-attach8ro -8");
    // With which of red, green and blue is then the strongest.
    for (drive, blocks, strongest) in [("+sound -warp", 1, 0), (DRIVE, 664, 1), (&protected, 1, 2)] {
        let disk = rockfall::formats::d64::write("other", &vec![1; blocks * 254]).unwrap();
        fs::write(home.path().join("game.d64"), &disk).unwrap();
        let options = format!("{drive} -cartcrt game.crt -exitscreenshot shot.png");
        let Some(()) = batch::run(home.path(), 3_000_000, &options) else { return };
        let shot = fs::read(home.path().join("shot.png")).unwrap();
        let mut picture = png::Decoder::new(std::io::Cursor::new(shot)).read_info().unwrap();
        let border = picture.next_row().unwrap().unwrap().data()[..3].to_vec();
        assert!(
            (0..3).all(|other| other == strongest || border[other] < border[strongest]),
            "{drive}: {border:?}"
        );
    }
}
