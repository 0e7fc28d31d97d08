//! Which cells are sprites after a tick, and where each has come from. `glide.s` has the terms, and does the same.

use super::{Camera, Display};
use crate::c64::sprite;
use crate::shell::sprites::{
    MARGIN, MOST_DOUBT, MOST_FOUND, MOST_GONE, NTSC_FRAME_MS, OTHER_LOOK, Sprites, stride,
};
use rockfall_rules::interpreter::World;
use rockfall_rules::program::{Code, VarId};
use std::ops::Range;

const PAL_FRAME_MS: usize = 20;
/// Facings are right, down, left and up.
const DOWN: usize = 1;

/// In characters. A view that jumps further leaves the cast behind.
const NEAR: Range<isize> = -128..128;

type Cell = [usize; 2];

/// What glides in a world. In a game with no `glide` it is nothing, and costs nothing.
#[derive(Clone, Debug, Default)]
pub struct Actors {
    /// For each cell, its actor when it was last on the stage, and whether to make an entry even if that is the same.
    was: Vec<Option<(usize, bool)>>,
    /// By axis: the cells of the next tick's stage, and those of them that are not margin.
    stage: [Range<usize>; 2],
    view: [Range<usize>; 2],
    /// Where the camera was going when that stage was set, in characters.
    goal: [usize; 2],
    pub(super) cast: Vec<Entry>,
    /// Of the tick, and since it.
    tick_ms: usize,
    frames: usize,
    is_ntsc: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub cell: Cell,
    pub actor: usize,
    /// The actor whose art it shows.
    pub worn: usize,
    pub under: Code,
    pub facing: usize,
    /// By axis, from its cell to the one that it has come from.
    pub way: [isize; 2],
    /// 256ths of a cell that it has still to go, at this tick and at the next.
    start: u8,
    end: u8,
}

impl Actors {
    /// As they stand when a level has been loaded or resumed, and the camera put on it.
    pub fn new(display: &Display, world: &World, camera: &Camera) -> Actors {
        let mut actors = Actors::default();
        if display.sprites.is_some() {
            actors.was = vec![None; world.width() * world.height()];
            actors.set_stage(display, world, camera);
            actors.follow(display, world, camera);
        }
        actors
    }

    /// Call this after each tick, once the camera has been aimed.
    pub fn follow(&mut self, display: &Display, world: &World, camera: &Camera) {
        let Some(sprites) = &display.sprites else { return };
        let looks = display.looks(world);
        let mut search =
            Search { sprites, looks: &looks, width: world.width(), found: Vec::new(), gone: Vec::new() };
        for index in search.compare(&mut self.was, &self.stage) {
            search.trace(index);
        }
        let claims = search.found.iter().filter_map(|entry| self.inherit(*entry, sprites));
        let mut claims = Vec::from_iter(claims);
        claims.sort_by_key(|(key, _)| *key);
        self.cast = claims.into_iter().map(|(_, entry)| entry).take(sprite::COUNT).collect();
        for Entry { cell: [x, y], actor, .. } in &self.cast {
            self.was[y * world.width() + x] = Some((*actor, true));
        }
        if sprites.gliding.has_stand_ins() {
            let vars = world.vars_after(&display.plan.paging.pages.tile_code);
            self.cast.iter_mut().for_each(|entry| entry.worn = sprites.gliding.worn(entry.actor, &vars));
        }
        let is_near =
            |axis: usize| NEAR.contains(&(camera.target()[axis] as isize - self.goal[axis] as isize));
        if !(0..2).all(is_near) {
            self.cast.clear();
        }
        (self.tick_ms, self.frames) = (world.var(VarId::TICK_MS) as usize, 1);
        self.set_stage(display, world, camera);
    }

    /// Moves on by one frame, of which PAL has 50 a second.
    pub fn glide(&mut self) {
        self.frames = self.frames.saturating_add(1);
    }

    /// Goes at once to where gliding would end, if no tick came.
    pub fn settle(&mut self) {
        self.frames = usize::MAX;
    }

    /// Each frame that a C64 can show until the next tick, from the first to the one in which all have come to rest.
    pub fn frames(&self, display: &Display, is_ntsc: bool) -> impl Iterator<Item = Actors> {
        let first = Actors { was: Vec::new(), frames: 1, is_ntsc, ..self.clone() };
        std::iter::successors(Some(first), move |actors| {
            let sprites = display.sprites.as_ref()?;
            let is_moving = actors.cast.iter().any(|entry| actors.left(entry, sprites) > entry.end);
            is_moving.then(|| Actors { frames: actors.frames + 1, ..actors.clone() })
        })
    }

    /// How many cells are sprites.
    pub fn count(&self) -> usize {
        self.cast.len()
    }

    /// The 256ths of a cell that an entry has still to go in this frame.
    pub(super) fn left(&self, entry: &Entry, sprites: &Sprites) -> u8 {
        let frame_ms = if self.is_ntsc { NTSC_FRAME_MS } else { PAL_FRAME_MS };
        let rate = (255 * frame_ms).div_ceil(self.tick_ms.max(1)).min(255);
        let gone = rate.div_ceil(sprites.gliding.actors[entry.actor].ticks).saturating_mul(self.frames);
        entry.start.saturating_sub(gone.min(255) as u8).max(entry.end)
    }

    fn set_stage(&mut self, display: &Display, world: &World, camera: &Camera) {
        let (geometry, extents) = (&display.plan.geometry, display.extents(world));
        self.goal = camera.target();
        for (axis, extent) in extents.into_iter().enumerate() {
            let (goal, scale) = (camera.target()[axis], geometry.scale);
            let margin = if geometry.scrolls[axis] { MARGIN } else { 0 };
            let end = (goal + margin).min(extent.high) + (extent.cells * scale).min(geometry.window[axis]);
            // A sprite cannot slide under the status line.
            let first = if axis == 0 {
                goal.saturating_sub(margin).max(extent.low) / scale
            } else {
                goal.div_ceil(scale)
            };
            self.stage[axis] = first..end.div_ceil(scale);
            self.view[axis] = goal / scale..goal / scale + extent.cells;
        }
    }

    /// The entry as it goes on from the last cast, after its claim to a sprite, if it has one. The least claim wins.
    fn inherit(&self, mut entry: Entry, sprites: &Sprites) -> Option<((bool, usize, bool), Entry)> {
        let actor = &sprites.gliding.actors[entry.actor];
        // The runtime keeps only the low bytes.
        let source = step(entry.cell, entry.way).map(|place| place as u8);
        let is_same = |old: &&Entry| {
            old.cell.map(|place| place as u8) == source
                && sprites.gliding.actors[old.actor].rank == actor.rank
        };
        let old = self.cast.iter().find(is_same);
        match (entry.way, old) {
            ([0, 0], None) => {}
            ([0, 0], Some(old)) => (entry.way, entry.facing, entry.start) = (old.way, old.facing, old.end),
            ([across, down], _) => {
                entry.facing = if across != 0 { across + 1 } else { down + 2 } as usize;
                entry.start = stride(actor) * actor.ticks as u8;
            }
        }
        entry.end = entry.start.saturating_sub(stride(actor));
        let is_in_margin = (0..2).any(|axis| !self.view[axis].contains(&entry.cell[axis]));
        (entry.start > 0 || actor.has_sprite).then_some(((is_in_margin, actor.rank, old.is_none()), entry))
    }
}

fn step(cell: Cell, way: [isize; 2]) -> Cell {
    [0, 1].map(|axis| cell[axis].wrapping_add_signed(way[axis]))
}

/// One tick's look at the stage.
struct Search<'a> {
    sprites: &'a Sprites,
    looks: &'a [Code],
    width: usize,
    found: Vec<Entry>,
    /// The cells that an actor has left, until another is taken to have come from there.
    gone: Vec<Option<(Cell, usize)>>,
}

impl Search<'_> {
    /// Gives the indices of the entries that are new in their cells.
    fn compare(&mut self, was: &mut [Option<(usize, bool)>], stage: &[Range<usize>; 2]) -> Vec<usize> {
        let mut newcomers = Vec::new();
        for cell in stage[1].clone().flat_map(|y| stage[0].clone().rev().map(move |x| [x, y])) {
            let (now, was) = (self.entry(cell), &mut was[cell[1] * self.width + cell[0]]);
            let (actor, before) = (now.map(|entry| entry.actor), was.map(|(actor, _)| actor));
            if *was == actor.map(|actor| (actor, false)) {
                continue;
            }
            *was = actor.map(|actor| (actor, self.sprites.gliding.actors[actor].has_sprite));
            if let Some(before) = before.filter(|_| before != actor && self.gone.len() < MOST_GONE) {
                self.gone.push(Some((cell, before)));
            }
            if let Some(index) = now.and_then(|entry| self.add(entry)) {
                newcomers.extend((before != actor).then_some(index));
            }
        }
        newcomers
    }

    fn entry(&self, cell: Cell) -> Option<Entry> {
        let glider = self.sprites.gliding.glider(self.looks[cell[1] * self.width + cell[0]])?;
        Some(Entry {
            cell,
            actor: glider.actor,
            worn: glider.actor,
            under: glider.under,
            facing: DOWN,
            way: [0; 2],
            start: 0,
            end: 0,
        })
    }

    fn add(&mut self, entry: Entry) -> Option<usize> {
        (self.found.len() < MOST_FOUND).then(|| {
            self.found.push(entry);
            self.found.len() - 1
        })
    }

    /// Gives a newcomer its way, from the nearest cell that one like it has left.
    fn trace(&mut self, mut index: usize) {
        let (Entry { cell, actor, .. }, actors) = (self.found[index], &self.sprites.gliding.actors);
        let doubts = self.gone.iter().enumerate().filter_map(|(at, gone)| {
            let (left, other) = gone.filter(|(_, other)| actors[*other].rank == actors[actor].rank)?;
            let distance = left[0].abs_diff(cell[0]) + left[1].abs_diff(cell[1]);
            Some((2 * distance + if other == actor { 0 } else { OTHER_LOOK }, at, left))
        });
        let Some((_, gone, left)) = doubts.min().filter(|(doubt, ..)| *doubt <= MOST_DOUBT) else { return };

        // A file of actors that look alike changes only at its ends. So this walks back along it.
        loop {
            let cell = self.found[index].cell;
            let way = [0, 1].map(|axis| left[axis] as isize - cell[axis] as isize);
            let is_near = way.iter().all(|way| way.abs() <= 1);
            let steps =
                [[way[0].signum(), 0], [0, way[1].signum()]].into_iter().filter(|step| *step != [0, 0]);
            let follower =
                |way| Some((way, self.entry(step(cell, way)).filter(|entry| entry.actor == actor)?));
            let follower = steps.filter(|_| !(is_near && way.contains(&0))).find_map(follower);
            let Some((way, follower)) = follower else {
                if is_near {
                    (self.found[index].way, self.gone[gone]) = (way, None);
                }
                return;
            };
            self.found[index].way = way;
            let known = self.found.iter().position(|entry| entry.cell == follower.cell);
            let Some(next) = known.or_else(|| self.add(follower)) else { return };
            index = next;
        }
    }
}
