//! Feeds damaged files to our readers, and what they accept to all that follows them.
//!
//! A case fails if it panics, hangs, overflows a small stack, is refused without a message, or gets one that points nowhere.

use super::dice::Dice;
use super::script::Script;
use super::{calmly, generate, mutate, on_6502, psid};
use rockfall::emulator::{Chips, Standard};
use rockfall::{Bundled, Game};
use rockfall_codegen::picture::Display;
use rockfall_codegen::{Options, asm};
use rockfall_formats::{maps, moves, sheet, text};
use rockfall_rules::interpreter::{Observer, World};
use rockfall_rules::program::{Code, RuleId, VarId};
use rockfall_rules::{Blueprint, Diagnostic, Program, Sources, Span, import, limits};

use std::sync::{Arc, mpsc};
use std::time::Duration;

/// What a thread of a Rust program has unless it asks for more.
const STACK: usize = 2 << 20;
/// Far longer than any case takes, even on a busy machine.
const HANG: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Reader {
    Rules,
    Bdcff,
    Moves,
    Sheet,
    SpritePad,
    Sokoban,
    Life,
    Tiled,
    Sid,
    Charpad,
    Picture,
    Assembly,
}

/// The files of a game, with their paths.
type Folder = Vec<(String, Vec<u8>)>;

/// The good files that cases are made from.
pub struct Corpus {
    games: Vec<Folder>,
    caves: Vec<Vec<u8>>,
    /// A game that can load them.
    boulders: Program,
    sources: Sources,
    assembly: Vec<asm::Source>,
}

/// Files, one of which is damaged.
pub struct Case {
    reader: Reader,
    seed: u64,
    files: Folder,
    damaged: usize,
}

impl Corpus {
    pub fn new() -> Arc<Corpus> {
        let games: Vec<Folder> = Bundled::all().iter().map(game).collect();
        let caves =
            games.iter().flatten().filter(|(name, _)| name.ends_with(".bd")).map(|file| file.1.clone());
        let caves = caves.chain([include_bytes!("objects.bd").to_vec()]).collect();
        let mut sources = Sources::default();
        let boulders = compile(&game(Bundled::named("boulders").expect("it is bundled")), &mut sources);
        let boulders = boulders.program.expect("a bundled game compiles");
        let (everything, _) = super::compile(include_str!("everything.rules")).expect("it compiles");
        let assembly =
            rockfall_codegen::build(&everything, &Options::default()).expect("it builds").image.sources;
        Arc::new(Corpus { games, caves, boulders, sources, assembly })
    }

    pub fn case(&self, reader: Reader, seed: u64) -> Case {
        let dice = Dice::new(seed);
        let one = |bytes: Vec<u8>| vec![("game.rules".to_string(), bytes)];
        let mut files = match reader {
            Reader::Rules if dice.percent(25) => dice.pick(&self.games),
            Reader::Rules if dice.percent(40) => one(include_bytes!("everything.rules").to_vec()),
            Reader::Rules => one(generate::game(seed).source.into()),
            Reader::Bdcff => {
                one(self.caves[dice.pick(&[dice.below(self.caves.len()), self.caves.len() - 1])].clone())
            }
            Reader::Moves => one(b".5 r3 UL F k\ndr12 . R200 l u\n".to_vec()),
            Reader::Sheet => one(picture(&dice, dice.between(1, 24))),
            Reader::SpritePad => {
                let header = dice.pick(&[
                    &b"SPD\x05\x02\x03\0\0\0\0\0\0\0\x0F\x07\x09\x01\0\x01\0"[..],
                    b"SPD\x01\x02\0\0\x07\x09",
                    b"\0\x07\x09",
                ]);
                one(header.iter().copied().chain((0..3 * 64).map(|_| dice.below(256) as u8)).collect())
            }
            Reader::Sokoban => one(include_bytes!("maps/rooms.sok").to_vec()),
            Reader::Life => one(include_bytes!("maps/pattern.rle").to_vec()),
            Reader::Tiled => one(include_bytes!("maps/yard.tmx").to_vec()),
            Reader::Sid => one(psid::file(psid::SCALES, dice.pick(&[0x1000, 0xA000, 0xE000]))),
            Reader::Charpad => one(include_bytes!("maps/yard.ctm").to_vec()),
            Reader::Picture if seed.is_multiple_of(2) => {
                one(Vec::from_iter((0..10_003).map(|_| dice.below(256) as u8)))
            }
            Reader::Picture => one(picture(&dice, 160)),
            Reader::Assembly => {
                self.assembly.iter().map(|it| (it.name.clone(), it.text.clone().into())).collect()
            }
        };
        let texts = (0..files.len()).filter(|at| !files[*at].0.ends_with(".png"));
        let (damaged, other) = (dice.maybe(texts.clone()).unwrap_or(0), dice.maybe(texts).unwrap_or(0));
        files[damaged].1 = match reader {
            Reader::Sheet if dice.percent(90) => mutate::png(&dice, &files[0].1),
            Reader::Sid if dice.percent(80) => psid::damaged(&dice, &files[0].1),
            Reader::Picture if !seed.is_multiple_of(2) => mutate::png(&dice, &files[0].1),
            Reader::Rules if dice.percent(50) => {
                mutate::bytes(&dice, &files[damaged].1, include_bytes!("everything.rules"))
            }
            _ => mutate::bytes(&dice, &files[damaged].1, &files[other].1),
        };
        Case { reader, seed, files, damaged }
    }
}

impl Case {
    pub fn damaged(&self) -> &[u8] {
        &self.files[self.damaged].1
    }

    /// Gives whether the reader accepted the file. A stack overflow ends the process, naming the case.
    pub fn run(self, corpus: &Arc<Corpus>) -> Result<bool, String> {
        let (name, corpus, (sender, result)) =
            (format!("{:?} {}", self.reader, self.seed), corpus.clone(), mpsc::channel());
        let thread = std::thread::Builder::new().name(name.clone()).stack_size(STACK);
        thread.spawn(move || sender.send(calmly(|| self.read(&corpus)))).expect("a thread");
        result.recv_timeout(HANG).unwrap_or(Err("it hangs".into())).map_err(|why| format!("{name}: {why}"))
    }

    fn read_maps(&self, name: &str) -> bool {
        let mut sources = Sources::default();
        let game = vec![("game.rules".to_string(), include_bytes!("maps/game.rules").to_vec())];
        let game = Blueprint::new(compile(&game, &mut sources).program.expect("it compiles"), &sources);
        let (levels, diagnostics) = match import::read(&game, name, self.damaged(), 1, &mut sources) {
            Ok(maps) => import::playable(&maps, false),
            Err(error) => (Vec::new(), vec![error]),
        };
        explains(&diagnostics, &sources, levels.is_empty());
        levels.iter().flatten().for_each(|level| assert_eq!(level.cells.len(), level.width * level.height));
        !levels.is_empty()
    }

    /// A tune that is accepted must play for some seconds, with an effect, on the emulated C64.
    fn read_tune(&self) -> bool {
        let source = "element Space ' '\nlevel \"One\" { | | }\ntune theme from \"theme.sid\"
            sound beep { saw 440 for 20 }\nstart { music theme }\nafter tick { every 4 -> sound beep }";
        let game =
            Game::from_files("game", &[("game.rules", source.as_bytes()), ("theme.sid", self.damaged())]);
        match game.and_then(|game| game.console(&game.build()?, Standard::Pal, Chips::Reset, 1)) {
            Ok(mut console) => {
                console.c64().unguard();
                (0..150).for_each(|_| console.c64().run_frame().expect("it plays"));
                console.next_call(&mut ()).expect("the game goes on");
                true
            }
            Err(error) => {
                let error = error.to_string();
                assert!(error.contains("tune theme from") || error.contains("does not fit"), "{error}");
                false
            }
        }
    }

    /// Gives the file to a game that names it, and draws and builds what is accepted.
    fn read_art(&self, name: &str, lines: &str) -> bool {
        let source = format!("element A 'a'\nelement B 'b'\n{}", lines.replace("FILE", &format!("{name:?}")));
        let files = vec![("game.rules".into(), source.into_bytes()), (name.into(), self.damaged().to_vec())];
        let mut sources = Sources::default();
        let compiled = compile(&files, &mut sources);
        explains(&compiled.diagnostics, &sources, compiled.program.is_none());
        let Some(game) = compiled.program.map(|program| Blueprint::new(program, &sources)) else {
            return false;
        };
        let drawn = Display::of(&game).map(|display| display.screen(&World::of(game.clone(), 1), 0, 0));
        if self.seed % 16 < 2 {
            assert_eq!(rockfall_codegen::build_blueprint(&game, &Options::default()).is_ok(), drawn.is_ok());
        }
        drawn.inspect_err(|errors| explains(errors, &sources, true)).is_ok()
    }

    fn read(&self, corpus: &Corpus) -> bool {
        let mut sources = Sources::default();
        match self.reader {
            Reader::Rules => {
                let compiled = compile(&self.files, &mut sources);
                explains(&compiled.diagnostics, &sources, compiled.program.is_none());
                compiled.program.map(|program| build_and_play(program, &sources, self.seed)).is_some()
            }
            Reader::Bdcff => {
                sources.clone_from(&corpus.sources);
                let caves = import::levels(&corpus.boulders, "caves.bd", self.damaged(), 1, &mut sources);
                let (levels, diagnostics) =
                    caves.map_or_else(|error| (vec![], vec![error]), |it| import::playable(&it, false));
                explains(&diagnostics, &sources, levels.is_empty());
                let accepted = !diagnostics.iter().any(Diagnostic::is_error);
                if accepted && levels.len() <= limits::LEVELS && self.seed.is_multiple_of(16) {
                    let mut program = corpus.boulders.clone();
                    program.set_levels(levels);
                    build_and_play(program, &sources, self.seed);
                }
                accepted
            }
            Reader::Sokoban => self.read_maps("damaged.sok"),
            Reader::Life => self.read_maps("damaged.rle"),
            Reader::Tiled => self.read_maps("damaged.tmx"),
            Reader::Sid => self.read_tune(),
            Reader::Charpad => self.read_art(
                "damaged.ctm",
                "tile A from FILE at 0\ntile B from FILE at 1\nfont \"x\" from FILE\nlevels FILE\nscreen S { row 1 \"x{tile B}\" }",
            ),
            Reader::Picture if self.seed.is_multiple_of(2) => self.read_art("damaged.kla", "screen S { picture FILE }"),
            Reader::Picture => self.read_art("damaged.png", "font \"x\" from FILE\nscreen S { picture FILE; row 9 \"x\" }"),
            Reader::Moves => {
                let Ok(text) = text::decode(self.damaged()) else { return false };
                let _ =
                    maps::solution(&text).inspect_err(|fault| assert!(text.get(fault.at.clone()).is_some()));
                let inputs = moves::parse(&text)
                    .inspect_err(|error| assert!(text.get(error.start..error.end).is_some()));
                inputs
                    .map(|inputs| {
                        assert!(moves::parse(&moves::format(&inputs)).is_ok_and(|again| again == inputs))
                    })
                    .is_ok()
            }
            Reader::Sheet => {
                let Ok(picture) = sheet::read(self.damaged()) else { return false };
                let mut cuts = sheet::Cuts::new(8, 0, Some([9, 12]));
                cuts.places.insert((self.seed as usize % 3, 0));
                let layout = picture.likely_layout(&cuts).unwrap_or_default();
                picture.merged_colours(&layout, &cuts);
                let sheet = picture.sheet(&layout, 8);
                assert_eq!(sheet.pixels.len(), sheet.width * sheet.height);
                true
            }
            Reader::SpritePad => {
                let pad = rockfall_formats::spritepad::SpritePad::read(self.damaged());
                pad.inspect(|pad| assert!(pad.frames_from(0).count() <= pad.count())).is_ok()
            }
            Reader::Assembly => {
                let files = self
                    .files
                    .iter()
                    .map(|(name, text)| asm::Source::new(name, String::from_utf8_lossy(text)));
                let image = asm::assemble(&files.collect::<Vec<_>>(), &asm::MemoryMap::default());
                image
                    .map(|image| image.listing())
                    .inspect_err(|error| assert!(!error.to_string().is_empty()))
                    .is_ok()
            }
        }
    }
}

/// Whatever the checker accepts must build and play alike, or be refused with a message.
fn build_and_play(program: Program, sources: &Sources, seed: u64) {
    let program = Arc::new(program);
    assert!(rockfall_codegen::c::generate(&program).is_ascii());
    if let Err(errors) = rockfall_codegen::build(&program, &Options::default()) {
        explains(&errors, sources, true);
    }
    let steps = if program.levels.is_empty() { Vec::new() } else { Script::random(&program, seed, 4).steps };
    let script = Script { seed: seed as u32, held: vec![Default::default(); steps.len()], steps };
    if let Err(why) = on_6502::agrees(&program, sources, &script, None) {
        // The 6502 may take minutes over a `repeat` with an enormous count, but not over little work.
        let mut work = Work::default();
        script.expected(&Blueprint::new(program, sources), &mut work);
        assert!(why.contains("still running at the limit") && work.0 > Work::MINUTES, "{why}");
    }
}

/// Counts what the rules do in the interpreter.
#[derive(Default)]
struct Work(u64);

impl Work {
    /// The least that could keep a 6502 busy up to its limit, at a generous 2,000 cycles for each thing done.
    const MINUTES: u64 = 100_000;
}

impl Observer for Work {
    fn failed(&mut self, _: RuleId, _: Span, _: (usize, usize)) {
        self.0 += 1;
    }

    fn wrote(&mut self, _: (usize, usize), _: Code) {
        self.0 += 1;
    }

    fn set(&mut self, _: VarId, _: u32) {
        self.0 += 1;
    }
}

/// Checks that a refusal has an error, and that each message points at text of the files.
fn explains(diagnostics: &[Diagnostic], sources: &Sources, refused: bool) {
    assert!(!refused || diagnostics.iter().any(Diagnostic::is_error), "refused without an error");
    for diagnostic in diagnostics {
        let shown = diagnostic.render(sources, false);
        assert!(!diagnostic.message.is_empty(), "{shown}");
        let is_of_the_whole = ["cannot read ", "this game does not fit"];
        let is_of_the_whole = is_of_the_whole.iter().any(|start| diagnostic.message.starts_with(start));
        assert!(diagnostic.span.is_some() || is_of_the_whole, "this has no location: {shown}");
        for span in diagnostic.span.iter().chain(diagnostic.related.iter().map(|(span, _)| span)) {
            assert!(
                sources.text(span.file).get(span.start..span.end).is_some(),
                "{span:?} is no text: {shown}"
            );
        }
    }
}

fn compile(files: &Folder, sources: &mut Sources) -> rockfall_rules::Compiled {
    let files: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), bytes)).collect();
    rockfall_rules::compile(&mut &files[..], "game.rules", sources)
}

fn game(bundled: &Bundled) -> Folder {
    let read = bundled
        .files
        .iter()
        .filter(|(name, _)| [".rules", ".bd", ".png"].iter().any(|it| name.ends_with(it)));
    read.map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect()
}

/// A small PNG of any kind.
fn picture(dice: &Dice, width: usize) -> Vec<u8> {
    use png::{BitDepth::*, ColorType::*};
    let kinds = [
        (Indexed, One),
        (Indexed, Four),
        (Indexed, Eight),
        (Grayscale, Two),
        (Grayscale, Sixteen),
        (GrayscaleAlpha, Eight),
        (Rgb, Eight),
        (Rgba, Eight),
        (Rgba, Sixteen),
    ];
    let ((colour, depth), height) = (dice.pick(&kinds), dice.between(1, 24));
    let noise = |count: usize| (0..count).map(|_| dice.pick(&[0, 0x55, 0xFF, 0x12])).collect::<Vec<u8>>();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == Indexed {
        encoder.set_palette(noise(3 << depth as usize));
        encoder.set_trns(noise(2));
    }
    let pixels = noise((width * colour.samples() * depth as usize).div_ceil(8) * height);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).expect("a valid picture");
    bytes
}
