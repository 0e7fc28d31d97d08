//! The whole checked game, which is what every stage takes.
//!
//! The types in [`crate::program`] have open fields and exhaustive enums, and were released so: they cannot
//! grow. All that the language has gained since is in [`Additions`], and a [`Blueprint`] joins the two.

mod controls;
mod disguises;
mod game_steps;
mod gliding;
mod indexed;
mod journal;
pub(crate) mod layers;
mod music;
mod ornaments;
#[doc(hidden)]
pub mod pages;
mod saves;
mod size_limit;
mod turns;
#[doc(hidden)]
pub mod wardrobe;
mod wrap;

pub use controls::{Control, Controls};
pub use disguises::Disguise;
pub use game_steps::GameStep;
pub use gliding::{Actor, Drawing, Glider, Gliding};
pub use indexed::Indexed;
pub use journal::{Journal, JournalService};
pub use layers::Layers;
pub use music::*;
pub use saves::Saves;
pub use size_limit::SizeLimit;
pub use turns::{TurnService, Turns};
pub use wrap::Wrap;

use crate::import::MapKey;
use crate::program::{PassId, VarId};
use crate::{Program, Sources};
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

/// A [`Program`] and its [`Additions`]. Clones share both.
#[derive(Clone, Debug)]
pub struct Blueprint {
    program: Arc<Program>,
    additions: Arc<Additions>,
}

/// What a game declares that a [`Program`] has no place for. The default adds nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Additions {
    pub controls: Controls,
    /// By the span of the step of a test that each stands in for.
    pub game_steps: BTreeMap<crate::Span, GameStep>,
    /// The variable that holds the joystick's direction, if a rule reads `stick`. It is 0 when centred.
    pub stick: Option<VarId>,
    /// The variable `wrap`, if the game speaks of it. It holds a [`Wrap`], and only loading a level sets it.
    pub wrap: Option<VarId>,
    /// The `together` rules, which run between `before_tick` and the scan, for each cell in scan order. They write
    /// only `here` and run no pass, and their writes take effect when all cells have had their turn.
    pub together: Option<PassId>,
    pub turns: Turns,
    pub music: Music,
    pub journal: Option<Journal>,
    pub saves: Option<Saves>,
    /// A later one wins.
    pub disguises: Vec<Disguise>,
    #[doc(hidden)]
    pub wardrobe: wardrobe::Wardrobe,
    #[doc(hidden)]
    pub pages: pages::Pages,
    pub gliding: Gliding,
    pub layers: Option<Layers>,
    /// After [`Blueprint::spread`], the layers that the game had.
    pub spread: Option<Layers>,
    pub(crate) map_key: MapKey,
    /// The variables of each list that is indexed at run time. They are alike, and their ids follow one another.
    pub lists: Vec<Vec<VarId>>,
    pub size_limit: Option<SizeLimit>,
    /// The author's name for each declared variable. See [`Blueprint::var_name`].
    pub(crate) written_names: BTreeMap<VarId, String>,
}

impl Blueprint {
    /// Joins a program to the additions that [`crate::compile`] left in its sources.
    pub fn new(program: impl Into<Arc<Program>>, sources: &Sources) -> Blueprint {
        Blueprint { program: program.into(), additions: sources.additions.clone() }
    }

    pub(crate) fn of(program: Arc<Program>, additions: Additions) -> Blueprint {
        Blueprint { program, additions: additions.into() }
    }

    /// A program with no additions.
    pub fn bare(program: impl Into<Arc<Program>>) -> Blueprint {
        Blueprint { program: program.into(), additions: Arc::default() }
    }

    /// Other parts in place of these, for a game that plays the same.
    pub(crate) fn with(&self, program: Program, change: impl FnOnce(&mut Additions)) -> Blueprint {
        let mut additions = (*self.additions).clone();
        change(&mut additions);
        Blueprint { program: program.into(), additions: additions.into() }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn additions(&self) -> &Additions {
        &self.additions
    }

    /// The variable that the author calls so, or else the one with that identifier.
    pub fn variable(&self, name: &str) -> Option<VarId> {
        let declared = self.additions.written_names.iter().find(|(_, written)| *written == name);
        declared.map(|(var, _)| *var).or_else(|| self.lasting_vars().find(|var| self.var(*var).name == name))
    }

    /// A variable as the author writes it, such as `best[1]`. Its own `name` is an identifier for generated code.
    pub fn var_name(&self, var: VarId) -> &str {
        self.additions.written_names.get(&var).unwrap_or(&self.program.var(var).name)
    }
}

impl Deref for Blueprint {
    type Target = Program;

    fn deref(&self) -> &Program {
        &self.program
    }
}
