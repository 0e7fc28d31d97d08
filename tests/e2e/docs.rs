//! The documentation and the editor grammar, held against the language.

use crate::support::{checkout, folder, rockfall};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// A fenced block: the line that it begins on, the words after its fence, and its text.
fn blocks(page: &str) -> Vec<(usize, &str, String)> {
    let (mut found, mut lines) = (Vec::new(), page.lines().zip(1..));
    while let Some((line, number)) = lines.next() {
        if let Some(kind) = line.strip_prefix("```") {
            let text =
                lines.by_ref().take_while(|(line, _)| *line != "```").flat_map(|(line, _)| [line, "\n"]);
            found.push((number, kind, text.collect()));
        }
    }
    found
}

fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    checkout("").join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The text of all Rust files in a folder and those below it, but for tests.
fn sources_under(folder: impl AsRef<Path>) -> String {
    let paths = entries(folder).into_iter().filter(|path| !path.ends_with("tests.rs"));
    paths
        .map(|path| if path.is_dir() { sources_under(path) } else { fs::read_to_string(path).unwrap() })
        .collect()
}

fn pages() -> Vec<PathBuf> {
    let readmes = entries("games").into_iter().chain([checkout("")]).map(|folder| folder.join("README.md"));
    let pages = readmes.chain(entries("docs"));
    pages.filter(|path| path.is_file() && path.extension().is_some_and(|ending| ending == "md")).collect()
}

#[test]
fn every_snippet_compiles_without_a_warning_and_passes_its_tests() {
    let mut count = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for (line, _, snippet) in blocks(&text).iter().filter(|(_, kind, _)| *kind == "rules") {
            let home = folder(&[("game.rules", snippet)]);
            let command = if snippet.contains("test \"") { "test" } else { "check" };
            let ran = rockfall(&home, &[command, "."]);
            assert!(
                ran.code == Some(0) && ran.stderr.is_empty(),
                "{}:{line}\n{}{}",
                page.display(),
                ran.stdout,
                ran.stderr
            );
            count += 1;
        }
    }
    assert!(count >= 7, "found only {count} snippets");
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_there = target.contains("://") || page.parent().unwrap().join(target).exists();
            assert!(is_there, "{} links to {target}", page.display());
        }
    }
}

/// Its `rules continued` blocks are added to the game, and its commands are run, all but the window's.
#[test]
fn the_tutorial_can_be_followed() {
    let (text, home) = (fs::read_to_string(checkout("docs/tutorial.md")).unwrap(), folder(&[]));
    let (game, mut passes) = (home.path().join("mine/game.rules"), Vec::new());
    for (line, kind, block) in blocks(&text) {
        match kind {
            "sh" => {
                for command in block.lines().filter(|command| !command.starts_with("rockfall play")) {
                    rockfall(&home, &command.split(' ').skip(1).collect::<Vec<_>>()).success();
                }
            }
            "rules continued" => {
                fs::write(&game, fs::read_to_string(&game).unwrap() + &block).unwrap();
                let ran = rockfall(&home, &["test", "mine"]);
                assert_eq!(ran.stderr, "", "line {line}");
                passes.push(ran.code == Some(0));
            }
            _ => {
                assert!(fs::read_to_string(&game).unwrap().contains(&block), "line {line} misquotes the game")
            }
        }
    }
    // The first step is a test that comes before its rule.
    assert!(passes.len() > 1 && !passes[0] && passes[1..].iter().all(|passed| *passed), "{passes:?}");
    assert!(home.path().join("mine.prg").exists());
}

#[test]
fn the_editor_grammar_knows_every_word_of_the_parser_and_no_other() {
    let grammar = fs::read_to_string(checkout("editors/vscode/rules.tmLanguage.json")).unwrap();
    let grammar: serde_json::Value = serde_json::from_str(&grammar).unwrap();
    let lists = grammar["patterns"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|pattern| Some(pattern["match"].as_str()?.strip_prefix(r"\b(")?.split_once(')')?.0));
    let known: BTreeSet<String> = lists.flat_map(|list| list.split('|')).map(String::from).collect();

    // The parser spells each of its words as a string literal.
    let literals = |folder: &str| -> BTreeSet<String> {
        let text = sources_under(folder);
        let is_word =
            |word: &&str| word.len() > 1 && word.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
        text.split('"').filter(is_word).map(String::from).collect()
    };
    let mut parsed = literals("rules/src/syntax");
    parsed.remove("name");
    assert_eq!(parsed.difference(&known).collect::<Vec<_>>(), [""; 0], "the grammar lacks these");
    parsed.extend(literals("rules/src/check").into_iter().chain(literals("rules/src/program")));
    assert_eq!(known.difference(&parsed).collect::<Vec<_>>(), [""; 0], "the language lacks these");
}
