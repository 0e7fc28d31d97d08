//! What the running game must have room for: variables, scratch values, and a border round the world.
//!
//! It grows as the phases find what the game uses.

use super::built_in;
use super::eval::ControlVars;
use super::sizes::Sizes;
use super::value::Const;
use crate::blueprint::{Additions, Disguise, Layers, Saves, TurnService, Turns};
use crate::program::*;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Storage {
    pub vars: Vec<Var>,
    /// What each variable that is not a number can hold.
    pub options: BTreeMap<VarId, Vec<Const>>,
    /// The author's name for each declared variable.
    pub written_names: BTreeMap<VarId, String>,
    identifiers: BTreeSet<String>,
    /// By how many are in use below it, and its largest value.
    scratch: BTreeMap<(usize, u32), VarId>,
    pub cursors: usize,
    pub slots: usize,
    pub reach: Offset,
    pub layers: Option<Layers>,
    pub stick: Option<VarId>,
    pub wrap: Option<VarId>,
    pub turns: Turns,
    pub saves: Option<Saves>,
    pub disguises: Vec<Disguise>,
    pub wardrobe: crate::blueprint::wardrobe::Wardrobe,
    pub drafts: super::look::Drafts,
    /// The cell for each tile that comes from a CharPad project.
    pub charpad_cells: Vec<(std::ops::RangeInclusive<u32>, Code)>,
    pub gliding: crate::blueprint::Gliding,
    pub stick_on_screen: bool,
    pub controls: ControlVars,
    pub music: super::music::MusicVars,
    pub history: super::history::Needs,
    /// A counter for each period of `every`, on a screen or not.
    pub counters: BTreeMap<(bool, u32), VarId>,
    /// The periods that the screen being checked uses.
    pub screen_periods: BTreeSet<u32>,
    /// Variables that a declaration made side by side.
    pub lists: BTreeSet<Vec<VarId>>,
    /// Those of them that are indexed at run time.
    indexed: BTreeSet<Vec<VarId>>,
    pub sizes: Sizes,
}

/// How many scratch values are in use.
#[derive(Clone, Copy, Default)]
pub struct Scratch {
    pub vars: usize,
    pub cursors: usize,
    pub slots: usize,
}

impl Storage {
    /// The built-in variables and the camera's cursor.
    pub fn new() -> Storage {
        let mut storage = Storage { cursors: 1, ..Storage::default() };
        for variable in built_in::VARIABLES {
            let id = storage.add(variable.name, variable.max, variable.lifetime);
            debug_assert_eq!(id, variable.id);
            let var = &mut storage.vars[id.0];
            (var.min, var.initial) = (variable.min, variable.initial);
        }
        storage
    }

    pub fn var(&self, id: VarId) -> &Var {
        &self.vars[id.0]
    }

    /// As the author writes it.
    pub fn name(&self, id: VarId) -> &str {
        self.written_names.get(&id).unwrap_or(&self.var(id).name)
    }

    /// A variable from 0 to `max` that starts at 0.
    pub fn add(&mut self, name: &str, max: u32, lifetime: Lifetime) -> VarId {
        let mut name = name.to_string();
        while !self.identifiers.insert(name.clone()) {
            name.push('_');
        }
        self.vars.push(Var { name, min: 0, max, initial: 0, lifetime, declared: false, options: Vec::new() });
        VarId(self.vars.len() - 1)
    }

    /// A `bool` that each level starts as false.
    pub fn add_flag(&mut self, name: &str) -> VarId {
        let var = self.add(name, 1, Lifetime::Level);
        self.vars[var.0].options = ["false", "true"].map(String::from).into();
        self.options.insert(var, [false, true].map(Const::Bool).into());
        var
    }

    /// The scratch variable to take while `below` others are in use.
    pub fn scratch_var(&mut self, below: usize, max: u32) -> VarId {
        if let Some(var) = self.scratch.get(&(below, max)) {
            return *var;
        }
        let var = self.add(&format!("scratch_{}", self.scratch.len()), max, Lifetime::Scratch);
        self.scratch.insert((below, max), var);
        var
    }

    /// As if every scratch value so far were in use.
    pub fn all_scratch(&self) -> Scratch {
        let vars = self.scratch.keys().next_back().map_or(0, |(below, _)| below + 1);
        Scratch { vars, cursors: self.cursors - 1, slots: self.slots }
    }

    /// Notes that a key picks among these variables.
    pub fn index(&mut self, vars: &[VarId]) {
        if !self.indexed.contains(vars) {
            self.indexed.extend(self.lists.get(vars).cloned());
        }
    }

    /// Whether no action can change it while a rule runs.
    pub fn is_steady(&self, var: VarId) -> bool {
        self.var(var).lifetime == Lifetime::Scratch || self.stick == Some(var) || self.controls.is_stick(var)
    }

    /// A bound that the number never passes.
    pub fn most(&self, number: &Num) -> u32 {
        number.bound(&|var| self.var(var).max, [crate::limits::WORLD_SIDE as u32; 2])
    }

    pub fn install(self, program: &mut Program, additions: &mut Additions) {
        program.vars = self.vars;
        (program.cursors, program.slots, program.reach) = (self.cursors, self.slots, self.reach);
        additions.layers = self.layers;
        additions.controls = self.controls.controls();
        additions.stick = self.stick;
        additions.wrap = self.wrap;
        additions.saves = self.saves;
        additions.disguises = self.disguises;
        additions.wardrobe = self.wardrobe;
        additions.gliding = self.gliding;
        additions.turns = self.turns;
        if additions.turns.services.iter().any(|(_, service)| *service != TurnService::Wake) {
            let has_rules = |code: &Code| !program.tick[code.index()].is_empty();
            additions.turns.asked = CellSet::all(program.codes.len()).iter().filter(has_rules).collect();
        }
        additions.lists = self.indexed.into_iter().collect();
        additions.size_limit = self.sizes.limit;
        additions.written_names = self.written_names;
    }
}
