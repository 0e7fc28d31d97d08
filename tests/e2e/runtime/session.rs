//! A game in VICE, with the playthrough and the native picture keeping step. Of VICE they take only the input, the
//! random numbers' seed, and how far the view has glided.

use crate::vice::{Options, Register, Screenshot, Vice};
use rockfall::codegen::Build;
use rockfall::codegen::picture::{Actors, Camera, Display, Picture, Scroll, WIDTH};
use rockfall::rules::interpreter::{Playthrough, Stage};
use rockfall::rules::program::Code;
use rockfall::{Game, World};

pub struct Session {
    pub vice: Vice,
    pub build: Build,
    pub display: Display,
    pub camera: Camera,
    /// The world after each of the last few ticks, the newest last.
    worlds: Vec<World>,
    /// What glides in each of them.
    casts: Vec<Actors>,
    is_ntsc: bool,
    /// The input of each tick, on a screen or in the world.
    pub inputs: Vec<u8>,
    playthrough: Playthrough,
    /// The screen of the last tick.
    screen: Option<usize>,
    /// Where the view is in the frame that has just been shown, and in the next.
    scrolls: [Scroll; 2],
}

pub fn build(game: &Game) -> Build {
    game.build().unwrap()
}

impl Session {
    /// Boots the game, and runs it up to its first tick.
    pub fn boot(game: &Game, options: &Options) -> Option<Session> {
        let build = build(game);
        let vice = Vice::boot(&build.image.prg, build.image.symbols.clone(), options)?;
        let (display, world) = (Display::of(&game.blueprint()).unwrap(), World::of(game.blueprint(), 0));
        let camera = Camera::new(&display, &world);
        let scrolls = [Scroll::default(); 2];
        let (playthrough, worlds, inputs) = (Playthrough::power_on(world.clone()), vec![world], Vec::new());
        let (casts, is_ntsc) = (vec![Actors::default()], options.ntsc);
        let mut session = Session {
            vice,
            build,
            display,
            camera,
            worlds,
            casts,
            is_ntsc,
            inputs,
            playthrough,
            screen: None,
            scrolls,
        };
        session.await_tick();
        Some(session)
    }

    pub fn world(&self) -> &World {
        self.worlds.last().unwrap()
    }

    pub fn scroll(&self) -> Scroll {
        self.scrolls[0]
    }

    /// Runs until a tick begins, which the interpreter then has played.
    pub fn await_tick(&mut self) {
        let before = self.inputs.len();
        while self.inputs.len() == before {
            self.advance();
        }
    }

    /// Runs until the beam is below the picture.
    pub fn next_frame(&mut self) {
        while self.advance() != "irq_bottom" {}
    }

    /// The cells in the C64's memory.
    pub fn cells(&mut self) -> Vec<Code> {
        let (width, height, layout) = (self.world().width(), self.world().height(), &self.build.layout);
        let grid = self.vice.read(self.vice.address("GRID"), layout.stride * height);
        let code = |byte| Code(layout.bytes.iter().position(|known| known == byte).unwrap() as u8);
        grid.chunks(layout.stride).flat_map(|row| row[..width].iter().map(code)).collect()
    }

    /// Checks that the frame is, pixel for pixel, the native picture of a recent tick. The cells and the
    /// animation may be a tick apart, but each must be whole; the status line's digits may change one by one.
    #[track_caller]
    pub fn check_frame(&mut self) {
        let shot = self.vice.screenshot();
        let strip =
            if self.build.image.symbol("VIEW_STRIP") == Some(1) && self.screen.is_none() { 8 } else { 0 };
        let below = (strip + 4 * usize::from(self.build.image.symbol("VIEW_SCROLLS_Y").unwrap())) * WIDTH;
        if !self.recent_pictures().any(|picture| picture.pixels[below..] == shot.pixels[below..]) {
            self.fail(&shot);
        }
        let recent = Vec::from_iter(self.worlds.iter().map(|world| self.picture(world, 0)));
        let steady = (0..below).all(|at| recent.iter().any(|picture| picture.pixels[at] == shot.pixels[at]));
        if !steady || shot.border != [recent[0].border] {
            self.fail(&shot);
        }
    }

    /// Runs with the joystick centred until nothing moves. Then the C64 must show exactly the native picture, with
    /// the view where the native camera settles.
    #[track_caller]
    pub fn check_at_rest(&mut self) {
        self.vice.joystick(0);
        (0..3).for_each(|_| self.await_tick());
        self.camera.settle();
        for _ in 0..100 {
            self.next_frame();
            if self.screen.is_some() || self.scrolls == [self.camera.scroll(); 2] {
                break;
            }
        }
        if self.screen.is_none() {
            assert_eq!(self.scroll(), self.camera.scroll(), "after {} ticks", self.inputs.len());
        }
        self.check_shot(|session, frame| session.picture(session.world(), frame));
    }

    /// Checks that the last frame is all of this picture, at one of the latest frames of animation.
    #[track_caller]
    pub fn check_shot(&mut self, picture: impl Fn(&Session, usize) -> Picture) {
        let shot = self.vice.screenshot();
        let frames = self.recent_animation();
        let same = |picture: Picture| picture.pixels == shot.pixels && [picture.border] == shot.border[..];
        if !frames.map(|frame| picture(self, frame)).any(same) {
            self.fail(&shot);
        }
    }

    fn recent_animation(&self) -> impl Iterator<Item = usize> + Clone {
        (0..3).map(|ago| self.display.frame_after(self.playthrough.ticks_shown().saturating_sub(ago)))
    }

    fn picture(&self, world: &World, frame: usize) -> Picture {
        match self.screen {
            Some(screen) => self.display.screen(world, screen, frame),
            None => self.display.world(world, self.scroll(), frame),
        }
    }

    /// All that the last few ticks can look like, the newest first.
    fn recent_pictures(&self) -> impl Iterator<Item = Picture> {
        let ticks = self.worlds.iter().zip(&self.casts).rev();
        let states = ticks.flat_map(|tick| self.recent_animation().map(move |frame| (tick, frame)));
        states.flat_map(move |((world, actors), frame)| {
            let tiles = self.picture(world, frame);
            actors.frames(&self.display, self.is_ntsc).map(move |actors| {
                let mut picture = tiles.clone();
                self.display.draw_actors(&mut picture, world, &actors, self.scroll(), frame);
                picture
            })
        })
    }

    /// Runs to the next thing that the interpreter must follow, and gives its label.
    fn advance(&mut self) -> &'static str {
        let labels = ["irq_bottom", "tick", "screen_tick", "level_load", "view_enter"];
        let known =
            Vec::from_iter(labels.into_iter().filter(|label| self.build.image.symbol(label).is_some()));
        let label = self.vice.run_to_any(&known);
        match label {
            "irq_bottom" => self.scrolls = [self.scrolls[1], self.read_scroll()],
            "view_enter" => {
                (self.camera, self.screen) = (Camera::new(&self.display, self.world()), None);
                *self.casts.last_mut().unwrap() = Actors::new(&self.display, self.world(), &self.camera);
            }
            _ => self.step(label),
        }
        label
    }

    /// Has the playthrough take the step that the C64 is about to, which must be the one that is due.
    fn step(&mut self, label: &str) {
        let (stage, screen) = (self.playthrough.stage(), self.playthrough.screen());
        match screen {
            Some(screen) => {
                assert_eq!((label, self.vice.register(Register::X).into()), ("screen_tick", screen))
            }
            None => assert_eq!(label, if stage == Stage::Loading { "level_load" } else { "tick" }),
        }
        if stage == Stage::Loading || self.playthrough.loaded().is_none() {
            let state = self.vice.read(self.vice.address("random_state"), 3);
            self.playthrough.world_mut().set_random_state(state.try_into().unwrap());
        }
        let input = self.vice.register(Register::A) as u8;
        self.playthrough.step(input, &mut ()).unwrap();
        let world = self.playthrough.world().clone();
        if stage == Stage::Loading {
            self.worlds.clear();
            self.casts.clear();
        } else {
            self.screen = screen;
            self.inputs.push(input);
        }
        let mut actors = self.casts.last().filter(|_| stage == Stage::World).cloned().unwrap_or_default();
        if stage == Stage::World {
            self.camera.aim(&self.display, &world);
            actors.follow(&self.display, &world, &self.camera);
        }
        self.casts.push(actors);
        self.casts.drain(..self.casts.len().saturating_sub(3));
        self.worlds.push(world);
        self.worlds.drain(..self.worlds.len().saturating_sub(3));
    }

    /// The scroll that the runtime has chosen for the next frame. It keeps only the low byte of the position.
    fn read_scroll(&mut self) -> Scroll {
        let state = self.vice.read(self.vice.address("view_at"), 4);
        let phase = self.vice.number("view_phase", 1) as u8;
        let mut settled = self.camera;
        settled.settle();
        let axis = |axis: usize, target: usize| {
            let at =
                (target / 8).wrapping_add_signed((state[axis].wrapping_sub((target / 8) as u8) as i8).into());
            let fine = [!phase >> 5, 0, phase >> 5][((state[2 + axis] as i8).signum() + 1) as usize];
            at.wrapping_mul(8) + usize::from(fine)
        };
        Scroll { x: axis(0, settled.scroll().x), y: axis(1, settled.scroll().y) }
    }

    /// Saves both pictures, side by side, where they outlast the test.
    #[track_caller]
    fn fail(&self, shot: &Screenshot) -> ! {
        let wrong = |picture: &Picture| {
            Vec::from_iter((0..shot.pixels.len()).filter(|at| picture.pixels[*at] != shot.pixels[*at]))
        };
        let nearest = self.recent_pictures().min_by_key(|picture| wrong(picture).len()).unwrap();
        let rows =
            shot.pixels.chunks(WIDTH).zip(nearest.pixels.chunks(WIDTH)).flat_map(|(a, b)| a.iter().chain(b));
        let rgb = rows.flat_map(|colour| rockfall::formats::palette::RGB[usize::from(*colour & 15)]);
        let name = std::thread::current().name().unwrap().replace("::", "-");
        let path = format!("{}/{name}.ppm", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, Vec::from_iter(b"P6 640 200 255\n".iter().copied().chain(rgb))).unwrap();
        let wrong = Vec::from_iter(wrong(&nearest).into_iter().map(|at| (at % WIDTH, at / WIDTH)));
        panic!(
            "at {:?}, {} pixels differ, from {:?} to {:?}; the border is {:?}; VICE's picture is on the left of {path}",
            self.scroll(),
            wrong.len(),
            wrong.first(),
            wrong.last(),
            shot.border
        );
    }
}
