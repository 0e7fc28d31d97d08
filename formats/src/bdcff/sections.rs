//! Sorts the lines of a file into caves, by the `[sections]` that they stand in.

use super::{Cave, Element, Fault, File, MAX_FILE_CAVES, MAX_LEVELS, Place, Settings, Token};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The most attributes in `[game]` or in one `[cave]`.
const MAX_ATTRIBUTES: usize = 1000;
/// The most rows and objects in a file.
const MAX_LINES: usize = 500_000;
const ALL_LEVELS: u8 = u8::MAX;
/// The sections that are read, and those that are known to have no bearing on play.
const SECTIONS: [&str; 5] = ["objects", "mapcodes", "highscore", "replay", "demo"];
/// More of them in one cave would not help.
const MAX_DOUBTS: usize = 20;

/// Reads a file's outline. Lines end in `\n`, as [`crate::text::decode`] leaves them.
pub fn read(text: &str) -> Result<File<'_>, Fault> {
    let mut reader = Reader::default();
    let whole = Token::whole(text);
    for line in text.lines() {
        reader.line(whole.part(line))?;
    }
    reader.finish()
}

#[derive(Default)]
struct Reader<'a> {
    /// Inside `[BDCFF]` or `[game]`. Mail headers and the like may stand before and after.
    inside: bool,
    /// The open section within the game or cave: its name, and its tag.
    inner: Option<(String, Place)>,
    game: Vec<Token<'a>>,
    letters: BTreeMap<char, Element>,
    open: Option<Draft<'a>>,
    caves: Vec<Draft<'a>>,
    levels: u8,
    lines: usize,
    /// Those that no cave has taken yet.
    doubts: Vec<Fault>,
}

#[derive(Default)]
struct Draft<'a> {
    at: Place,
    attributes: Vec<Token<'a>>,
    map: Option<(Place, Vec<Token<'a>>)>,
    objects: Vec<(Token<'a>, u8)>,
    doubts: Vec<Fault>,
}

impl<'a> Reader<'a> {
    fn line(&mut self, raw: Token<'a>) -> Result<(), Fault> {
        let line = raw.trim();
        if let Some(name) = tag_name(line) {
            return self.tag(name, line);
        }
        let remark = line.text.is_empty() || line.text.starts_with(';');
        match (self.inner.as_ref().map(|(name, _)| name.as_str()), &mut self.open) {
            (Some("map"), Some(Draft { map: Some((_, rows)), .. })) => rows.push(raw),
            (Some("mapcodes"), _) => return self.map_code(raw),
            _ if remark => return Ok(()),
            (Some("objects"), Some(cave)) => cave.objects.push((line, self.levels)),
            (None, Some(cave)) => add_attribute(&mut cave.attributes, line)?,
            (None, None) if self.inside => add_attribute(&mut self.game, line)?,
            _ => return Ok(()),
        }
        self.lines += 1;
        match self.lines > MAX_LINES {
            true => Err(Fault::new(line.at, format!("the caves pass the limit of {MAX_LINES} lines"))),
            false => Ok(()),
        }
    }

    fn tag(&mut self, name: Token<'a>, line: Token<'a>) -> Result<(), Fault> {
        let lower = name.text.to_ascii_lowercase();
        if let Some((open, at)) = &self.inner {
            match (open.as_str(), lower.as_str()) {
                _ if lower.strip_prefix('/') == Some(open) => {
                    self.inner = None;
                    return Ok(());
                }
                ("objects", "/level") => {
                    self.levels = ALL_LEVELS;
                    return Ok(());
                }
                ("objects", _) if lower.starts_with("level") => {
                    self.levels = level_list(name)?;
                    return Ok(());
                }
                ("map" | "objects" | "mapcodes", _) => return Err(unclosed(open, *at)),
                // A section that we have no use for may lack its end, or hold others.
                (_, "cave" | "/cave" | "map" | "objects" | "mapcodes" | "game" | "/game") => {
                    self.inner = None
                }
                _ => return Ok(()),
            }
        }
        match (lower.as_str(), &mut self.open) {
            ("game", _) if !self.caves.is_empty() => {
                return Err(Fault::new(line.at, "a second `[game]`").hint("keep each game in its own file"));
            }
            ("bdcff" | "game", _) => self.inside = true,
            ("/cave", None) | ("/map" | "/objects", _) => {
                self.doubt(line, format!("this `[{lower}]` closes nothing, so lines before it may be lost"))
            }
            ("/bdcff" | "/game" | "/cave", _) => {
                self.inside &= lower == "/cave";
                self.close_cave();
            }
            ("cave", _) => {
                self.close_cave();
                self.open = Some(Draft { at: line.at, ..Draft::default() });
                if self.caves.len() == MAX_FILE_CAVES {
                    return Err(Fault::new(
                        line.at,
                        format!("this passes the limit of {MAX_FILE_CAVES} caves"),
                    ));
                }
            }
            ("map" | "objects", None) => {
                return Err(Fault::new(line.at, format!("`[{lower}]` stands outside any `[cave]`")));
            }
            ("map", Some(Draft { map: Some(_), .. })) => {
                return Err(Fault::new(line.at, "this cave has a `[map]` already"));
            }
            ("map", Some(cave)) => {
                cave.map = Some((line.at, Vec::new()));
                self.inner = Some((lower, line.at));
            }
            (_, Some(_)) if lower.starts_with("level=") => {
                return Err(Fault::new(line.at, "`[Level]` stands outside `[objects]`"));
            }
            _ if lower.starts_with('/') => {}
            (name, open) => {
                if (self.inside || open.is_some()) && !SECTIONS.contains(&name) {
                    self.doubt(line, format!("`[{name}]` is no section of BDCFF, so its lines are skipped"));
                }
                (self.inner, self.levels) = (Some((lower, line.at)), ALL_LEVELS);
            }
        }
        Ok(())
    }

    fn doubt(&mut self, tag: Token, message: String) {
        if self.doubts.len() < MAX_DOUBTS {
            self.doubts.push(Fault::new(tag.at, message).hint("check the spelling of the tag that opens it"));
        }
    }

    fn close_cave(&mut self) {
        if let Some(cave) = self.open.take() {
            self.caves.push(Draft { doubts: std::mem::take(&mut self.doubts), ..cave });
        }
    }

    /// `c=ELEMENT`, where `c` may be `=`, `;` or a space.
    fn map_code(&mut self, raw: Token<'a>) -> Result<(), Fault> {
        let line = if raw.text.starts_with(" =") { raw } else { raw.trim() };
        let mut chars = line.text.chars();
        match (chars.next(), chars.as_str().trim_start().strip_prefix('=')) {
            (Some(letter), Some(name)) => {
                self.letters.insert(letter, Element::as_written(line.part(name).trim().shown()));
                Ok(())
            }
            (None | Some(';'), _) => Ok(()),
            _ if line.pair().is_some_and(|(name, value)| name.is("Length") && value.is("1")) => Ok(()),
            _ => Err(Fault::new(line.at, "a map code must be one character").hint("write it as `%=ACID`")),
        }
    }

    fn finish(mut self) -> Result<File<'a>, Fault> {
        if let Some(cave) = &self.open {
            let (name, at) = self.inner.unwrap_or(("cave".into(), cave.at));
            return Err(unclosed(&name, at).hint("the file seems to be cut short"));
        }
        let Some(last) = self.caves.last_mut() else {
            let fault = Fault::new(Place::default(), "this file has no `[cave]`");
            return Err(
                fault.hint("caves must be in BDCFF, the text format of `.bd` files, or in a `.gds` file")
            );
        };
        last.doubts.append(&mut self.doubts);
        let game = Settings::default().with(&self.game, Place::default());
        let levels = game.value("Levels", 0, None)?;
        let Ok(level_count @ 1..=MAX_LEVELS) = levels.text.parse() else {
            return Err(Fault::new(levels.at, format!("`Levels` must be from 1 to {MAX_LEVELS}")));
        };
        let early = game.text("Version").is_none_or(|version| version.starts_with("0.3"));
        let letters = Rc::new(self.letters);
        let cave = |draft: Draft<'a>| Cave {
            at: draft.at,
            settings: game.without("Name").with(&draft.attributes, draft.at),
            doubts: draft.doubts,
            map: draft.map,
            objects: draft.objects,
            letters: letters.clone(),
            early,
        };
        Ok(File { levels: level_count, caves: self.caves.into_iter().map(cave).collect() })
    }
}

/// What stands between the brackets, if the line is a tag.
fn tag_name(line: Token) -> Option<Token> {
    let name = line.part(line.text.strip_prefix('[')?.strip_suffix(']')?).trim();
    let word = name.text.trim_start_matches('/');
    (word.starts_with(|c: char| c.is_ascii_alphabetic()) && word.len() < 60).then_some(name)
}

fn add_attribute<'a>(lines: &mut Vec<Token<'a>>, line: Token<'a>) -> Result<(), Fault> {
    if lines.len() == MAX_ATTRIBUTES {
        return Err(Fault::new(line.at, format!("this passes the limit of {MAX_ATTRIBUTES} attributes")));
    }
    // Only stories and pictures run longer, and nothing reads those.
    lines.push(line.first_chars(500));
    Ok(())
}

/// `Level=1,3` as a bit for each.
fn level_list(tag: Token) -> Result<u8, Fault> {
    let list = tag.pair().map_or("", |(_, list)| list.text);
    let bit = |number: &str| match number.parse::<usize>() {
        Ok(level @ 1..=MAX_LEVELS) => Some(1 << (level - 1)),
        _ => None,
    };
    let numbers = list.split([',', ' ']).filter(|number| !number.is_empty());
    let bits = numbers.map(bit).try_fold(0, |bits, bit| Some(bits | bit?));
    bits.ok_or_else(|| {
        Fault::new(tag.at, format!("levels run from 1 to {MAX_LEVELS}")).hint("write `[Level=1,3]`")
    })
}

fn unclosed(name: &str, at: Place) -> Fault {
    Fault::new(at, format!("this `[{name}]` has no `[/{name}]`"))
}
