//! The texts that a game is made of, and positions in them.

use crate::blueprint::Additions;
use crate::offsets::Offsets;
use std::ops::Range;
use std::sync::Arc;

/// Which of a game's [`Sources`] a span lies in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A stretch of one source, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

/// Where a game's files come from. Paths use `/` and are relative to the game's folder.
pub trait Files {
    /// The file's bytes, or why there are none ("no such file").
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String>;

    /// A text that is the same for all paths that lead to one file, so that it is included only once.
    fn identity(&mut self, path: &str) -> String {
        path.into()
    }
}

/// Files held in memory, as pairs of path and content.
impl<C: AsRef<[u8]>> Files for &[(&str, C)] {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let file = self.iter().find(|(name, _)| *name == path);
        file.map(|(_, content)| content.as_ref().to_vec()).ok_or_else(|| "no such file".into())
    }
}

/// Every text read so far, for turning spans into lines.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Source>,
    /// Of the game last compiled. They travel here because `Compiled` and `Game` cannot gain a field.
    pub(crate) additions: Arc<Additions>,
}

#[derive(Clone, Debug)]
struct Source {
    name: String,
    text: String,
    line_starts: Vec<usize>,
    /// Absent if the file was not saved as UTF-8.
    offsets: Option<Offsets>,
}

/// The start of a span, as people count: from 1, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
    /// The whole line, without its end.
    pub text: &'a str,
}

impl Sources {
    pub fn add(&mut self, name: &str, text: String) -> FileId {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        self.files.push(Source { name: name.into(), text, line_starts, offsets: Some(Offsets::default()) });
        FileId(self.files.len() as u32 - 1)
    }

    /// Adds the text that a file's bytes were decoded to.
    pub(crate) fn add_saved(&mut self, name: &str, text: String, saved: &[u8]) -> FileId {
        let offsets = Offsets::between(saved, &text);
        let file = self.add(name, text);
        self.files[file.0 as usize].offsets = offsets;
        file
    }

    /// Every file, in the order in which they were read.
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// The bytes of a span in its file as saved, whatever line ends, byte order marks and loose accents that has.
    /// `None` if the file is not UTF-8, as an editor's text always is.
    pub fn saved_range(&self, span: Span) -> Option<Range<usize>> {
        let offsets = self.files[span.file.0 as usize].offsets.as_ref()?;
        Some(offsets.to_saved(span.start)..offsets.to_saved(span.end))
    }

    /// The empty span at a byte of a file as saved: the reverse of [`Sources::saved_range`].
    pub fn at_saved(&self, file: FileId, offset: usize) -> Option<Span> {
        let source = &self.files[file.0 as usize];
        let start = source.text.floor_char_boundary(source.offsets.as_ref()?.to_decoded(offset));
        Some(Span { file, start, end: start })
    }

    pub fn rename(&mut self, new_name: impl Fn(&str) -> String) {
        self.files.iter_mut().for_each(|file| file.name = new_name(&file.name));
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].name
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].text
    }

    pub fn snippet(&self, span: Span) -> &str {
        self.text(span.file).get(span.start..span.end).unwrap_or("")
    }

    /// The same on one line, with `⏎` where one rule of a block ends and the next begins.
    pub fn one_line(&self, span: Span) -> String {
        let mut text = String::new();
        for line in self.snippet(span).lines().map(str::trim).filter(|line| !line.is_empty()) {
            let goes_on =
                text.ends_with(|c| "{([,;>+-*/|=".contains(c)) || line.starts_with(['}', ')', ']', '-']);
            if !text.is_empty() {
                text += if goes_on { " " } else { " ⏎ " };
            }
            text += &line.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        text
    }

    /// The span of a whole line, counted from 1.
    pub fn line(&self, file: FileId, line: usize) -> Span {
        let source = &self.files[file.0 as usize];
        let start = source.line_starts[line.clamp(1, source.line_starts.len()) - 1];
        let length = source.text[start..].find('\n').unwrap_or(source.text.len() - start);
        Span { file, start, end: start + length }
    }

    pub fn locate(&self, span: Span) -> Location<'_> {
        let source = &self.files[span.file.0 as usize];
        let line = source.line_starts.partition_point(|&start| start <= span.start);
        let whole = self.line(span.file, line);
        let text = self.snippet(whole);
        let before = text.char_indices().take_while(|(at, _)| whole.start + at < span.start);
        Location { file: &source.name, line, column: before.count() + 1, text }
    }
}
