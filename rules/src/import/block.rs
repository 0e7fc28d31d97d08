//! Runs a game's `bdcff` block on one cave at one difficulty, which gives the level's starting values.

use super::Verdict;
use super::judge::{Judge, code_of, unfilled};
use super::survey::{self, Survey};
use crate::program::{CellSet, Code, Formula, ImportStep, Reading, VarId};
use rockfall_formats::bdcff::{Bearing, Drawing, Element, Fault, Map, Place, Prospects, Token};
use std::collections::BTreeMap;

/// `codes` is parallel to the map's elements. Elements that attributes bring into play are added to `held`.
pub(super) fn run(
    judge: &mut Judge,
    drawing: &Drawing,
    codes: &[Option<Code>],
    difficulty: usize,
    cave: Place,
    held: &mut Vec<Element>,
) -> Vec<(VarId, u32)> {
    let map = &drawing.map;
    let mut census: BTreeMap<Code, Tally> = BTreeMap::new();
    for (index, cell) in map.cells.iter().enumerate() {
        let Some(code) = codes[cell.element] else { continue };
        let tally = census.entry(code).or_insert(Tally { count: 0, first: cell.at, on_border: None });
        let (x, y) = (index % map.width, index / map.width);
        tally.count += 1;
        if x == 0 || y == 0 || x == map.width - 1 || y == map.height - 1 {
            tally.on_border.get_or_insert(cell.at);
        }
    }
    let importer = judge.importer;
    let (slots, values) = (vec![None; importer.slots], BTreeMap::new());
    let prospects = judge.settings.prospects(held);
    let mut run = Run {
        judge,
        drawing,
        map,
        codes,
        prospects,
        census,
        difficulty,
        held,
        cave,
        clue: cave,
        slots,
        values,
    };
    run.steps(&importer.steps);
    run.values.into_iter().collect()
}

/// Where a cell code stands in the map.
struct Tally {
    count: usize,
    first: Place,
    on_border: Option<Place>,
}

struct Run<'r, 'a> {
    judge: &'r mut Judge<'a>,
    drawing: &'r Drawing,
    map: &'r Map,
    codes: &'r [Option<Code>],
    prospects: Prospects,
    census: BTreeMap<Code, Tally>,
    difficulty: usize,
    held: &'r mut Vec<Element>,
    cave: Place,
    /// The attribute or cell that was looked at last, which is the likeliest cause of trouble.
    clue: Place,
    /// Each with the clue that it left.
    slots: Vec<Option<(f64, Place)>>,
    values: BTreeMap<VarId, u32>,
}

impl Run<'_, '_> {
    fn steps(&mut self, steps: &[ImportStep]) {
        let clue = self.clue;
        for step in steps {
            self.clue = clue;
            self.step(step);
        }
    }

    /// A step is skipped if a value that it needs is at fault, which has been noted by then.
    fn step(&mut self, step: &ImportStep) -> Option<()> {
        match step {
            ImportStep::Let(slot, formula) => {
                self.slots[*slot] = self.value(formula).map(|value| (value, self.clue))
            }
            ImportStep::If(condition, steps) => {
                if self.value(condition)? != 0.0 {
                    self.steps(steps);
                }
            }
            ImportStep::Set(id, formula) => {
                let (var, value) = (self.judge.program.var(*id), self.value(formula)?.round());
                if !(f64::from(var.min)..=f64::from(var.max)).contains(&value) {
                    let (name, min, max) = (&var.name, var.min, var.max);
                    return self
                        .leave_out(format!("`{name}` would be {value}, but runs from {min} to {max}"));
                }
                self.values.insert(*id, value as u32);
            }
            ImportStep::SetCell(id, formula, values) => {
                let (program, code) = (self.judge.program, Code(self.value(formula)? as u8));
                let Some(value) = values.get(&code) else {
                    let (var, cell) = (&program.var(*id).name, &program.codes[code.index()].name);
                    return self.leave_out(format!("`{var}` cannot hold `{cell}`"));
                };
                self.values.insert(*id, *value);
            }
            ImportStep::Say { refuse, attribute, text } => {
                let setting = attribute.as_ref().and_then(|name| self.judge.settings.get(name));
                let verdict = if *refuse { Verdict::LeftOut } else { Verdict::Playable };
                self.judge.note(verdict, setting.map_or(self.clue, |setting| setting.at), text.clone(), None);
            }
        }
        Some(())
    }

    fn leave_out(&mut self, text: String) -> Option<()> {
        self.judge.note(Verdict::LeftOut, self.clue, text, None);
        None
    }

    fn value(&mut self, formula: &Formula) -> Option<f64> {
        let settings = self.judge.settings;
        Some(match formula {
            Formula::Const(value) => *value,
            Formula::Slot(slot) => {
                let (value, clue) = self.slots[*slot]?;
                self.consider(clue);
                value
            }
            Formula::Width => self.map.width as f64,
            Formula::Height => self.map.height as f64,
            Formula::Difficulty => self.difficulty as f64 + 1.0,
            Formula::Read(reading, name, position) => self.read(*reading, name, *position)?,
            Formula::Given(name) => settings.get(name).is_some().into(),
            Formula::Says(name, words) => {
                let word = self.noted(settings.value(name, self.difficulty, None))?;
                words.iter().any(|other| word.is(other)).into()
            }
            Formula::Colour(position) => {
                let (colours, fault) = settings.readable_colours();
                if let Some(fault) = fault {
                    let text = format!("{}, so BDCFF's default stands in", fault.message);
                    self.judge.note(Verdict::Playable, fault.at, text, fault.hint);
                }
                (*colours.get(*position)?).into()
            }
            Formula::Count(cells) => {
                let found = self.tallies(*cells).map(|tally| tally.first).min_by_key(|at| at.start);
                self.clue = found.unwrap_or(self.clue);
                self.tallies(*cells).map(|tally| tally.count).sum::<usize>() as f64
            }
            Formula::OnBorder(cells) => {
                let found =
                    self.tallies(*cells).filter_map(|tally| tally.on_border).min_by_key(|at| at.start);
                self.clue = found.unwrap_or(self.clue);
                found.is_some().into()
            }
            Formula::Apply(function, operands) => {
                function.apply(self.value(&operands[0])?, self.value(&operands[1])?)
            }
            Formula::If(parts) => {
                let chosen = if self.value(&parts[0])? != 0.0 { 1 } else { 2 };
                self.value(&parts[chosen])?
            }
            Formula::Item(arguments, index) if let Some(survey) = Survey::at(index) => {
                self.survey(survey, arguments)?
            }
            Formula::Item(items, index) => {
                let index = self.value(index)?.round();
                let Some(item) = items.get((index as usize).wrapping_sub(1)) else {
                    self.leave_out(format!(
                        "the game's `bdcff` block asks for item {index} of {}",
                        items.len()
                    ));
                    return None;
                };
                self.value(item)?
            }
        })
    }

    fn survey(&mut self, survey: Survey, arguments: &[Formula]) -> Option<f64> {
        let (settings, importer, map, codes) =
            (self.judge.settings, self.judge.importer, self.map, self.codes);
        let cells = survey::class(arguments);
        let is_named =
            |element: &Element| code_of(importer, element).is_some_and(|code| cells.contains(code));
        let fits = |index: usize| codes[map.cells[index].element].is_some_and(|code| cells.contains(code));
        Some(match survey {
            Survey::MayHold => {
                (self.tallies(cells).next().is_some() || self.prospects.possible.iter().any(is_named)).into()
            }
            Survey::Makes => self.prospects.by_effect.iter().any(is_named).into(),
            Survey::Across => {
                let as_ring =
                    self.noted(settings.value("BorderProperties.lineshift", 0, None).and_then(Token::flag))?;
                let found = survey::across(map, as_ring, fits);
                self.clue = found.unwrap_or(self.clue);
                found.is_some().into()
            }
            Survey::CountIn => {
                let sides: Option<Vec<f64>> = arguments.iter().skip(1).map(|side| self.value(side)).collect();
                let [left, top, right, bottom] = sides?.try_into().ok()?;
                let is_inside = |index: &usize| {
                    (left..=right).contains(&((index % map.width) as f64))
                        && (top..=bottom).contains(&((index / map.width) as f64))
                };
                (0..map.cells.len()).filter(is_inside).filter(|index| fits(*index)).count() as f64
            }
            Survey::Alters => {
                let given = arguments.iter().filter_map(|argument| match argument {
                    Formula::Given(name) => settings.get(name),
                    _ => None,
                });
                let bearing = |setting| settings.bearing(setting, self.difficulty, &self.prospects.possible);
                given.map(bearing).any(|bearing| bearing != Bearing::None).into()
            }
            Survey::Refills => (self.drawing.refill.is_some() && unfilled(importer).is_some()).into(),
            Survey::Trim => 0.0,
            Survey::Generator => self.drawing.generator.into(),
        })
    }

    /// A default is placed at the cave's first line, which says less than any other clue.
    fn consider(&mut self, clue: Place) {
        if clue != self.cave {
            self.clue = clue;
        }
    }

    fn tallies(&self, cells: CellSet) -> impl Iterator<Item = &Tally> {
        self.census.iter().filter(move |(code, _)| cells.contains(**code)).map(|(_, tally)| tally)
    }

    fn read(&mut self, reading: Reading, name: &str, position: Option<usize>) -> Option<f64> {
        let word = self.noted(self.judge.settings.value(name, self.difficulty, position))?;
        self.consider(word.at);
        match reading {
            Reading::Number => self.noted(word.number()),
            Reading::Flag => self.noted(word.flag()).map(f64::from),
            Reading::Element => {
                let element = word.element();
                let code = code_of(self.judge.importer, &element);
                if code.is_none() {
                    let text = format!("the game has no element for `{name}={}`", word.shown());
                    self.leave_out(text);
                }
                self.held.push(element);
                code.map(|code| code.0.into())
            }
        }
    }

    fn noted<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.judge.fault(fault)).ok()
    }
}
