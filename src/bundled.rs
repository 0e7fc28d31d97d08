//! The games that come with Rockfall, embedded by `build.rs`.

/// A game that needs no files.
#[derive(Clone, Copy, Debug)]
pub struct Bundled {
    pub name: &'static str,
    /// Each file's path within the game's folder, and its content.
    pub files: &'static [(&'static str, &'static [u8])],
}

impl Bundled {
    /// In order of name.
    pub fn all() -> &'static [Bundled] {
        static ALL: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/games.rs"));
        ALL
    }

    pub fn named(name: &str) -> Option<&'static Bundled> {
        Bundled::all().iter().find(|game| game.name == name)
    }
}
