//! The checked program: all that the interpreter and the back ends know of a game.
//!
//! Every id in it is in range, every name is resolved, and every tick ends.

mod cells;
mod code;
mod importer;
mod look;
mod test;
pub(crate) mod upcoming;

pub use cells::*;
pub use code::*;
pub use importer::*;
pub use look::*;
pub use test::*;

use crate::Span;

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Indexed by [`Code`]. There are 1 to 255.
    pub codes: Vec<CodeInfo>,
    pub edge: Code,
    pub empty: Code,
    /// Indexed by [`VarId`]; the built-in ones come first.
    pub vars: Vec<Var>,
    /// The source rules, indexed by [`RuleId`]. One of them may stand in many bodies.
    pub rules: Vec<Rule>,
    /// The scan's rules for each code; empty for one that has none.
    pub tick: Vec<Vec<Stmt>>,
    pub passes: Vec<Pass>,
    /// These three run outside the scan, with `here` at the top left cell.
    pub start: Vec<Stmt>,
    pub before_tick: Vec<Stmt>,
    pub after_tick: Vec<Stmt>,
    pub cursors: usize,
    pub slots: usize,
    /// How far beyond the edge a place can lie, sideways and vertically.
    pub reach: Offset,
    /// What the camera follows.
    pub follow: CellSet,
    /// By level, then by difficulty. There are at most 255, and each has the same number of difficulties.
    pub levels: Vec<Vec<Level>>,
    /// The `bdcff` block, if the game has one.
    pub importer: Option<Importer>,
    pub look: Look,
    pub screens: Vec<Screen>,
    pub sounds: Vec<Sound>,
    pub tests: Vec<Test>,
}

#[derive(Clone, Debug)]
pub struct CodeInfo {
    /// As the language writes it: `Gem(falling)`.
    pub name: String,
    /// The element's name alone.
    pub element: String,
    pub letter: char,
}

#[derive(Clone, Debug)]
pub struct Var {
    /// Unique, and an identifier in C and assembly. `best[1]` is `best_1`.
    pub name: String,
    pub min: u32,
    pub max: u32,
    pub initial: u32,
    pub lifetime: Lifetime,
    /// Whether the author declared it, rather than the language.
    pub declared: bool,
    /// If it holds a word, direction or element, the name of each value.
    pub options: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    /// Set whenever a level is loaded.
    Level,
    /// Set at power-on.
    Kept,
    /// Set before each use; back ends need not agree on it.
    Scratch,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub span: Span,
    /// Its file, line and text, for comments in generated code.
    pub source: String,
}

#[derive(Clone, Debug)]
pub struct Pass {
    pub name: String,
    /// Indexed by [`Code`].
    pub bodies: Vec<Vec<Stmt>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Level {
    pub name: String,
    /// Where its name stands. A test's picture has none.
    pub span: Option<Span>,
    /// Its number in the file that it came from, from 1.
    pub number: usize,
    pub width: usize,
    pub height: usize,
    /// In scan order.
    pub cells: Vec<Code>,
    /// Starting values, in range, of [`Lifetime::Level`] variables.
    pub values: Vec<(VarId, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VarId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PassId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(pub usize);

/// The built-in variables, which the language reference describes.
impl VarId {
    pub const LEVEL: VarId = VarId(0);
    pub const DIFFICULTY: VarId = VarId(1);
    pub const LEVELS: VarId = VarId(2);
    pub const DIFFICULTIES: VarId = VarId(3);
    pub const LEVEL_NUMBER: VarId = VarId(4);
    pub const WIDTH: VarId = VarId(5);
    pub const HEIGHT: VarId = VarId(6);
    pub const TICK_MS: VarId = VarId(7);
    pub const BORDER_COLOUR: VarId = VarId(8);
    pub const BACKGROUND_COLOUR: VarId = VarId(9);
    pub const SHARED_COLOUR_1: VarId = VarId(10);
    pub const SHARED_COLOUR_2: VarId = VarId(11);
    pub const INK_COLOUR: VarId = VarId(12);
    pub const VIEW_LEFT: VarId = VarId(13);
    pub const VIEW_TOP: VarId = VarId(14);
    pub const VIEW_WIDTH: VarId = VarId(15);
    pub const VIEW_HEIGHT: VarId = VarId(16);
    /// A [`Request`], or 0. The rules clear it at the start of each tick.
    pub const REQUEST: VarId = VarId(17);
    /// An index into [`Look::messages`].
    pub const MESSAGE: VarId = VarId(18);
}

/// What a tick asks for when it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Load the level that [`VarId::LEVEL`] and [`VarId::DIFFICULTY`] name.
    Play,
    /// Go back to the world; if no level has been loaded yet, the same as `Play`.
    Resume,
    /// An index into [`Program::screens`].
    Show(usize),
}

impl Request {
    pub fn encode(self) -> u32 {
        match self {
            Request::Play => 1,
            Request::Resume => 2,
            Request::Show(screen) => 3 + screen as u32,
        }
    }

    pub fn decode(value: u32) -> Option<Request> {
        match value {
            0 => None,
            1 => Some(Request::Play),
            2 => Some(Request::Resume),
            _ => Some(Request::Show(value as usize - 3)),
        }
    }
}

impl Program {
    pub fn var(&self, id: VarId) -> &Var {
        &self.vars[id.0]
    }

    /// Every body of code: each code's `tick` and passes, the screens, and the blocks around the scan.
    pub fn bodies(&self) -> impl Iterator<Item = &Vec<Stmt>> {
        let passes = self.passes.iter().flat_map(|pass| &pass.bodies);
        let screens = self.screens.iter().map(|screen| &screen.tick);
        let phases = [&self.start, &self.before_tick, &self.after_tick];
        self.tick.iter().chain(passes).chain(screens).chain(phases)
    }

    /// The variables that last from tick to tick, on which all back ends agree.
    pub fn lasting_vars(&self) -> impl Iterator<Item = VarId> {
        (0..self.vars.len()).map(VarId).filter(|id| self.var(*id).lifetime != Lifetime::Scratch)
    }

    /// Replaces the levels, and the variables that count them.
    pub fn set_levels(&mut self, levels: Vec<Vec<Level>>) {
        self.vars[VarId::LEVELS.0].initial = levels.len() as u32;
        self.vars[VarId::DIFFICULTIES.0].initial = levels.first().map_or(1, Vec::len) as u32;
        self.levels = levels;
        upcoming::fill(self);
    }

    /// Drops all levels but one. The rules still see its number and the old count, and can choose no other.
    pub fn keep_level(&mut self, level: usize) {
        self.levels = vec![self.levels.swap_remove(level)];
        self.vars[VarId::LEVEL.0].fix(level as u32 + 1);
    }

    /// The same for one difficulty of each level.
    pub fn keep_difficulty(&mut self, difficulty: usize) {
        for level in &mut self.levels {
            *level = vec![level.swap_remove(difficulty)];
        }
        self.vars[VarId::DIFFICULTY.0].fix(difficulty as u32 + 1);
    }

    /// What loading a level sets each [`Lifetime::Level`] variable to, in order of id.
    pub fn level_values(&self, level: &Level) -> Vec<(VarId, u32)> {
        let value = |id: VarId| match id {
            VarId::LEVEL_NUMBER => level.number as u32,
            VarId::WIDTH => level.width as u32,
            VarId::HEIGHT => level.height as u32,
            _ => level.values.iter().rfind(|(var, _)| *var == id).map_or(self.var(id).initial, |set| set.1),
        };
        let ids = (0..self.vars.len()).map(VarId);
        ids.filter(|id| self.var(*id).lifetime == Lifetime::Level).map(|id| (id, value(id))).collect()
    }

    /// The column and row of the last cell of a level that the camera follows, or else the top left.
    pub fn camera_start(&self, level: &Level) -> (usize, usize) {
        let at = level.cells.iter().rposition(|code| self.follow.contains(*code)).unwrap_or(0);
        (at % level.width, at / level.width)
    }
}

impl Var {
    /// Leaves it only this value, whatever a rule sets it to.
    pub fn fix(&mut self, value: u32) {
        (self.min, self.max, self.initial) = (value, value, value);
    }

    /// How many bytes hold it: 1, 2 or 3.
    pub fn bytes(&self) -> usize {
        (self.max.max(1).ilog2() / 8 + 1) as usize
    }

    /// One of its values, as the language writes it.
    pub fn show(&self, value: u32) -> String {
        self.options.get(value as usize).cloned().unwrap_or_else(|| value.to_string())
    }
}
