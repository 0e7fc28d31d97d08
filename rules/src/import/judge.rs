//! Draws each cave at each difficulty, and notes all that the game lacks for it.

use super::{Cave, Finding, Verdict, block, span};
use crate::FileId;
use crate::program::{Code, Importer, Level, Program, VarId};
use rockfall_formats::bdcff::{self, Bearing, Budget, Drawing, Element, Fault, Map, Place, Settings};

/// Findings of one verdict in one cave. Past this, more would not help.
const MAX_FINDINGS: usize = 20;

pub(super) fn all(
    program: &Program,
    importer: &Importer,
    file: FileId,
    caves: &bdcff::File,
    seed: u32,
) -> Vec<Cave> {
    let mut budget = Budget::default();
    let judge_cave = |(cave, number): (&bdcff::Cave, usize)| {
        let name = cave.settings.text("Name").map_or_else(|| format!("Cave {number}"), String::from);
        let named_at = span(file, cave.settings.get("Name").map_or(cave.at, |name| name.at));
        let mut judge = Judge { program, importer, settings: &cave.settings, file, findings: Vec::new() };
        for Fault { at, message, hint, .. } in cave.doubts.iter().cloned() {
            judge.add(Finding {
                verdict: Verdict::Playable,
                span: span(file, at),
                text: message,
                hint,
                general: true,
            });
        }
        if let Some(Fault { at, message, hint, .. }) = cave.short_row() {
            judge.note(Verdict::Playable, at, message, hint);
        }
        let draw = |difficulty: usize| {
            let seed = seed.wrapping_add((number << 24 | difficulty << 20) as u32);
            let drawing =
                cave.drawing(difficulty, seed, &mut budget).map_err(|fault| judge.fault(fault)).ok()?;
            let level = judge.level(&drawing, difficulty, cave.at)?;
            Some(Level { name: name.clone(), span: Some(named_at), number, ..level })
        };
        let levels = (0..caves.levels).map(draw).collect();
        judge.findings.sort_by_key(|finding| finding.span);
        Cave { number, name, levels, findings: judge.findings, noun: "cave" }
    };
    caves.caves.iter().zip(1..).map(judge_cave).collect()
}

/// The game's cell for an element. A marked form and its plain one stand in for each other.
pub(super) fn code_of(importer: &Importer, element: &Element) -> Option<Code> {
    let code = |element: &Element| importer.elements.get(element).copied();
    code(element)
        .or_else(|| code(&element.plain()))
        .or_else(|| code(&Element::Named(format!("SCANN_{element}"))))
}

/// The cell that a game takes for those of a fill that it makes itself, if it can.
pub(super) fn unfilled(importer: &Importer) -> Option<Code> {
    importer.elements.get(&Element::named("RANDOM")).copied()
}

pub(super) struct Judge<'a> {
    pub program: &'a Program,
    pub importer: &'a Importer,
    pub settings: &'a Settings<'a>,
    file: FileId,
    findings: Vec<Finding>,
}

impl Judge<'_> {
    /// The level, if the game has every element of the map.
    fn level(&mut self, drawing: &Drawing, difficulty: usize, cave: Place) -> Option<Level> {
        let (map, unfilled) = (&drawing.map, unfilled(self.importer));
        let codes: Vec<Option<Code>> = map.elements.iter().map(|name| code_of(self.importer, name)).collect();
        let mut held = self.check_elements(map, &codes);
        if drawing.refill.is_some() {
            // Another try may bring up what this one did not.
            held.extend(map.elements.iter().map(Element::plain));
        }
        if let Some(at) = drawing.fixed_chance.filter(|_| unfilled.is_some()) {
            let text = "what it leaves to chance here is the same at each try, and is new each time in GDash";
            self.note(Verdict::Playable, at, text.into(), None);
        }
        let mut values = block::run(self, drawing, &codes, difficulty, cave, &mut held);
        self.attributes(difficulty, &held);
        if map.view != [0, 0, map.width, map.height] {
            let view = [VarId::VIEW_LEFT, VarId::VIEW_TOP, VarId::VIEW_WIDTH, VarId::VIEW_HEIGHT];
            values.splice(..0, view.into_iter().zip(map.view.map(|cells| cells as u32)));
        }
        let mut cells: Vec<Code> = map.cells.iter().map(|cell| codes[cell.element]).collect::<Option<_>>()?;
        if let (Some(unfilled), Some(refill)) = (unfilled, &drawing.refill) {
            cells
                .iter_mut()
                .zip(refill)
                .filter(|(_, refill)| **refill)
                .for_each(|(cell, _)| *cell = unfilled);
        }
        Some(Level { width: map.width, height: map.height, cells, values, ..Level::default() })
    }

    /// Notes the elements of a map that the game lacks, and gives all that it holds.
    fn check_elements(&mut self, map: &Map, codes: &[Option<Code>]) -> Vec<Element> {
        let mut held = Vec::new();
        let mut seen = vec![false; codes.len()];
        for cell in map.cells.iter().filter(|cell| !std::mem::replace(&mut seen[cell.element], true)) {
            let (element, plain) = (&map.elements[cell.element], map.elements[cell.element].plain());
            if codes[cell.element].is_none() {
                self.lacks(&plain, cell.at);
            } else if *element != plain && !self.importer.elements.contains_key(element) {
                let text = format!("`{element}` acts in the first tick, which in GDash it sits out");
                self.note(Verdict::Playable, cell.at, text, None);
            }
            held.push(plain);
        }
        held
    }

    /// Judges the attributes that the game does not answer for.
    fn attributes(&mut self, difficulty: usize, held: &[Element]) {
        let (settings, importer) = (self.settings, self.importer);
        if let Err(fault) = settings.check_engine() {
            self.fault(fault);
        }
        let unnamed = |setting: &&bdcff::Setting| {
            !importer.attributes.contains(&setting.name.text.to_ascii_lowercase())
        };
        for setting in settings.all().filter(unnamed) {
            let (name, value) = (setting.name.shown(), setting.value.shown());
            match settings.bearing(setting, difficulty, held) {
                Bearing::None => {}
                Bearing::ChangesPlay => {
                    self.note(
                        Verdict::LeftOut,
                        setting.at,
                        format!("the game has no rule for `{name}={value}`"),
                        None,
                    );
                }
                Bearing::Unknown => {
                    let text =
                        format!("`{name}` is no attribute of BDCFF or of this game, and has no effect");
                    let span = span(self.file, setting.at);
                    self.add(Finding { verdict: Verdict::Playable, span, text, hint: None, general: true });
                }
            }
        }
    }

    pub fn lacks(&mut self, element: &Element, at: Place) {
        let (text, hint) = match element {
            Element::Named(name) => (format!("the game has no element for `{name}`"), None),
            Element::Letter(letter) => {
                let hint = match letter {
                    '\t' => "a tab could stand for any number of cells; write spaces".into(),
                    _ if letter.is_whitespace() => "it only looks like a space; type an ordinary one".into(),
                    _ => format!("give it a meaning under `[mapcodes]`, as in `{letter}=SPACE`"),
                };
                (format!("{letter:?} is not a letter of BDCFF's maps"), Some(hint))
            }
        };
        self.note(Verdict::LeftOut, at, text, hint);
    }

    pub fn fault(&mut self, fault: Fault) {
        match fault.unsupported {
            true => self.note(
                Verdict::LeftOut,
                fault.at,
                format!("{} is not supported", fault.message),
                fault.hint,
            ),
            false => self.note(Verdict::Broken, fault.at, fault.message, fault.hint),
        }
    }

    pub fn note(&mut self, verdict: Verdict, at: Place, text: String, hint: Option<String>) {
        self.add(Finding { verdict, span: span(self.file, at), text, hint, general: false });
    }

    /// Most findings recur at each difficulty.
    fn add(&mut self, finding: Finding) {
        let alike = self.findings.iter().filter(|other| other.verdict == finding.verdict);
        if alike.clone().count() < MAX_FINDINGS && alike.clone().all(|other| other.text != finding.text) {
            self.findings.push(finding);
        }
    }
}
