//! The C64's camera, natively: where it aims after a tick, and how it glides there frame by frame.

use super::Display;
use crate::shell::geometry::CUT;
use crate::shell::view::AREA;
use rockfall_rules::interpreter::World;

/// The level's pixel at the top left of the view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scroll {
    pub x: usize,
    pub y: usize,
}

/// Positions are in characters, for each axis, as in the runtime's `view.s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// The values of the `view_` variables that it was placed for.
    area: [[u32; 3]; 2],
    target: [usize; 2],
    at: [usize; 2],
    heading: [isize; 2],
    /// How far the present step of one character has come, and how far it goes in a frame, in 256ths.
    phase: u8,
    speed: u8,
    speeds: [u8; 9],
}

impl Camera {
    /// Where the camera stands when a level has been loaded or resumed.
    pub fn new(display: &Display, world: &World) -> Camera {
        let target = display.extents(world).map(|extent| extent.low);
        let (area, speeds) = (area(world), display.plan.geometry.speeds);
        let mut camera = Camera { area, target, at: target, heading: [0; 2], phase: 0, speed: 0, speeds };
        camera.aim(display, world);
        camera.settle();
        camera
    }

    /// Call this after each tick.
    pub fn aim(&mut self, display: &Display, world: &World) {
        if self.area != area(world) {
            *self = Camera::new(display, world);
        }
        let cell: [usize; 2] = world.camera().into();
        let (geometry, extents) = (&display.plan.geometry, display.extents(world));
        self.target = [0, 1].map(|axis| geometry.aim(axis, extents[axis], self.target[axis], cell[axis]));
        if (0..2).any(|axis| self.target[axis].abs_diff(self.at[axis]) >= CUT) {
            self.settle();
        }
    }

    /// Moves on by one frame, of which PAL has 50 a second.
    pub fn glide(&mut self) {
        let (phase, arrived) = self.phase.overflowing_add(self.speed);
        self.phase = if self.speed == 0 { 0 } else { phase };
        if arrived || self.speed == 0 {
            for axis in 0..2 {
                self.at[axis] += usize::from(self.heading[axis] > 0);
                self.heading[axis] = self.target[axis] as isize - self.at[axis] as isize;
                self.at[axis] -= usize::from(self.heading[axis] < 0);
            }
            let distance = self.heading[0].unsigned_abs().max(self.heading[1].unsigned_abs());
            self.speed = self.speeds[distance.min(self.speeds.len() - 1)];
        }
    }

    /// Goes at once to where gliding would end.
    pub fn settle(&mut self) {
        *self = Camera { at: self.target, heading: [0; 2], phase: 0, speed: 0, ..*self };
    }

    /// Where it is bound, in characters.
    pub(super) fn target(&self) -> [usize; 2] {
        self.target
    }

    pub fn scroll(&self) -> Scroll {
        let fine = |heading: isize| match heading {
            0 => 0,
            1.. => self.phase >> 5,
            _ => !self.phase >> 5,
        };
        let [x, y] = [0, 1].map(|axis| self.at[axis] * 8 + usize::from(fine(self.heading[axis])));
        Scroll { x, y }
    }
}

fn area(world: &World) -> [[u32; 3]; 2] {
    AREA.map(|axis| axis.map(|var| world.var(var)))
}
