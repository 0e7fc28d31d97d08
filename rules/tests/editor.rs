//! What an editor learns of a game: its faults in one run, its comments, and what each name refers to.

use rockfall_rules::analysis::{Analysis, SymbolKind};
use rockfall_rules::{FileId, Sources, Span, analyse};

fn open(text: &str) -> (Analysis, Sources) {
    let mut sources = Sources::default();
    (analyse(&mut &[("game.rules", text)][..], "game.rules", &mut sources), sources)
}

/// Each line that ends in `#!` must get one error, and no other line any.
#[track_caller]
fn check_faults(text: &str) {
    let (analysis, sources) = open(text);
    let diagnostics = &analysis.compiled.diagnostics;
    let found: Vec<usize> =
        diagnostics.iter().map(|found| sources.locate(found.span.unwrap()).line).collect();
    let marked: Vec<usize> =
        (1..).zip(text.lines()).filter(|(_, line)| line.ends_with("#!")).map(|(at, _)| at).collect();
    let told: String = diagnostics.iter().map(|found| found.render(&sources, false) + "\n").collect();
    assert_eq!(found, marked, "{told}");
    assert!(analysis.compiled.program.is_none());
}

#[test]
fn a_syntax_error_hides_no_other_fault() {
    for case in include_str!("recovery.txt").split("\n---\n") {
        check_faults(case);
    }
}

/// Whichever mark of a correct game is deleted, the author gets one error, or two on a rare occasion.
#[test]
fn one_slip_starts_no_cascade() {
    let game = include_str!("correct.rules");
    let (analysis, _) = open(game);
    assert_eq!(analysis.compiled.diagnostics, []);
    let mut slips = 0;
    for (at, _) in game.match_indices(['{', '}', '(', ')', '"', '=', ':', '>']) {
        let (analysis, sources) = open(&[&game[..at], &game[at + 1..]].concat());
        if !analysis.is_well_formed {
            let told: Vec<_> =
                analysis.compiled.diagnostics.iter().map(|found| found.render(&sources, false)).collect();
            assert!(told.len() <= 2, "{}", told.join("\n"));
            slips += 1;
        }
    }
    assert!(slips > 20);
}

const NAMES: &str = "element Space ' '  # nothing
element Fly(facing: left | right, calm | cross) '#' {
    tick {
        let d = facing
        d is Space, calm -> go(d); say \"{hits}\"
        this is no rule
        first d in sides, (d).facing == left -> hits += 1
    }
}
rules go(d) { move d as Fly(facing: d, cross) }
var hits: 0..9
level \"L\" {
    hits = 1
    |##|  # a map
}
display { border red }
const red = 3
";

/// The lines that mention what the `nth` occurrence of a word refers to.
fn mentions(word: &str, nth: usize) -> (SymbolKind, Vec<usize>) {
    let (analysis, sources) = open(NAMES);
    let start = NAMES.match_indices(word).nth(nth).unwrap().0 + word.len() - word.trim_start().len();
    let symbol = analysis.symbol_at(Span { file: FileId(0), start, end: start }).unwrap();
    assert!(symbol.mentions.iter().all(|mention| sources.snippet(*mention) == symbol.name));
    (symbol.kind, symbol.mentions.iter().map(|mention| sources.locate(*mention).line).collect())
}

#[test]
fn names_are_resolved_in_a_game_with_an_error() {
    assert_eq!(mentions("hits", 0), (SymbolKind::Variable, vec![5, 7, 11, 13]));
    assert_eq!(mentions("facing", 1), (SymbolKind::Field, vec![2, 4, 7, 10]));
    assert_eq!(mentions("cross", 0), (SymbolKind::State, vec![2, 10]));
    assert_eq!(mentions("go", 0), (SymbolKind::Template, vec![5, 10]));
    assert_eq!(mentions(" d =", 0), (SymbolKind::Local, vec![4, 5, 5]));
    assert_eq!(mentions(" d in", 0), (SymbolKind::Local, vec![7, 7]));
    assert_eq!(mentions(" d as", 0), (SymbolKind::Local, vec![10, 10, 10]));
    assert_eq!(mentions("red", 0), (SymbolKind::BuiltIn, vec![16]));
    assert_eq!(mentions("red", 1), (SymbolKind::Constant, vec![17]));
}

#[test]
fn a_local_name_is_offered_only_in_its_scope() {
    let (analysis, _) = open(NAMES);
    let offered = |before: &str| {
        let start = NAMES.find(before).unwrap();
        let at = Span { file: FileId(0), start, end: start };
        analysis.symbols_in_scope(at).filter(|symbol| symbol.name == "d").count()
    };
    assert_eq!([offered("let"), offered("go(d);"), offered("hits +="), offered("var")], [0, 1, 2, 0]);
}

#[test]
fn comments_are_kept_and_walls_are_not_comments() {
    let (analysis, sources) = open(NAMES);
    let comments: Vec<&str> = analysis.comments.iter().map(|comment| sources.snippet(*comment)).collect();
    assert_eq!(comments, ["# nothing", "# a map"]);
}

#[test]
fn spans_lead_to_the_bytes_as_saved() {
    let saved = "\u{FEFF}# Cafe\u{301} “o\u{308}”\r\nelement Rock 'e\u{301}' # x\r\r\n\redge Rock\r\n";
    let (analysis, sources) = open(saved);
    assert_eq!(analysis.compiled.diagnostics, []);
    let as_saved = |span: &Span| &saved[sources.saved_range(*span).unwrap()];
    let comments: Vec<&str> = analysis.comments.iter().map(as_saved).collect();
    assert_eq!(comments, ["# Cafe\u{301} “o\u{308}”", "# x"]);
    let at = sources.at_saved(FileId(0), saved.rfind("Rock").unwrap()).unwrap();
    let rock = analysis.symbol_at(at).unwrap();
    assert_eq!(rock.mentions.iter().map(as_saved).collect::<Vec<_>>(), ["Rock", "Rock"]);
    assert_eq!(rock.mentions[1].start, at.start);
}
