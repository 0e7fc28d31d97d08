//! Tunes, and the code by which rules and screens ask for them.

pub mod instruments;
pub mod notes;
mod voices;

use super::build;
use super::eval::Evaluator;
use super::value::{Checked, Const, Piece, Stop, Value};
use crate::blueprint::{Music, Note, Score, Tune, TuneContent, Voice};
use crate::program::*;
use crate::syntax::ast::{self, ExprKind, MusicKind, TuneLine, Word};
use crate::{Files, Span, load};
use rockfall_formats::sid;
use std::collections::BTreeMap;
use voices::{Arranger, Instruments};

const VOICES: usize = 3;
const MOST_TUNES: usize = 80;
const TEMPO: u32 = 120;
const BEATS: u32 = 4;

/// [`Music::wanted`] and [`Music::asked`], once a rule needs them.
#[derive(Clone, Copy, Default)]
pub struct MusicVars {
    wanted: Option<VarId>,
    asked: Option<VarId>,
}

/// The music, which has no variables yet.
pub fn check(files: &mut dyn Files, eval: &mut Evaluator) -> Music {
    let names = eval.names;
    let is_whole = |name: &Word| names.get(&name.text).is_some_and(|global| global.declaration.whole);
    let whole = || names.music.iter().enumerate().filter(|(_, decl)| is_whole(&decl.name));
    let mut instruments = Instruments::new();
    for (index, decl) in whole() {
        if let MusicKind::Instrument(lines) = &decl.kind
            && let Ok(instrument) = instruments::instrument(eval, &decl.name, lines)
        {
            instruments.insert(index, (instruments.len(), instrument));
        }
    }
    let mut music = Music::default();
    for (index, decl) in whole() {
        match &decl.kind {
            MusicKind::Instrument(_) => {}
            MusicKind::Pattern(lines) => Arranger::new(eval, &instruments, None).check_pattern(index, lines),
            MusicKind::Tune(..) if eval.tune_number(index) as usize > MOST_TUNES => {
                let message = format!("this passes the limit of {MOST_TUNES} tunes");
                eval.report.error(decl.name.span, message, "use fewer");
                break;
            }
            MusicKind::Tune(file, lines) => {
                let content = match file {
                    Some(file) => imported(eval, file, lines, files),
                    None => score(eval, &decl.name, lines, &instruments),
                };
                music.tunes.extend(tune(eval, &decl.name, lines, content));
            }
        }
    }
    music.instruments = instruments.into_values().map(|(_, instrument)| instrument).collect();
    for (id, sound) in names.sounds.iter().enumerate().filter(|(_, sound)| !sound.stages.is_empty()) {
        let envelope = instruments::envelope(eval, &Vec::from_iter(&sound.stages));
        music.envelopes.extend(envelope.map(|envelope| (SoundId(id), envelope)));
    }
    music
}

fn tune(
    eval: &mut Evaluator,
    name: &Word,
    lines: &[(TuneLine, Span)],
    content: Checked<TuneContent>,
) -> Checked<Tune> {
    let settings = lines.iter().filter_map(|(line, span)| match line {
        TuneLine::Tempo(_) => Some(("`tempo`", *span)),
        TuneLine::Beats(_) => Some(("`beats`", *span)),
        TuneLine::Once => Some(("`once`", *span)),
        TuneLine::Song(_) => Some(("`song`", *span)),
        TuneLine::Lend(_) => Some(("`lend`", *span)),
        TuneLine::Voice(..) => None,
    });
    once_each(eval, settings);
    let mut lends = Some(VOICES - 1);
    for (line, _) in lines {
        if let TuneLine::Lend(voice) = line {
            let number = voice.as_ref().map(|it| eval.constant_in(it, 1..=VOICES as u32)).transpose()?;
            lends = number.map(|number| number as usize - 1);
        }
    }
    Ok(Tune { name: name.text.clone(), span: name.span, lends, content: content? })
}

fn imported(
    eval: &mut Evaluator,
    file: &Word,
    lines: &[(TuneLine, Span)],
    files: &mut dyn Files,
) -> Checked<TuneContent> {
    let song = lines.iter().find_map(|(line, _)| if let TuneLine::Song(n) = line { Some(n) } else { None });
    let song = song.map(|song| eval.constant_in(song, 1..=256)).transpose()?;
    let path = load::resolve(eval.names.sources.name(file.span.file), &file.text);
    let bytes = files.read(&path).or_else(|why| {
        eval.error(file.span, format!("cannot read `{path}`: {why}"), "name a SID file, relative to this one")
    })?;
    match sid::read(&bytes, song.map(|song| song as u16)) {
        Ok(tune) => Ok(TuneContent::File(tune.into())),
        Err(why) => {
            let hint = "a game takes a PSID file at single speed, as GoatTracker and SID-Wizard export it";
            eval.error(file.span, format!("`{path}` {why}"), hint)
        }
    }
}

fn score(
    eval: &mut Evaluator,
    name: &Word,
    lines: &[(TuneLine, Span)],
    instruments: &Instruments,
) -> Checked<TuneContent> {
    let (mut tempo, mut beats, mut written) = (TEMPO, BEATS, Vec::new());
    for (line, span) in lines {
        match line {
            TuneLine::Tempo(number) => tempo = eval.constant_in(number, 20..=400)?,
            TuneLine::Beats(number) => beats = eval.constant_in(number, 1..=16)?,
            TuneLine::Voice(instrument, lines) => {
                written.push((instrument, lines, Span { end: span.start + "voice".len(), ..*span }))
            }
            TuneLine::Once | TuneLine::Song(_) | TuneLine::Lend(_) => {}
        }
    }
    if written.is_empty() {
        return eval.error(name.span, "this tune has no voice", "add one: `voice flute { \"C4 E G -\" }`");
    } else if let Some((.., extra)) = written.get(VOICES) {
        let hint = "one voice can change instrument, or play drums between its notes";
        return eval.error(*extra, format!("a tune has at most {VOICES} voices"), hint);
    }
    let voices = written.iter().map(|(instrument, voice, span)| {
        Arranger::new(eval, instruments, Some(beats)).voice(instrument.as_ref(), voice, is_once(lines), *span)
    });
    let voices: Vec<Voice> = Vec::from_iter(voices).into_iter().collect::<Checked<_>>()?;

    let loops: Vec<u64> = voices.iter().filter_map(|voice| bars_in_loop(voice, beats)).collect();
    let longest = loops.iter().copied().max().unwrap_or(0);
    for (bars, (.., span)) in
        loops.into_iter().zip(written).filter(|(bars, _)| !longest.is_multiple_of(*bars))
    {
        let message =
            format!("this voice repeats after {bars} bars and another after {longest}, so they drift apart");
        eval.report.warning(span, message, "make one length a multiple of the other");
    }
    Ok(TuneContent::Score(Score { tempo, voices }))
}

fn bars_in_loop(voice: &Voice, beats: u32) -> Option<u64> {
    let notes = voice.phrases[voice.loops_to?..].iter().flatten();
    Some(notes.map(|note| u64::from(note.length)).sum::<u64>() / u64::from(beats * Note::BEAT))
}

fn is_once(lines: &[(TuneLine, Span)]) -> bool {
    lines.iter().any(|(line, _)| matches!(line, TuneLine::Once))
}

/// Reports each setting that has stood before.
fn once_each(eval: &mut Evaluator, settings: impl Iterator<Item = (&'static str, Span)>) {
    let mut given = BTreeMap::new();
    for (what, span) in settings {
        if let Some(first) = given.insert(what, span) {
            eval.report.given_twice(what, span, first);
        }
    }
}

impl Evaluator<'_> {
    /// Whether this is the `off` of `music off`. Only a tune of that name hides it.
    pub fn is_music_off(&self, expr: &ast::Expr) -> bool {
        matches!(&expr.kind, ExprKind::Name(name) if name == "off" && !self.names.is_tune(name))
    }

    /// The code that asks for a tune, by its place in `Names::music`, or for none.
    pub fn ask_for_music(&mut self, tune: Option<usize>) -> Vec<Stmt> {
        let mut code = vec![build::set(self.music_var(), tune.map_or(0, |tune| self.tune_number(tune)))];
        let kind = tune.map(|tune| &self.names.music[tune].kind);
        if matches!(kind, Some(MusicKind::Tune(_, lines)) if is_once(lines)) {
            let asked = self.storage.music.asked;
            let asked = asked.unwrap_or_else(|| self.storage.add("music_asked", 1, Lifetime::Kept));
            self.storage.music.asked = Some(asked);
            code.push(build::set(asked, 1));
        }
        code
    }

    /// The condition that this tune, or none, was the last to be asked for.
    pub fn music_is(&mut self, expr: &ast::Expr) -> Checked<Cond> {
        let number = self.constant_tune(expr)?.map_or(0, |tune| self.tune_number(tune));
        Ok(build::var_is(self.music_var(), number))
    }

    fn constant_tune(&mut self, expr: &ast::Expr) -> Checked<Option<usize>> {
        if self.is_music_off(expr) {
            return Ok(None);
        }
        match self.constant(expr)? {
            Const::Music(Piece::Tune, tune) => Ok(Some(tune)),
            other => self.mistyped(&Value::Const(other), "a tune", expr.span),
        }
    }

    /// From 1.
    fn tune_number(&self, index: usize) -> u32 {
        self.names.music[..=index].iter().filter(|it| Piece::of(it) == Piece::Tune).count() as u32
    }

    fn music_var(&mut self) -> VarId {
        if let Some(var) = self.storage.music.wanted {
            return var;
        }
        let tunes = self.names.music.iter().filter(|it| Piece::of(it) == Piece::Tune);
        let names = tunes.map(|tune| tune.name.text.clone());
        let options: Vec<String> = std::iter::once("off".into()).chain(names).collect();
        let var = self.storage.add("music", options.len() as u32 - 1, Lifetime::Kept);
        self.storage.vars[var.0].options = options;
        *self.storage.music.wanted.insert(var)
    }
}

/// For each screen, the code with which it asks for its music.
pub fn of_screens(eval: &mut Evaluator) -> Vec<Vec<Stmt>> {
    let screens = eval.names.screens.iter().enumerate();
    let code = screens.map(|(index, screen)| {
        once_each(eval, screen.music.iter().map(|tune| ("`music`", tune.span)));
        let tune = eval.constant_tune(screen.music.first().ok_or(Stop::Absent)?)?;
        // No request shows the first screen at power-on.
        if index == 0 {
            let var = eval.music_var();
            eval.storage.vars[var.0].initial = tune.map_or(0, |tune| eval.tune_number(tune));
        }
        // The request that showed the screen still stands in its first tick.
        Ok(vec![build::when(build::not(build::var_is(VarId::REQUEST, 0)), eval.ask_for_music(tune))])
    });
    code.map(|code: Checked<_>| code.unwrap_or_default()).collect()
}

/// Puts the screens' code in the finished program, and has each tick and load begin with nothing asked.
pub fn install(vars: MusicVars, screens: Vec<Vec<Stmt>>, program: &mut Program, music: &mut Music) {
    (music.wanted, music.asked) = (vars.wanted, vars.asked);
    if music.wanted.is_none() {
        music.tunes.clear();
    }
    for (screen, code) in program.screens.iter_mut().zip(screens) {
        screen.tick.splice(..0, code);
    }
    let Some(asked) = vars.asked else { return };
    let screens = program.screens.iter_mut().map(|screen| &mut screen.tick);
    for body in screens.chain([&mut program.start, &mut program.before_tick]) {
        body.insert(0, build::set(asked, 0));
    }
}
