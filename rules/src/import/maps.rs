//! Turns the maps of Sokoban, Life, Tiled and CharPad files into levels.

use super::{Cave, Finding, Verdict};
use crate::blueprint::Layers;
use crate::program::{Code, Level, Lifetime, Program, VarId};
use crate::{Diagnostic, FileId, Sources, Span, limits};
use rockfall_formats::maps::{Fault, Format, Grid, Map, Mark, Property};
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

/// What a game makes of other programs' maps: its letters, and its `levels { … }` block.
#[derive(Clone, Debug, Default)]
pub(crate) struct MapKey {
    pub letters: BTreeMap<char, Code>,
    /// The first that fits counts.
    pub numbers: Vec<(RangeInclusive<u32>, Code)>,
    /// In a CharPad map, these follow `numbers`: the cells that take their tiles from such a project.
    pub charpad: Vec<(RangeInclusive<u32>, Code)>,
    /// The least width and height of the world around a pattern.
    pub room: (usize, usize),
    /// The spellings of the rule that patterns must be for. With none, any will do.
    pub rules: Vec<String>,
    pub values: Vec<(VarId, u32)>,
    pub layers: Option<Layers>,
}

pub(super) fn read(
    program: &Program,
    key: &MapKey,
    format: Format,
    name: &str,
    bytes: &[u8],
    sources: &mut Sources,
) -> Result<Vec<Cave>, Diagnostic> {
    let text =
        format.text(bytes).map_err(|why| Diagnostic::error(None, format!("cannot read {name}: {why}")))?;
    let (mut key, mut name) = (key.clone(), name.to_string());
    if format == Format::CharPad {
        key.numbers.append(&mut key.charpad);
        name += " (as numbers)";
    }
    let (key, file) = (&key, sources.add(&name, text));
    let importer = Importer { program, key, file };
    let maps = format.read(sources.text(file)).map_err(|fault| Diagnostic {
        hint: fault.hint,
        ..Diagnostic::error(importer.span(&fault.at), fault.message)
    })?;
    Ok(maps.iter().zip(1..).map(|(map, number)| importer.judge(map, number)).collect())
}

struct Importer<'a> {
    program: &'a Program,
    key: &'a MapKey,
    file: FileId,
}

impl Importer<'_> {
    fn judge(&self, map: &Map, number: usize) -> Cave {
        let mut findings: Vec<Finding> =
            map.warnings.iter().map(|it| self.fault(Verdict::Playable, it)).collect();
        let mut values = self.key.values.clone();
        for property in &map.properties {
            match self.property(property) {
                Ok(value) => values.extend(value),
                Err(finding) => findings.push(finding),
            }
        }
        let name = if map.name.is_empty() { format!("Level {number}") } else { map.name.clone() };
        let span = self.span(&map.at);
        let grid = map.grid.as_ref().map_err(|fault| self.fault(Verdict::LeftOut, fault));
        let level = match grid.and_then(|grid| self.level(grid, &map.at)) {
            Ok(level) => Some(Level { name: name.clone(), span: Some(span), number, values, ..level }),
            Err(finding) => {
                findings.push(finding);
                None
            }
        };
        Cave { number, name, levels: vec![level], findings, noun: "level" }
    }

    fn level(&self, grid: &Grid, at: &Range<usize>) -> Result<Level, Finding> {
        let room = if grid.is_open { self.key.room } else { (0, 0) };
        let (width, height) = (grid.width.max(room.0), grid.height.max(room.1));
        let layers = self.key.layers.as_ref().map_or(1, Layers::count);
        let (side, most) = (limits::WORLD_SIDE / layers, limits::WORLD_CELLS / layers);
        if width * height == 0 || width.max(height) > side || width * height > most {
            let hint = format!("a world has 1 to {most} cells, and {side} along a side");
            return Err(self.finding(Verdict::LeftOut, at, format!("it is {width} by {height}"), hint));
        }
        let (left, top) = ((width - grid.width) / 2, (height - grid.height) / 2);
        let mut cells = vec![self.program.empty; width * height];
        let mut piles = BTreeMap::<usize, Vec<&Mark>>::new();
        for mark in &grid.marks {
            let at = (top + mark.y) * width + left + mark.x;
            cells[at] = self.code(mark)?;
            if self.key.layers.is_some() {
                piles.entry(at).or_default().push(mark);
            }
        }
        for (at, pile) in piles {
            if let (Some(layers), [_, .., last]) = (&self.key.layers, &pile[..]) {
                cells[at] = self.stacked(layers, &pile, last)?;
            }
        }
        Ok(Level { width, height, cells, ..Level::default() })
    }

    /// The code for several of a file's tiles in one cell, the lowest first.
    fn stacked(&self, layers: &Layers, pile: &[&Mark], last: &Mark) -> Result<Code, Finding> {
        let mut stack = layers.stack(self.program.empty);
        for mark in pile {
            layers.lay(self.code(mark)?, &mut stack);
        }
        layers.code_of(&stack).ok_or_else(|| {
            let name = layers.name(self.program, &stack);
            let text = format!("the game has no letter for {name}, at {},{}", last.x, last.y);
            self.finding(Verdict::LeftOut, &last.at, text, format!("give it one: legend '…' = {name}"))
        })
    }

    fn code(&self, mark: &Mark) -> Result<Code, Finding> {
        let by_number = |number: u32| self.key.numbers.iter().find(|(numbers, _)| numbers.contains(&number));
        let by_number = mark.number.and_then(by_number).map(|(_, code)| code);
        let code = by_number.or_else(|| self.key.letters.get(&mark.letter?));
        code.copied().ok_or_else(|| {
            let symbol =
                mark.letter.map_or(mark.number.unwrap_or(0).to_string(), |letter| format!("{letter:?}"));
            let text = format!("the game has no cell for {symbol}, at {},{}", mark.x, mark.y);
            self.finding(Verdict::LeftOut, &mark.at, text, format!("give it one: levels {{ {symbol} = … }}"))
        })
    }

    /// The starting value that a property gives, if it names a variable.
    fn property(&self, Property { name, value, at, .. }: &Property) -> Result<Option<(VarId, u32)>, Finding> {
        let is_settable = |id: &VarId| {
            let is_fixed = [VarId::LEVEL_NUMBER, VarId::WIDTH, VarId::HEIGHT].contains(id);
            self.program.var(*id).lifetime == Lifetime::Level && !is_fixed
        };
        let mut vars = self.program.lasting_vars().filter(is_settable);
        let Some(id) = vars.find(|id| self.program.var(*id).name == *name) else {
            return self.without_variable(name, value, at).map_or(Ok(None), Err);
        };
        let var = self.program.var(id);
        let option = var.options.iter().position(|option| option == value).map(|at| at as u32);
        let number = value
            .parse()
            .ok()
            .or(value.parse::<bool>().ok().map(u32::from))
            .filter(|_| var.options.is_empty());
        match option.or(number).filter(|number| (var.min..=var.max).contains(number)) {
            Some(number) => Ok(Some((id, number))),
            None => {
                let hint = match var.options.is_empty() {
                    true => format!("it holds {} to {}", var.min, var.max),
                    false => format!("it holds {}", var.options.join(", ")),
                };
                Err(self.finding(Verdict::LeftOut, at, format!("`{name}` cannot be `{value}`"), hint))
            }
        }
    }

    /// What there is to say of a property that is no variable of the game.
    fn without_variable(&self, name: &str, value: &str, at: &Range<usize>) -> Option<Finding> {
        let is_known = |rule: &String| rule.eq_ignore_ascii_case(value);
        match (name, value, self.key.rules.first()) {
            ("rule", _, Some(ours)) if !self.key.rules.iter().any(is_known) => {
                let text = format!("it is for the rule {value}");
                Some(self.finding(Verdict::LeftOut, at, text, format!("this game plays {ours}")))
            }
            ("rule", ..) | ("wrap", "none", _) => None,
            _ => {
                let text = format!("`{name}` is ignored: the game has no such variable for a level to set");
                Some(self.finding(
                    Verdict::Playable,
                    at,
                    text,
                    "use it in the game, or remove it here".into(),
                ))
            }
        }
    }

    fn fault(&self, verdict: Verdict, fault: &Fault) -> Finding {
        Finding {
            hint: fault.hint.clone(),
            ..self.finding(verdict, &fault.at, fault.message.clone(), String::new())
        }
    }

    fn finding(&self, verdict: Verdict, at: &Range<usize>, text: String, hint: String) -> Finding {
        Finding { verdict, span: self.span(at), text, hint: Some(hint), general: false }
    }

    fn span(&self, at: &Range<usize>) -> Span {
        Span { file: self.file, start: at.start, end: at.end }
    }
}
