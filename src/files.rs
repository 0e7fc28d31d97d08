//! Reading and writing files. A read is bounded. A write is whole or not at all, and never over an input.

use crate::formats::controls::Input;
use crate::rules::{Diagnostic, Sources, Span};
use crate::{Error, formats, moves};
use std::io::{self, ErrorKind, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// The size of the largest file that is read.
pub const MAX_BYTES: usize = formats::text::MAX_BYTES;

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    read_bounded(path).map_err(|why| Error::message(format!("cannot read {}: {why}", path.display())))
}

/// A file of moves, as one byte of input bits a tick. One that ends in `.lurd` is a Sokoban solution.
pub fn read_moves(path: &Path) -> Result<Vec<u8>, Error> {
    read_moves_with(path, moves::parse)
}

/// A file of moves, which may hold keys and a second joystick.
pub fn read_inputs(path: &Path) -> Result<Vec<Input>, Error> {
    read_moves_with(path, moves::parse_inputs)
}

type MovesParser<T> = fn(&str) -> Result<Vec<T>, moves::Error>;

fn read_moves_with<T: From<u8>>(path: &Path, parse: MovesParser<T>) -> Result<Vec<T>, Error> {
    let text = formats::text::decode(&read(path)?);
    let text = text.map_err(|why| Error::message(format!("cannot read {}: {why}", path.display())))?;
    let located = |at: Range<usize>, message: String, hint: Option<String>| {
        let mut sources = Sources::default();
        let file = sources.add(&path.display().to_string(), text.clone());
        let error = Diagnostic::error(Span { file, start: at.start, end: at.end }, message);
        Error::new(vec![Diagnostic { hint, ..error }], &sources)
    };
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lurd")) {
        let steps =
            formats::maps::solution(&text).map_err(|fault| located(fault.at, fault.message, fault.hint))?;
        return Ok(steps.into_iter().map(T::from).collect());
    }
    parse(&text).map_err(|fault| located(fault.start..fault.end, fault.message, None))
}

/// The bytes of a file that a game names, or a clause that says why there are none.
pub fn read_ordinary(path: &Path) -> Result<Vec<u8>, String> {
    // Opening a pipe could wait for ever.
    if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Err("it is not an ordinary file".into());
    }
    read_bounded(path)
}

/// A file's bytes, or a clause that says why there are none.
pub(crate) fn read_bounded(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path);
    file.and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)).map_err(reason)?;
    if bytes.len() > MAX_BYTES {
        return Err(format!("it is larger than the limit of {} MB", MAX_BYTES >> 20));
    }
    Ok(bytes)
}

/// Writes files that belong together. None is touched until all have been written under other names.
pub fn write(outputs: &[(&Path, &[u8])], inputs: &[PathBuf]) -> Result<(), Error> {
    let fail = |path: &Path, why| Error::message(format!("cannot write {}: {why}", path.display()));
    let mut staged = Vec::new();
    for &(path, bytes) in outputs {
        let target = resolve(path).map_err(|why| fail(path, why))?;
        if staged.iter().any(|earlier: &Staged| earlier.file.is_some() && earlier.target == target) {
            return Err(fail(path, "another output has the same file".into()).hint("choose another name"));
        }
        if inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target)) {
            return Err(fail(path, "it is one of the inputs".into()).hint("choose another name"));
        }
        let file = stage(&target, bytes).map_err(|why| fail(path, why))?;
        staged.push(Staged { path, bytes, file, target });
    }
    for Staged { path, bytes, file, target } in staged {
        let written = match file {
            Some(file) => file.persist(target).map(drop).map_err(|failure| failure.error),
            None => std::fs::write(path, bytes),
        };
        match written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => return Err(fail(path, reason(error))),
            _ => {}
        }
    }
    Ok(())
}

/// An output that is ready to take its place.
struct Staged<'a> {
    path: &'a Path,
    bytes: &'a [u8],
    file: Option<NamedTempFile>,
    target: PathBuf,
}

/// The file that a path leads to, which need not exist yet. Writing so goes through symbolic links.
fn resolve(path: &Path) -> Result<PathBuf, String> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    if let Ok(existing) = path.canonicalize() {
        return Ok(existing);
    }
    // `/dev/stdout` can lead to a pipe, which has no name.
    if path.exists() {
        return Ok(path.into());
    }
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        match (path.read_link(), folder_of(&path).canonicalize(), path.file_name()) {
            (Ok(next), ..) => path = folder_of(&path).join(next),
            (Err(_), Ok(folder), Some(name)) => return Ok(folder.join(name)),
            (Err(_), ..) => return Ok(path),
        }
    }
    Err("its symbolic links lead in a circle".into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// A complete file beside the target. There is none for a device or a pipe, which must not be replaced.
fn stage(target: &Path, bytes: &[u8]) -> Result<Option<NamedTempFile>, String> {
    let old = target.metadata().ok();
    match &old {
        Some(old) if old.is_dir() => return Err(reason(ErrorKind::IsADirectory.into())),
        Some(old) if !old.is_file() => return Ok(None),
        Some(old) if old.permissions().readonly() => return Err("it is read-only".into()),
        _ => {}
    }
    let folder = folder_of(target);
    if !folder.is_dir() {
        return Err(format!("there is no folder {}", folder.display()));
    }
    let create = || {
        // `create_new` gives it the usual permissions, where tempfile's own would keep it private.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Some(file))
    };
    create().map_err(reason)
}

/// Why a file could not be read or written, as a clause.
pub fn reason(error: io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "no such file".into(),
        ErrorKind::IsADirectory => "it is a folder".into(),
        ErrorKind::PermissionDenied | ErrorKind::StorageFull => error.kind().to_string(),
        _ => error.to_string(),
    }
}
