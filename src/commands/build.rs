//! `rockfall build`.

use super::Outcome;
use super::arguments::GameArguments;
use super::terminal::{print, progress, thousands, warn};
use rockfall::codegen::asm::{Image, Segment};
use rockfall::{Error, codegen, files, formats};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Compile a game to a C64 program, a disk image, a cartridge, a web page, assembly or C
#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    game: GameArguments,

    /// The file to write: a .prg (with VICE labels in a .lbl beside it), .d64, .crt, .html, .s or .c [default: GAME.prg]
    #[arg(short, long, value_name = "FILE", value_parser = output)]
    output: Option<PathBuf>,

    /// Make the program smaller; it unpacks itself when run
    #[arg(long)]
    crunch: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Prg,
    Disk,
    Cartridge,
    Page,
    Assembly,
    C,
}

impl Build {
    pub fn run(self) -> Outcome {
        let format = self.output.as_deref().and_then(format).unwrap_or(Format::Prg);
        let uncrunchable = match format {
            Format::Prg | Format::Disk => None,
            Format::Cartridge => Some("a cartridge"),
            Format::Page => Some("a web page"),
            Format::Assembly | Format::C => Some("source code"),
        };
        if let Some(other) = uncrunchable.filter(|_| self.crunch) {
            let message = format!("--crunch makes a .prg or a .d64, not {other}\n");
            clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
        }
        let mut game = self.game.whole()?;
        let path = self.output.unwrap_or_else(|| format!("{}.prg", game.name).into());
        if format == Format::C {
            game.require_levels()?;
            let text = game.c();
            files::write(&[(&path, text.as_bytes())], &game.inputs)?;
            print(&format!("{}: {} bytes\n", path.display(), thousands(text.len())))?;
            return Ok(ExitCode::SUCCESS);
        }

        let build = self.game.build(&mut game)?;
        game.warnings.extend(rockfall::profile::slow_start(&game, &build));
        warn(&mut game);
        let image = &build.image;
        let prg = if self.crunch { crunch(image) } else { image.prg.clone() };
        let (labels_path, labels) = (path.with_extension("lbl"), image.vice_labels());
        let content = match format {
            Format::Disk => formats::d64::write(&game.name, &prg).map_err(Error::message)?,
            Format::Cartridge => {
                codegen::cartridge(image, &game.name).map_err(|why| Error::message(why.to_string()))?
            }
            Format::Page => rockfall::page::html(&game, &build).into_bytes(),
            Format::Assembly => image.listing().into_bytes(),
            _ => prg.clone(),
        };
        let outputs = [(&*path, &content[..]), (&*labels_path, labels.as_bytes())];
        files::write(&outputs[..if format == Format::Prg { 2 } else { 1 }], &game.inputs)?;

        let kind = if format == Format::Prg { "" } else { "a program of " };
        let plain = if self.crunch {
            format!(", crunched from {}", thousands(image.prg.len()))
        } else {
            String::new()
        };
        print(&format!(
            "{}: {kind}{} bytes{plain}\n{}",
            path.display(),
            thousands(prg.len()),
            memory(image)
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn crunch(image: &Image) -> Vec<u8> {
    const STEPS: usize = 100;
    let bar = progress(STEPS, "Crunching");
    codegen::crunch(image, |done| bar.set_position((done * STEPS as f32) as u64))
}

/// What each part of memory holds, and what is left.
fn memory(image: &Image) -> String {
    let row = |name: &str, range: std::ops::Range<usize>| match range.len() {
        0 => String::new(),
        size => format!("  {name:<20} ${:04X}-${:04X} {:>7}\n", range.start, range.end - 1, thousands(size)),
    };
    let of = |segment| image.segment(segment);
    [
        row("zero page", of(Segment::ZeroPage)),
        row("low memory", of(Segment::Low)),
        row("code", of(Segment::Code)),
        row("data", of(Segment::Rodata).start..of(Segment::Data).end),
        row("world and tables", of(Segment::Bss)),
        row("free", of(Segment::Bss).end..image.map.main.end),
        row("screens", of(Segment::High)),
    ]
    .concat()
}

fn format(path: &Path) -> Option<Format> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "prg" => Some(Format::Prg),
        "d64" => Some(Format::Disk),
        "crt" => Some(Format::Cartridge),
        "html" => Some(Format::Page),
        "s" => Some(Format::Assembly),
        "c" => Some(Format::C),
        _ => None,
    }
}

fn output(text: &str) -> Result<PathBuf, &'static str> {
    format(Path::new(text))
        .map(|_| text.into())
        .ok_or("the name must end in .prg, .d64, .crt, .html, .s or .c")
}
