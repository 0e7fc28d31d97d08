//! Turns the caves of a BDCFF or `.gds` file into a game's levels, through the game's `bdcff` block, and likewise
//! the maps of other programs.
//!
//! Nothing that changes play is dropped silently: each cave gets a verdict, with located reasons.

mod block;
mod judge;
mod maps;
pub(crate) mod survey;

pub(crate) use maps::MapKey;

use crate::program::{Level, Program};
use crate::{Blueprint, Diagnostic, FileId, Sources, Span};
use rockfall_formats::bdcff::{self, gds};
use rockfall_formats::maps::Format;
use rockfall_formats::text;

/// [`levels`] for any file of levels. The name's ending tells a Sokoban, Life or Tiled file from caves.
pub fn read(
    game: &Blueprint,
    name: &str,
    bytes: &[u8],
    seed: u32,
    sources: &mut Sources,
) -> Result<Vec<Cave>, Diagnostic> {
    by_ending(game, &game.additions().map_key, name, bytes, seed, sources)
}

pub(crate) fn by_ending(
    program: &Program,
    key: &MapKey,
    name: &str,
    bytes: &[u8],
    seed: u32,
    sources: &mut Sources,
) -> Result<Vec<Cave>, Diagnostic> {
    match Format::of(name) {
        Some(format) => maps::read(program, key, format, name, bytes, sources),
        None => levels(program, name, bytes, seed, sources),
    }
}

/// Reads every cave of a file, which is added to `sources` as `name`. `seed` decides the fills that the file
/// leaves to chance. It fails only if the file as a whole cannot be read.
pub fn levels(
    program: &Program,
    name: &str,
    bytes: &[u8],
    seed: u32,
    sources: &mut Sources,
) -> Result<Vec<Cave>, Diagnostic> {
    let Some(importer) = &program.importer else {
        let error = Diagnostic::error(None, format!("this game cannot load {name}: it has no `bdcff` block"));
        return Err(error.hint(
            "say what BDCFF's elements are in this game: bdcff { \"SPACE\" = Space … }\n\
             a file of another kind must end in .xsb, .sok, .rle, .tmx or .ctm",
        ));
    };
    let unreadable = |why| Diagnostic::error(None, format!("cannot read {name}: {why}"));
    let (file, patched) = if gds::is_gds(bytes) || name.to_ascii_lowercase().ends_with(".gds") {
        let converted = gds::to_bdcff(bytes).map_err(unreadable)?;
        (sources.add(&format!("{name} (as BDCFF)"), converted.text), converted.patched_by_gdash)
    } else {
        (sources.add(name, text::decode(bytes).map_err(unreadable)?), false)
    };
    let caves = bdcff::read(sources.text(file)).map_err(|fault| Diagnostic {
        hint: fault.hint,
        ..Diagnostic::error(span(file, fault.at), fault.message)
    })?;
    let mut caves = judge::all(program, importer, file, &caves, seed);
    if patched {
        let text =
            "this game changed the engine; GDash knows the file and makes up for that, but Rockfall does not";
        let hint = Some("save the set as BDCFF in GDash, which keeps its changes".into());
        let span = span(file, bdcff::Place::default());
        let finding = Finding { verdict: Verdict::Playable, span, text: text.into(), hint, general: true };
        caves.iter_mut().for_each(|cave| cave.findings.push(finding.clone()));
    }
    Ok(caves)
}

/// The levels of the caves that can be played, for [`Program::set_levels`], and all that there is to say about
/// the caves. It is an error if one is broken, if none can be played, or with `strict` if any cannot.
pub fn playable(caves: &[Cave], strict: bool) -> (Vec<Vec<Level>>, Vec<Diagnostic>) {
    let kept = caves.iter().filter(|cave| cave.verdict() == Verdict::Playable);
    let levels: Vec<Vec<Level>> = kept.map(|cave| cave.levels.iter().flatten().cloned().collect()).collect();
    let mut diagnostics = Vec::new();
    let mut seen = std::collections::BTreeSet::new();
    for diagnostic in caves.iter().flat_map(|cave| cave.diagnostics(strict || levels.is_empty())) {
        // A line of `[game]` bears on every cave.
        if seen.insert(diagnostic.clone()) {
            diagnostics.push(diagnostic);
        }
    }
    (levels, diagnostics)
}

#[derive(Clone, Debug)]
pub struct Cave {
    /// Its place in the file, from 1.
    pub number: usize,
    pub name: String,
    /// One for each difficulty. Only a cave that is not playable can have `None`, for a map that cannot be drawn.
    pub levels: Vec<Option<Level>>,
    findings: Vec<Finding>,
    noun: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It plays as its author meant, but for any warnings.
    Playable,
    /// It needs something that the game lacks.
    LeftOut,
    /// It is not good BDCFF.
    Broken,
}

/// Something to say about a cave, and the verdict that it calls for.
#[derive(Clone, Debug)]
struct Finding {
    verdict: Verdict,
    span: Span,
    /// A clause without a capital or a full stop.
    text: String,
    hint: Option<String>,
    /// It is about a line, which several caves may share, rather than about this cave.
    general: bool,
}

impl Cave {
    /// What its kind of file calls it: "cave" or "level".
    pub fn noun(&self) -> &'static str {
        self.noun
    }

    pub fn verdict(&self) -> Verdict {
        self.findings.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::Playable)
    }

    /// The reasons for its verdict, each a clause with its place. Those of a playable cave are its warnings.
    pub fn reasons(&self) -> impl Iterator<Item = (Span, &str)> {
        self.decisive().map(|finding| (finding.span, finding.text.as_str()))
    }

    /// The same as errors and warnings. `required` makes it an error that the cave is left out.
    pub fn diagnostics(&self, required: bool) -> Vec<Diagnostic> {
        let diagnostic = |Finding { verdict, span, text, hint, general }: &Finding| {
            let cave = format!("{} {}", self.noun, self.number);
            let diagnostic = match verdict {
                Verdict::Playable if *general => Diagnostic::warning(*span, text),
                Verdict::Playable => Diagnostic::warning(*span, format!("{cave}: {text}")),
                Verdict::LeftOut if required => {
                    Diagnostic::error(*span, format!("{cave} cannot be played: {text}"))
                }
                Verdict::LeftOut => Diagnostic::warning(*span, format!("{cave} is left out: {text}")),
                Verdict::Broken => Diagnostic::error(*span, format!("{cave}: {text}")),
            };
            Diagnostic { hint: hint.clone(), ..diagnostic }
        };
        self.decisive().map(diagnostic).collect()
    }

    fn decisive(&self) -> impl Iterator<Item = &Finding> {
        let verdict = self.verdict();
        self.findings.iter().filter(move |finding| finding.verdict == verdict)
    }
}

fn span(file: FileId, at: bdcff::Place) -> Span {
    Span { file, start: at.start, end: at.end }
}
