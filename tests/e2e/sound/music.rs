//! Tunes that are written as notes, and the effects that share the SID with them.

use super::chip::{Trace, game, source};
use super::{Heard, in_vice, wav};
use crate::support::{folder, have, rockfall, run};
use rockfall::Game;
use rockfall_emulator::Standard::{self, Ntsc, Pal};

const A3: f64 = 220.0;
const C4: f64 = 261.63;
const D4: f64 = 293.66;
const E4: f64 = 329.63;
const G4: f64 = 392.0;
const A4: f64 = 440.0;

/// A tune of these lines, with the instrument `plain`, from the start.
fn played(lines: &str, more: &str, standard: Standard, seconds: u64) -> Trace {
    let tune =
        format!("instrument plain {{ saw }}\ntune theme {{\n{lines}\n}}\nstart {{ music theme }}\n{more}");
    Trace::of(&game(&tune), standard, seconds)
}

#[test]
fn notes_have_their_pitch_and_time_on_pal_and_ntsc() {
    let lines = "tempo 120\nvoice plain { \"A4 - (G E) . | (c4 d e) F#4 Bb3 A0\" }\nvoice plain { \"A#7 | - | - | A3\" }";
    for standard in [Pal, Ntsc] {
        let trace = played(lines, "", standard, 9);
        let first = [(0, A4), (1000, G4), (1250, E4), (2000, C4), (2167, D4), (2333, E4)];
        let rest = [(2500, 369.99), (3000, 233.08), (3500, 27.5), (4000, A4)];
        trace.assert_strikes(1, &[&first[..], &rest].concat());
        trace.assert_strikes(2, &[(0, 3729.3), (6000, A3), (8000, 3729.3)]);
        assert!(trace.strikes(3).is_empty());
        let first = trace.sounding(1);
        let gate_at = |ms: f64| first.iter().find(|it| it.ms >= first[0].ms + ms).unwrap().control & 1;
        assert_eq!([900.0, 1450.0, 1550.0, 1900.0].map(gate_at), [1, 1, 0, 0], "a hold, and then a rest");
    }
}

#[test]
fn voices_of_unlike_rhythms_stay_together() {
    let lines = "tempo 137\nbeats 1\nvoice plain { \"A4 A A A A\" }\nvoice plain { \"A3 A A\" }\nvoice plain { \"A2 | -\" }";
    let trace = played(lines, "", Pal, 90);
    let times =
        |voice, step| Vec::from_iter(trace.strikes(voice).iter().step_by(step).take(100).map(|it| it.ms));
    assert_eq!((times(1, 10), times(2, 6)), (times(3, 1), times(3, 1)));
    let tempo = 99.0 * 2.0 * 60_000.0 / (times(3, 1)[99] - times(3, 1)[0]);
    assert!((tempo / 137.0 - 1.0).abs() < 0.005, "{tempo}");
}

#[test]
fn patterns_repeat_change_key_and_loop_after_an_introduction() {
    let lines = "tempo 300\nbeats 1\nvoice plain {\n\"A3\"\nloop\nboth\nstep up 7 times 2\n}";
    let more = "pattern step { \"C4\" }\npattern both { step; other step up 4; step up 14 down 12 }\ninstrument other { triangle }";
    let trace = played(lines, more, Pal, 3);
    let round = [C4, E4, D4, G4, G4];
    trace.assert_strikes(1, &Vec::from_iter((0..).step_by(200).zip([&[A3][..], &round, &round].concat())));
    let waves = Vec::from_iter(trace.strikes(1).iter().take(6).map(|it| it.control));
    assert_eq!(waves, [0x21, 0x21, 0x11, 0x11, 0x21, 0x21], "a pattern's instrument ends with it");
}

#[test]
fn instruments_shape_each_beat_of_a_note() {
    let more = "instrument organ { noise 880; pulse; width 25% to 75% for 80; arpeggio 0, 12 for 40; attack 100; decay 750; sustain 60%; release 300 }
        instrument violin { saw; vibrato 50 rate 6 after 100 }
        instrument tom { triangle \"A4\" to \"A3\" for 60; decay 200 }";
    let lines = "tempo 60\nvoice organ { \"A3 C4+E+G\" }\nvoice violin { \"A4\" }\nvoice { \"tom .\" up 3 }";
    for standard in [Pal, Ntsc] {
        let trace = played(lines, more, standard, 4);
        // On NTSC, a frame with no beat is like the one before.
        let pitches = |voice: &[super::chip::Voice], count| {
            let mut pitches = Vec::from_iter(voice.iter().map(|it| it.hz.round() as u32));
            pitches.dedup();
            pitches[..count].to_vec()
        };
        let (organ, violin, tom) = (trace.sounding(1), trace.sounding(2), trace.sounding(3));
        assert_eq!(pitches(&organ, 5), [880, 220, 440, 220, 440]);
        assert_eq!((organ[0].control, organ[2].control, organ[0].envelope), (0x81, 0x41, [0x89, 0x98]));
        let widths = organ[..50].iter().map(|it| it.width);
        assert_eq!((widths.clone().min(), widths.max()), (Some(0x400), Some(0xC00)));
        let chord = organ.iter().position(|it| it.ms == trace.strikes(1)[1].ms).unwrap();
        assert_eq!(pitches(&organ[chord..], 5), [880, 262, 330, 392, 262]);
        let cents = violin[..100].iter().map(|it| (1200.0 * (it.hz / A4).log2()).round() as i32);
        assert!(cents.clone().take(5).all(|cents| cents == 0));
        let (flat, sharp) = (cents.clone().min().unwrap(), cents.max().unwrap());
        assert!((-54..=-46).contains(&flat) && (46..=54).contains(&sharp), "{flat} to {sharp}");
        assert_eq!(
            (pitches(&tom, 3), tom[30].hz.round(), tom[0].envelope),
            (vec![440, 311, 220], A3, [0x06, 0x06])
        );
    }
}

#[test]
fn rules_and_screens_start_change_and_stop_music() {
    let game = game(
        "instrument plain { saw }
        tune scale { tempo 150; voice plain { \"C4 D E G\" } }
        tune jingle { once; tempo 300; beats 1; voice plain { \"A4\" } }
        tune title { voice plain { \"A3\" } }
        const tunes = [scale, jingle]
        var off: bool
        screen Title { music title; tick { every 5 -> play } }
        after tick {
            n < 10 -> music scale
            n == 10 or n == 11 or n == 20 -> music tunes[min(n, 2)]
            n == 30 -> show Title
            n == 31 -> music off
        }",
    );
    let trace = Trace::of(&game, Pal, 7);
    let expected = [(0, A3), (500, C4), (900, D4), (1300, E4), (1400, A4), (2400, A4), (3500, A3)];
    let strikes = trace.strikes(1);
    let found = Vec::from_iter(strikes.iter().map(|it| (it.ms - strikes[0].ms, it.hz)));
    assert_eq!(found.len(), expected.len(), "{found:.0?}");
    for ((ms, hz), (due, wanted)) in found.iter().zip(expected) {
        assert!((ms - f64::from(due)).abs() < 110.0 && (hz - wanted).abs() < 1.0, "{found:.0?}");
    }
    assert!(trace.voice(1).iter().rev().take(100).all(|it| it.control == 0));
}

#[test]
fn an_effect_borrows_a_voice_and_gives_it_back() {
    let more = "sound beep { pulse 880 for 100 }\nafter tick { n == 3 -> sound beep }\ninstrument pluck { saw; decay 750 }";
    let tune = |last: &str| format!("voice plain {{ \"C4\" }}\nvoice plain {{ \"E4\" }}\nvoice {last}");
    let changes = |trace: &Trace, voice| {
        let mut changes = Vec::from_iter(trace.sounding(voice).iter().take(90).map(|it| it.control));
        changes.dedup();
        changes
    };
    let held = played(&tune("plain { \"G4\" }"), more, Pal, 3);
    assert_eq!(
        [1, 2, 3].map(|voice| changes(&held, voice)),
        [&[0x21][..], &[0x21], &[0x21, 0, 0x41, 0, 0x21]]
    );
    let [_, beep, back, next] = held.strikes(3)[..] else { panic!("{:?}", held.strikes(3)) };
    assert_eq!((beep.width, beep.envelope, back.hz.round()), (0x800, [0, 0xF0], G4));
    assert!((back.ms - beep.ms - 120.0).abs() < 1.0 && next.ms == held.strikes(1)[1].ms);

    let plucked = played(&tune("pluck { \"G4 A\" }"), more, Pal, 3);
    let [first, _, next, ..] = plucked.strikes(3)[..] else { panic!("{:?}", plucked.strikes(3)) };
    assert!((next.ms - first.ms - 1000.0).abs() < 5.0, "a note that dies away is not struck late");

    let first_lent = played(&tune("plain { \"G4\" }\nlend 1"), more, Pal, 3);
    assert_eq!((changes(&first_lent, 1).len(), changes(&first_lent, 3).len()), (5, 1));
    let none_lent = played(&tune("plain { \"G4\" }\nlend none"), more, Pal, 3);
    assert_eq!([1, 2, 3].map(|voice| changes(&none_lent, voice)), [[0x21]; 3]);
}

#[test]
fn effects_have_notes_and_envelopes_and_one_pitch_on_pal_and_ntsc() {
    let game =
        game("sound coin { pulse \"A4 E - . A3\" for 100; decay 300 }\nafter tick { n == 1 -> sound coin }");
    for standard in [Pal, Ntsc] {
        let trace = Trace::of(&game, standard, 2);
        trace.assert_strikes(1, &[(0, A4), (100, E4), (400, A3)]);
        assert!(trace.strikes(1).iter().all(|it| it.envelope == [0x08, 0x08]));
        let voice = trace.sounding(1);
        let released = voice.iter().find(|it| it.ms > voice[0].ms + 700.0).unwrap();
        assert_eq!((released.control, released.hz.round(), released.envelope), (0x40, A3, [0x08, 0x08]));
    }
}

#[test]
fn vice_plays_a_tune_as_the_host_does_and_alike_on_ntsc() {
    let more = "instrument bell { triangle; decay 750 }\ninstrument horn { saw; attack 100; decay 300; sustain 50%; release 300 }
        tune theme { tempo 150; voice { bell \"A4 E5 A4 .\"; horn \"E4 . A3 .\" } }\nstart { music theme }";
    let folder = folder(&[("game.rules", &source(more))]);
    let ours = Heard::new(&wav(&folder, "--ticks 30"));
    for ntsc in [false, true] {
        let Some(theirs) = in_vice(&folder, 4, ntsc) else { return };
        for (at, hz) in [(30, A4), (430, 659.26), (830, A4), (1730, E4), (2530, A3)] {
            [&ours, &theirs].into_iter().for_each(|heard| heard.assert_pitch(at, 100, hz));
        }
        if !ntsc {
            ours.assert_follows(&theirs, 3000, 0.1);
        }
    }
}

#[test]
fn three_voices_tear_no_picture_that_scrolls_on_ntsc() {
    let source = "element Space ' '\nelement Rock 'o'\nelement Hero '@' { tick { move right; sound step } }
        display { follow Hero; status \"SCROLLING\" }\nlevel \"Wide\" { size 40, 22 }
        start { everywhere { chance 50% -> become Rock }; cell(10, 10) = Hero; music busy }
        sound step { noise 900 for 40 }\ninstrument rich { pulse; width 10% to 90% for 100; vibrato 30 }
        pattern scale { \"C4 D E F G A B C\" }
        tune busy { tempo 200; voice rich { scale }; voice rich { scale up 4 }; voice rich { scale up 7 } }";
    let folder = folder(&[("game.rules", source)]);
    let report = rockfall(&folder, &["profile", ".", "--ticks", "16", "--tearing", "--ntsc"]).success();
    assert!(report.contains("Torn pictures: 0 of 1"), "{report}");
}

#[test]
fn the_sid_s_limits_are_located_errors() {
    let report = |lines: &str| {
        let tune = format!("instrument i {{ saw; {lines} }}\nstart {{ music t }}");
        game(&tune).build().unwrap_err().to_string() + "\n"
    };
    let cases = [
        "}\ntune t { voice i { \"A7 B\" }",
        "arpeggio 0, 24 }\ntune t { voice i { \"C6\" }",
        "noise 5000 }\ntune t { voice i { \"C4\" }",
        "}\ntune t { tempo 300; voice i { \"(C4 D E F) G A B\" }",
        "arpeggio 0, 1, 2 for 2000 }\ntune t { voice i { \"C4\" }",
    ];
    insta::assert_snapshot!(String::from_iter(cases.map(report)));
}

#[test]
fn a_game_pays_only_for_the_music_that_it_has() {
    let labels = |more: &str| Vec::from_iter(game(more).build().unwrap().image.symbols.into_keys());
    let tune = "instrument i { saw }\ntune t { voice i { \"C4\" } }";
    assert_eq!(labels(tune), labels(""), "a tune that nothing plays");
    assert!(!labels("").iter().any(|label| label.starts_with("music_")));
    let labels = labels(&format!("{tune}\nstart {{ music t }}"));
    let has = |label: &str| labels.iter().any(|it| it == label);
    assert!(has("music_play_score") && !has("music_share") && !has("music_shadow"));
}

#[test]
fn levels_that_need_the_room_are_built_without_music_and_that_is_said() {
    let tune = "instrument i { saw }\ntune t { voice i { \"C4\" times 255 times 40 } }\nstart { music t }";
    let folder = folder(&[("small.rules", &source(tune))]);
    let built = rockfall(&folder, &["build", "small.rules"]);
    assert_eq!((built.code, built.stderr.as_str()), (Some(0), ""));

    let large = source(&format!("{tune}\nlevel \"Vast\" {{ size 128, 128 }}"));
    std::fs::write(folder.path().join("large.rules"), large).unwrap();
    let built = rockfall(&folder, &["verify", "large.rules", "--whole", "--ticks", "5"]);
    assert!(built.stderr.contains("warning: the game is built without its music"), "{built:?}");
    built.success();

    let too_long = source(&tune.replace("times 40", "times 70"));
    let error = Game::from_source(&too_long).unwrap().build().unwrap_err().to_string();
    assert!(error.contains("does not fit") && error.contains("music"), "{error}");
}

#[test]
fn a_c_program_learns_what_to_play() {
    let more =
        "instrument i { saw }\ntune theme { voice i { \"C4\" } }\ntune win { once; voice i { \"C4\" } }
        after tick {\nn == 2 -> music theme\nn == 3 -> music win\nn == 5 -> music off\n}";
    let main =
        "#include \"game.c\"\n#include <stdio.h>\nint main(void) {\nint tick;\nrf_init(1);\nrf_start(1, 1);
        for (tick = 0; tick < 5; ++tick) { rf_tick(0); printf(\"%u%d \", rf_music(), rf_music_again()); }
        return printf(\"%d%d%d\", RF_MUSIC_OFF, RF_TUNE_theme, RF_TUNE_win) < 0;\n}\n";
    let folder = folder(&[("game.c", &game(more).c()), ("main.c", main)]);
    if have(&["cc"]) {
        run("cc", &folder, &["-std=c89", "-Wall", "-Werror", "-o", "main", "main.c"]).success();
        let program = folder.path().join("main");
        assert_eq!(run::<&str>(program.to_str().unwrap(), &folder, &[]).success(), "00 10 21 20 00 012");
    }
}
