//! Plays a whole `.prg` from power-on, with interrupts, RESTORE and pauses at random points, beside the interpreter.
//!
//! Before each tick, the cells, variables and generator must be the interpreter's, and so must every pixel that
//! the screen's memory makes. At the end the clock stands still, and the view must come to rest where the
//! native camera does.

use super::console::{Console, Video};
use rockfall::World;
use rockfall::codegen::Build;
use rockfall::codegen::picture::{Camera, Display, HEIGHT, Picture, Scroll, WIDTH};
use rockfall::emulator::random_moves;
use rockfall::moves::QUIT;
use rockfall::rules::Program;
use rockfall::rules::program::VarId;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// The error is a difference. Otherwise it gives how often each thing was seen.
pub fn agrees(
    program: &Arc<Program>,
    build: &Build,
    seed: u32,
    steps: usize,
) -> Result<BTreeMap<&'static str, usize>, String> {
    let mut both = Both {
        console: Console::new(&build.image, seed.into()),
        build,
        display: Display::new(program).map_err(|_| "it builds, but has no native picture")?,
        world: World::new(program.clone(), 0),
        camera: None,
        ticks_shown: 0,
        has_ticked: false,
        seen: BTreeMap::new(),
    };
    for (step, input) in random_moves(seed).take(steps).enumerate() {
        both.console.stick = input;
        both.step().map_err(|why| format!("{why}, before step {step}"))?;
    }
    both.come_to_rest()?;
    both.compare_zero_page()?;
    both.seen.insert("RESTORE pressed", both.console.restores);
    Ok(both.seen)
}

struct Both<'a> {
    console: Console<'a>,
    build: &'a Build,
    display: Display,
    world: World,
    /// There is none while a screen shows.
    camera: Option<Camera>,
    /// A tick that makes a request is not shown, and so does not animate.
    ticks_shown: usize,
    /// Whether the last call was a tick, after which only a pause has the shell resume.
    has_ticked: bool,
    seen: BTreeMap<&'static str, usize>,
}

impl Both<'_> {
    /// A label or a switch; 0 if the game has no need of it.
    fn symbol(&self, name: &str) -> u16 {
        self.build.image.symbol(name).unwrap_or(0)
    }

    fn read(&self, label: &str, bytes: usize) -> u32 {
        let bytes = (0..bytes as u16).map(|byte| self.console.cpu.peek(self.symbol(label) + byte));
        bytes.rfold(0, |sum, byte| sum << 8 | u32::from(byte))
    }

    fn count(&mut self, what: &'static str, happened: bool) {
        *self.seen.entry(what).or_default() += usize::from(happened);
    }

    fn run_until(&mut self, awaited: &str, mut done: impl FnMut(&Console) -> bool) -> Result<(), String> {
        let end = self.console.cpu.cycles() + self.console.cpu.cycle_limit;
        while self.console.cpu.cycles() < end {
            self.console.step()?;
            if done(&self.console) {
                return Ok(());
            }
        }
        let place = self.build.image.label_before(self.console.cpu.pc());
        Err(format!("{awaited} never comes: the 6502 is at {place:?}"))
    }

    /// Runs to the shell's next call of the simulation, and has the interpreter do the same.
    fn step(&mut self) -> Result<(), String> {
        let entries = ["level_load", "screen_tick", "tick", "view_enter"].map(|label| self.symbol(label));
        let (resume, mut resumed) = (self.symbol("shell_resume"), false);
        self.run_until("the next tick", |console| {
            resumed |= console.cpu.pc() == resume;
            console.called().is_some_and(|it| entries.contains(&it))
        })?;
        self.count("pauses", resumed && self.has_ticked);
        let (entry, input) = (self.console.cpu.pc(), self.console.cpu.accumulator());
        let [load, screen_tick, tick, enter] = entries.map(|label| label == entry);
        self.has_ticked = tick;
        if load || self.world.width() == 0 {
            // The shell has just seeded the generator.
            let [low, high, count, _] = self.read("random_state", 3).to_le_bytes();
            if self.symbol("USES_RANDOM") != 0 && [low, high] == [0, 0] {
                return Err("the generator has no seed".into());
            }
            self.world.set_random_state([low, high, count]);
        }
        self.compare_state()?;
        if load {
            let [level, difficulty] = [VarId::LEVEL, VarId::DIFFICULTY].map(|id| self.world.var(id) as usize);
            self.world.load(level - 1, difficulty - 1);
            self.camera = None;
            return Ok(());
        } else if enter {
            self.camera = Some(Camera::new(&self.display, &self.world));
            return Ok(());
        } else if screen_tick {
            let screen = self.read("shell_screen", 1) as usize;
            self.compare_screen(screen)?;
            self.world.screen_tick(screen, input);
        } else {
            self.compare_world()?;
            self.count("ticks with the give-up key", input & QUIT != 0);
            self.world.tick(input);
        }
        match (self.world.request(), &mut self.camera) {
            (None, Some(camera)) => camera.aim(&self.display, &self.world),
            _ => self.camera = None,
        }
        self.ticks_shown += usize::from(self.world.request().is_none());
        Ok(())
    }

    fn come_to_rest(&mut self) -> Result<(), String> {
        let Some(mut camera) = self.camera else { return Ok(()) };
        let [main_loop, beats, elapsed, frames] =
            ["main_loop", "clock_beats", "clock_elapsed", "frame_count"].map(|label| self.symbol(label));
        self.run_until("the main loop", |console| console.cpu.pc() == main_loop)?;
        self.console.cpu.poke(elapsed, &[0, 0][..1 + usize::from(self.symbol("CLOCK_WIDE"))]);
        camera.settle();
        // The slowest glide takes 16 frames over each of 20 characters.
        for _ in 0..400 {
            let still = self.read("view_speed", 1) == 0 && self.read("draw_wanted", 1) == 0;
            if still && self.scroll() == camera.scroll() {
                return self.compare_world();
            }
            self.console.cpu.poke(beats, &[0]);
            let frame = self.console.cpu.peek(frames);
            self.run_until("the next frame", |it| it.cpu.peek(frames) != frame && !it.is_in_interrupt())?;
        }
        Err(format!("the view ends at {:?}, not {:?}", self.scroll(), camera.scroll()))
    }

    fn compare_state(&self) -> Result<(), String> {
        let (world, layout, grid) = (&self.world, &self.build.layout, self.symbol("GRID"));
        for (index, code) in world.cells().iter().enumerate() {
            let (x, y) = (index % world.width(), index / world.width());
            if self.console.cpu.peek(grid + (y * layout.stride + x) as u16) != layout.bytes[code.index()] {
                return Err(format!("cell {x},{y} is not {}", world.program().codes[code.index()].name));
            }
        }
        for id in world.program().lasting_vars().filter(|id| layout.constant(*id).is_none()) {
            let var = world.program().var(id);
            if self.read(&format!("var_{}", var.name), var.bytes()) != world.var(id) {
                return Err(format!("`{}` is not {}", var.name, world.var(id)));
            }
        }
        match self.read("random_state", 3).to_le_bytes()[..3] == world.random_state() {
            true => Ok(()),
            false => Err("the generator differs".into()),
        }
    }

    /// Where the view is, to the character. The runtime keeps the top left cell, and the position's low byte.
    fn scroll(&self) -> Scroll {
        let offset = self.read("view_cells", 2).wrapping_sub(self.symbol("GRID").into()) as usize;
        let (stride, size) = (self.build.layout.stride, self.display.tile_size());
        let [x, y, ..] = self.read("view_at", 2).to_le_bytes().map(|at| usize::from(at) * 8 % size);
        Scroll { x: offset % stride * size + x, y: offset / stride * size + y }
    }

    fn compare_world(&mut self) -> Result<(), String> {
        let mut camera = self.camera.ok_or("a tick comes, but the world is not on the screen")?;
        camera.settle();
        let (scroll, goal) = (self.scroll(), camera.scroll());
        if self.read("view_target", 2).to_le_bytes()[..2] != [goal.x, goal.y].map(|at| (at / 8) as u8) {
            return Err(format!("the view is not bound for {goal:?}"));
        }
        // The view has just taken a step, and the pass that follows it is still to come.
        if self.read("draw_wanted", 1) != 0 {
            return Ok(());
        }
        self.count("worlds compared", true);
        self.count("worlds compared away from the top left", scroll != Scroll::default());
        self.count("worlds compared while the view glides", scroll != goal);
        let native = self.display.world(&self.world, scroll, self.display.frame_after(self.ticks_shown));
        let [sideways, vertically, strip] =
            ["VIEW_SCROLLS_X", "VIEW_SCROLLS_Y", "VIEW_STRIP"].map(|switch| self.symbol(switch) != 0);
        let (left, columns) = if sideways { (7, 7..311) } else { (0, 0..WIDTH) };
        let (top, rows) = if vertically { (11, 19..196) } else { (0, 8 * usize::from(strip)..HEIGHT) };
        let video = self.video(self.read("frame_memory", 1) as u8, self.world.program().look.multicolour);
        self.compare_pixels(&native, [columns, rows], |x, y| self.console.pixel(video, x - left, y - top))?;

        // An interrupt colours the status line anew in each frame, so only its characters count here.
        let memory = (self.symbol("FRAME_STATUS_MATRIX") >> 6 & 0xF0 | self.symbol("FRAME_FONT")) as u8;
        let paper = Video { memory, multicolour: false, colours: [u8::MAX; 3] };
        let (top, ink) = (if vertically { 4 } else { 0 }, self.read("text_colour", 1) as u8);
        let status = |x, y| if self.console.pixel(paper, x, y - top) == u8::MAX { 0 } else { ink };
        self.compare_pixels(&native, [0..WIDTH, top..top + 7 * usize::from(strip)], status)
    }

    fn compare_screen(&mut self, screen: usize) -> Result<(), String> {
        self.count("screens compared", true);
        let native = self.display.screen(&self.world, screen, self.display.frame_after(self.ticks_shown));
        let memory = match self.symbol("ART_TEXT_SET") {
            0 => self.read("frame_memory", 1) as u8,
            _ => (self.symbol("FRAME_WORLD_MEMORY") & 0xF0 | self.symbol("FRAME_FONT")) as u8,
        };
        let video = self.video(memory, self.read("frame_columns", 1) & 0x10 != 0);
        self.compare_pixels(&native, [0..WIDTH, 0..HEIGHT], |x, y| self.console.pixel(video, x, y))
    }

    fn video(&self, memory: u8, multicolour: bool) -> Video {
        let colours = [VarId::BACKGROUND_COLOUR, VarId::SHARED_COLOUR_1, VarId::SHARED_COLOUR_2];
        Video { memory, multicolour, colours: colours.map(|id| self.world.var(id) as u8) }
    }

    fn compare_pixels(
        &self,
        native: &Picture,
        [columns, rows]: [Range<usize>; 2],
        shown: impl Fn(usize, usize) -> u8,
    ) -> Result<(), String> {
        let mut pixels =
            rows.flat_map(|y| columns.clone().map(move |x| (x, y, native.pixels[y * WIDTH + x])));
        match pixels.find(|&(x, y, colour)| shown(x, y) != colour) {
            Some((x, y, colour)) => Err(format!("pixel {x},{y} has colour {}, not {colour}", shown(x, y))),
            None => Ok(()),
        }
    }

    /// The main program and interrupts may share only the bytes that are set aside for that.
    fn compare_zero_page(&self) -> Result<(), String> {
        let shared = self.symbol("shell_shared")..self.symbol("shell_shared_end");
        // Interrupts also read the colour variables, a byte at a time.
        let colours = ["border_colour", "background_colour", "shared_colour_1", "shared_colour_2"]
            .map(|name| self.symbol(&format!("var_{name}")));
        let in_both = |address: &u16| self.console.zero_page.iter().all(|used| used[usize::from(*address)]);
        if !in_both(&self.symbol("frame_count")) {
            return Err("the watch on the zero page sees nothing".into());
        }
        match (0..256).filter(in_both).find(|it| !shared.contains(it) && !colours.contains(it)) {
            Some(address) => Err(format!("interrupts use {:?}", self.build.image.label_before(address))),
            None => Ok(()),
        }
    }
}
