//! Tunes from SID files, under a running game.

use super::chip::{Registers, Trace, source};
use crate::listing::reassemble;
use crate::stress::fuzz::{Corpus, Reader};
use crate::stress::psid::{self, SCALES};
use crate::stress::whole;
use crate::support::{folder, have, shared};
use crate::vice::{Options, Vice};
use rockfall::Game;
use rockfall::formats::sid;
use rockfall_emulator::{Cpu, Standard};
use std::fs;

const THEME: &str = "tune theme from \"0.sid\"\nstart { music theme }";
/// It is never asked for, but makes the tune ready to lend.
const UNHEARD: &str = "sound beep { pulse 880 for 100 }\nafter tick { n == 9999 -> sound beep }";

/// The files are `0.sid`, `1.sid` and so on.
fn game(more: &str, tunes: &[&[u8]]) -> Result<Game, rockfall::Error> {
    let (source, names) = (source(more), ["0.sid", "1.sid"]);
    let files = Vec::from_iter(
        names.into_iter().zip(tunes.iter().copied()).chain([("game.rules", source.as_bytes())]),
    );
    Game::from_files("game", &files)
}

/// The SID after each call of a tune that has the machine to itself.
fn alone(file: &[u8], frames: usize) -> Vec<Registers> {
    let tune = sid::read(file, None).unwrap();
    let mut cpu = Cpu::new(&[&tune.load.to_le_bytes()[..], &tune.bytes].concat(), 1);
    cpu.allow(0..0x1_0000);
    cpu.poke(0, &[0; 256]);
    cpu.poke(0xD400, &[0; 32]);
    cpu.enter(tune.init, Some(tune.song), None);
    cpu.finish(100_000, &mut |_| {}).unwrap();
    let frame = |_| {
        cpu.enter(tune.play, None, None);
        cpu.finish(100_000, &mut |_| {}).unwrap();
        std::array::from_fn(|register| cpu.peek(0xD400 + register as u16))
    };
    (0..frames).map(frame).collect()
}

/// Checks that a game gives the SID what the tune does by itself, for so many seconds.
#[track_caller]
fn assert_plays(game: &Game, file: &[u8], seconds: usize) {
    let trace = Trace::of(game, Standard::Pal, seconds as u64 + 1);
    let expected = &alone(file, seconds * 50)[5..];
    assert!(trace.frames.windows(expected.len()).any(|it| it == expected), "{:02x?}", &trace.frames[20..40]);
}

fn address(game: &Game, label: &str) -> usize {
    game.build().unwrap().image.symbol(label).unwrap().into()
}

#[test]
fn a_tune_lies_at_its_load_address_if_that_is_free_and_else_is_moved() {
    for (load, stays) in [(0x1000, true), (0xA0C0, true), (0xCF00, true), (0xE0F0, false), (0x0400, false)] {
        let file = psid::file(SCALES, load);
        for more in ["", UNHEARD] {
            let game = game(&format!("{THEME}\n{more}"), &[&file]).unwrap();
            assert_eq!(address(&game, "music_file_0") == load, stays, "${load:04X}");
            assert_plays(&game, &file, 2);
        }
        let image = game(&format!("{THEME}\n{UNHEARD}"), &[&file]).unwrap().build().unwrap().image;
        assert!(!have(&["ca65", "ld65"]) || reassemble(&image.listing()) == image.prg, "${load:04X}");
    }
    let file = psid::file(SCALES, 0x4000);
    let crowded = game(&format!("{THEME}\nlevel \"Vast\" {{ size 120, 120 }}"), &[&file]).unwrap();
    assert_ne!(address(&crowded, "music_file_0"), 0x4000);
    assert_plays(&crowded, &file, 2);
}

#[test]
fn songs_share_their_file_and_files_of_one_address_take_turns() {
    let files = [SCALES, &SCALES.replace("16, 18", "90, 92")].map(|code| psid::file(code, 0x1000));
    let more = "tune one from \"0.sid\"\ntune second from \"0.sid\" song 2\ntune other from \"1.sid\"
        instrument i { saw }\ntune own { voice i { \"A4\" } }
        after tick {\nn == 1 -> music one\nn == 6 -> music second\nn == 11 -> music own\nn == 16 -> music other\n}";
    let game = game(more, &[&files[0], &files[1]]).unwrap();
    let trace = Trace::of(&game, Standard::Pal, 3);
    let mut pitches = Vec::from_iter(trace.frames.iter().filter(|it| it[4] & 1 != 0).map(|it| it[1]));
    pitches.dedup();
    assert_eq!(pitches[..7], [16, 18, 40, 38, 29, 90, 92]);
    assert!(trace.frames.iter().filter(|it| it[1] == 29).all(|it| it[0x17] == 0), "the filter is left on");
    let image = game.build().unwrap().image;
    assert!(image.symbol("music_file_1").is_some() && image.symbol("music_file_2").is_none());
}

#[test]
fn a_tune_keeps_its_tempo_on_either_machine() {
    let mut file = psid::file(SCALES, 0x1000);
    for (flags, frames_a_second) in [(0x04, 50.0), (0x08, 60.0)] {
        file[0x77] = flags;
        for standard in [Standard::Pal, Standard::Ntsc] {
            let mut notes = Trace::of(&game(THEME, &[&file]).unwrap(), standard, 12).sounding(1);
            notes.dedup_by_key(|it| it.hz);
            let rate = 30.0 * 16.0 * 1000.0 / (notes[31].ms - notes[1].ms);
            assert!((rate / frames_a_second - 1.0).abs() < 0.007, "{rate} on {standard:?}");
        }
    }
}

#[test]
fn an_effect_has_a_file_s_voice_to_itself_and_out_of_the_filter() {
    let more = format!("{THEME}\n{}", UNHEARD.replace("9999", "5"));
    let trace = Trace::of(&game(&more, &[&psid::file(SCALES, 0xA000)]).unwrap(), Standard::Pal, 2);
    let beep = Vec::from_iter(trace.frames.iter().filter(|it| it[0x12] == 0x41));
    assert_eq!(beep.len(), 5);
    assert!(
        beep.iter().all(|it| (it[0x0F], it[0x14], it[0x17], it[0x0B]) == (0x3A, 0xF0, 0xF3, 0x21)),
        "{beep:02x?}"
    );
    let last = trace.frames.last().unwrap();
    assert_eq!((&last[14..21], last[0x17]), (&last[..7], 0xF7), "the voice is given back");
}

#[test]
fn what_cannot_work_is_refused_by_name() {
    let playing = |code: &str| psid::file(&format!("init: rts\nplay: {code}\nrts"), 0x1000);
    let with = |at: usize, bytes: &[u8]| {
        let mut file = psid::file(SCALES, 0x1000);
        file[at..at + bytes.len()].copy_from_slice(bytes);
        file
    };
    let by_pointer = "lda #0\nsta $fb\nlda #$d4\nsta $fc\nldy #0\nsta ($fb),y";
    let own_page = "init: rts\nplay: lda #$70\nasl\nsta $fc\nldy #0\nsty $fb\nlda ($fb),y\nsta $d400\nrts";
    let cases = [
        (with(0, b"RSID"), "is an RSID file"),
        (with(0, b"MThd"), "is not a SID file"),
        (with(0x15, &[1]), "is paced by a timer"),
        (with(0x0C, &[0, 0]), "has no play routine"),
        ([&with(5, &[3])[..0x7A], &[0x42], &with(5, &[3])[0x7B..]].concat(), "needs a second SID"),
        (with(0x0E, &[0, 0]), "has no song 1"),
        (with(0, b"P")[..0x80].to_vec(), "is cut short"),
        (psid::file(SCALES, 0xD000), "over the stack or the chips"),
        (playing("jsr $ffd2"), "runs code outside itself, at $FFD2"),
        (playing("inc $d020"), "uses another chip than the SID, at $D020"),
        (playing("sta $01"), "uses another chip than the SID, at $0001"),
        (playing("sta $0400"), "writes outside itself, to $0400"),
        (playing("sta $0110"), "writes outside itself, to $0110"),
        (playing("lda $c000\nbeq :+\nbrk\n:"), "counts on values that it does not set"),
        (playing("sta $d400,x"), "counts on values that it does not set"),
        (playing(".byte $a7, $02"), "undocumented opcode $A7"),
        (playing("jmp play"), "does not return"),
        (playing("ldy #9\n: dex\nbne :-\ndey\nbne :-"), "the limit is 6000"),
        (playing(by_pointer), "write `lend none`"),
        (playing("lda store + 2\nstore: sta $d400"), "write `lend none`"),
        (psid::file(own_page, 0xE000), "which the game needs, and it cannot be moved"),
    ];
    let more = format!("{THEME}\n{UNHEARD}");
    for (file, reason) in cases {
        let error = game(&more, &[&file]).and_then(|game| game.build()).expect_err(reason).to_string();
        assert!(error.contains(reason) && error.contains("tune theme from"), "{reason}: {error}");
    }
    let lending_none = more.replace(".sid\"", ".sid\" lend none");
    assert!(game(&lending_none, &[&playing(by_pointer)]).unwrap().build().is_ok());
}

#[test]
fn real_tunes_play_under_a_running_game_as_they_do_alone_and_in_vice() {
    let rain = "element Drop 'o' { tick { inside(down) -> move down\nelse -> become Space } }
        after tick { cell(random(width), 0) = Drop }";
    for name in ["tony-level.sid", "tony-intro.sid"] {
        let Some(path) = shared(&format!("samples/music/{name}")) else { return };
        let file = fs::read(path).unwrap();
        let source = source(&format!("{THEME}\n{UNHEARD}\n{rain}")).replace("| |", "size 20, 12");
        let folder = folder(&[("game.rules", &source)]);
        fs::write(folder.path().join("0.sid"), &file).unwrap();
        let game = Game::open(&folder).unwrap();
        assert_plays(&game, &file, 60);
        whole::agrees(&game.blueprint(), &game.build().unwrap(), 7, 30).unwrap();
        let image = game.build().unwrap().image;
        let Some(mut vice) = Vice::boot(&image.prg, image.symbols, &Options::default()) else { return };
        (0..5).for_each(|_| vice.run_to("tick"));
        let frame = |_| {
            vice.run_to("irq_bottom");
            Registers::try_from(vice.read(0xD400, 25)).unwrap()
        };
        let heard = Vec::from_iter((0..150).map(frame));
        assert!(alone(&file, 250).windows(heard.len()).any(|it| it == heard), "{name}: {:02x?}", &heard[..9]);
    }
}

#[test]
fn damaged_tunes_play_or_are_refused() {
    let corpus = Corpus::new();
    let accepted = (0..60).filter(|seed| corpus.case(Reader::Sid, *seed).run(&corpus).unwrap()).count();
    assert!(0 < accepted && accepted < 60, "{accepted}");
}
