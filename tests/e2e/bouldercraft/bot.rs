//! A simple forager: it looks at the world and gives the joystick for one tick.
//!
//! When hungry it takes the shortest way to food, digging if it must, and when fed it waits under a roof.
//! It keeps out of the Sun's row and away from eaters and falling things. It never pushes or crafts.

use rockfall::World;
use rockfall::moves::{DOWN, LEFT, RIGHT, UP};
use std::collections::VecDeque;

const FOOD: [&str; 4] = ["Mushroom", "Lichen", "Grass", "Fruit"];
const EARTH: [&str; 3] = ["Sand", "WetSand", "Soil"];
const OPEN: [&str; 5] = ["Air", "Water", "DenseWater", "Drop", "Vapor"];
/// Above this, a fruit would be wasted.
const FULL: u32 = 800;
/// Below this, it leaves its shelter.
const HUNGRY: u32 = 400;
/// It flees from a threat this many steps away.
const WARY: usize = 4;

pub fn forage(world: &World, energy: u32) -> u8 {
    let (width, size) = (world.width(), world.cells().len());
    let info = |at: usize| &world.program().codes[world.cells()[at].index()];
    let is = |at: usize, elements: &[&str]| elements.contains(&info(at).element.as_str());
    let sides = |at: usize| [(LEFT, at - 1), (RIGHT, at + 1), (DOWN, at + width), (UP, at - width)];
    let Some(start) = (0..size).find(|&at| is(at, &["Human"])) else { return 0 };

    let threats = ["Eater", "Explosion(", "Sun", "Spark", "Rock(falling)"];
    let threats =
        Vec::from_iter((0..size).filter(|&at| threats.iter().any(|name| info(at).name.starts_with(name))));
    let room = |at: usize| {
        let steps = |to: &usize| (at % width).abs_diff(to % width) + (at / width).abs_diff(to / width);
        threats.iter().map(steps).min().unwrap_or(size)
    };
    let is_allowed = |at: usize| at >= 2 * width && !is(at - width, &["Rock"]);

    if room(start) <= WARY {
        let ways =
            sides(start).into_iter().filter(|&(_, at)| is_allowed(at) && (is(at, &OPEN) || is(at, &EARTH)));
        return ways
            .chain([(0, start)])
            .max_by_key(|&(_, at)| (room(at), is(at, &OPEN)))
            .map_or(0, |(way, _)| way);
    }
    if energy >= HUNGRY && is(start - width, &EARTH) {
        return 0;
    }
    let is_goal =
        |at: usize| if energy < FULL { is(at, &FOOD) } else { is(at - width, &EARTH) && !is(at, &FOOD) };
    let mut seen = vec![false; size];
    let mut queue = VecDeque::from([(0, start)]);
    while let Some((first_move, at)) = queue.pop_front() {
        let is_passable = at == start || is(at, &OPEN) || is(at, &EARTH);
        if std::mem::replace(&mut seen[at], true) || (at != start && (!is_allowed(at) || room(at) <= WARY)) {
            continue;
        }
        if (is_passable || is(at, &FOOD)) && is_goal(at) {
            return first_move;
        }
        if is_passable {
            queue.extend(sides(at).map(|(way, next)| (if at == start { way } else { first_move }, next)));
        }
    }
    0
}
