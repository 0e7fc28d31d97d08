//! Rules give the same game however an editor saved them, or else a message that names the cause.

use crate::support::folder;
use rockfall::Game;

const CLEAN: &str = include_str!("../stress/everything.rules");

fn open(bytes: &[u8]) -> Result<Game, String> {
    Game::from_files("game", &[("game.rules", bytes)]).map_err(|error| error.to_string())
}

#[test]
fn every_way_of_saving_builds_the_same_bytes() {
    let prg = |bytes: &[u8]| open(bytes).unwrap().build().unwrap().image.prg;
    let wide = |unit: fn(u16) -> [u8; 2]| format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(unit).collect();
    let clean = prg(CLEAN.as_bytes());
    let variants: [(&str, Vec<u8>); 10] = [
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("BOM", format!("\u{FEFF}{CLEAN}").into()),
        ("UTF-16 LE", wide(u16::to_le_bytes)),
        ("UTF-16 BE", wide(u16::to_be_bytes)),
        ("tabs", CLEAN.replace("\n    ", "\n\t").into()),
        ("trailing spaces", CLEAN.replace('\n', " \t \n").into()),
        ("no final newline", CLEAN.trim_end().into()),
        ("accents", format!("# Grüße, señor\n{CLEAN}").into()),
        ("Latin-1", [b"# Gr\xFC\xDFe\n", CLEAN.as_bytes()].concat()),
    ];
    for (name, bytes) in variants {
        assert!(prg(&bytes) == clean, "{name}");
    }
}

#[test]
fn an_accent_that_is_saved_apart_from_its_letter_is_the_same_accent() {
    let prg = |in_text: &str, in_name: &str| {
        let main = "include \"é.rules\"\ndisplay { status \"é {name}\" }\nlevel \"é\" { |é| }";
        let (main, included) = (main.replace('é', in_text), format!("{in_name}.rules"));
        let folder = folder(&[("game.rules", &main), (&included, "element E 'é'")]);
        Game::open(folder.path()).unwrap().build().unwrap().image.prg
    };
    let (whole, apart) = ("é", "e\u{301}");
    for (in_text, in_name) in [(apart, apart), (apart, whole), (whole, apart)] {
        assert!(prg(in_text, in_name) == prg(whole, whole), "{in_text:?} in {in_name:?}");
    }
}

#[test]
fn what_a_word_processor_changes_is_named() {
    for (from, to, cause) in [
        ("'#'", "\u{2018}#\u{2019}", "curly quote"),
        ("\"Drawn\"", "\u{201C}Drawn\u{201D}", "curly quote"),
        ("edge Wall", "edge\u{A0}Wall", "no-break space"),
        ("| d q|", "|\u{A0}d q|", "no-break space"),
        ("edge Wall", "edge \u{200B}Wall", "U+200B"),
        ("' '", "'\u{A0}'", "no-break space"),
        ("edge Wall", "\u{1B}[32medge Wall", "colour code"),
        ("| d q|", "|\td q|", "tab"),
        ("Space -> move down", "Space \u{2013}> move down", "plain `-`"),
    ] {
        let error = open(CLEAN.replacen(from, to, 1).as_bytes()).expect_err(to);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn faulty_includes_are_named() {
    let error = |files: &[(&str, &str)]| Game::from_files("game", files).unwrap_err().to_string();
    let circle = [("game.rules", "include \"a.rules\""), ("a.rules", "include \"game.rules\"")];
    assert!(error(&circle).contains("game.rules -> a.rules -> game.rules"));
    assert!(error(&circle[..1]).contains("cannot read `a.rules`"));
    let name = |at| if at == 0 { "game.rules".into() } else { format!("{at}.rules") };
    let chain: Vec<_> = (0..300).map(|at| (name(at), format!("include \"{}\"", name(at + 1)))).collect();
    let chain: Vec<_> = chain.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    assert!(error(&chain).contains("limit of 256 files"));
}
