//! Holds the frames that a C64 shows against the native picture, knowing nothing of how the runtime draws.
//!
//! A frame does not say how far its view has scrolled, except within a character. So the likely places are
//! tried, beginning with where the native camera has glided to.

use crate::World;
use crate::codegen::picture::{Actors, Camera, Display, Picture, Scroll, WIDTH};
use crate::rules::interpreter::{Playthrough, Stage};
use rockfall_emulator::{C64, Frame, Standard, Watcher};
use std::collections::VecDeque;

/// A frame may show any of this many latest ticks. A game that is making up for a long tick plays two in a frame.
const RECENT_TICKS: usize = 6;
/// In characters. A view that is further from its goal cuts to it.
const FURTHEST_BEHIND: usize = 21;
/// The places to try before a frame counts as torn.
const LIKELY_PLACES: usize = 20;
/// The most that a sprite and its cell can change in a picture.
const PIXELS_OF_A_SPRITE: usize = 24 * 21 + 16 * 16;

#[derive(Clone)]
pub struct Viewer {
    display: Display,
    /// That of the C64 whose frames it has seen.
    standard: Standard,
    /// The newest first, since the world came on the screen.
    recent: VecDeque<Shown>,
    camera: Option<Camera>,
    /// Where the last frame that matched had its view.
    scroll: Scroll,
    /// The last frame that was judged, and whether it was torn.
    judged: Option<(Frame, bool)>,
    /// After a request, the frames that may still show what came before.
    stale: usize,
    frames: usize,
    torn: usize,
}

#[derive(Clone)]
struct Shown {
    world: World,
    actors: Actors,
    screen: Option<usize>,
    animation: usize,
}

impl Viewer {
    /// Takes a game at power-on.
    pub fn new(display: Display, playthrough: &Playthrough) -> Viewer {
        let (recent, scroll, standard) = (VecDeque::new(), Scroll::default(), Standard::Pal);
        let mut viewer = Viewer {
            display,
            standard,
            recent,
            camera: None,
            scroll,
            judged: None,
            stale: 0,
            frames: 0,
            torn: 0,
        };
        viewer.follow(playthrough);
        viewer
    }

    /// Call this after each step of the game.
    pub fn follow(&mut self, playthrough: &Playthrough) {
        let world = playthrough.world();
        let mut actors = self.recent.front().map(|shown| shown.actors.clone()).unwrap_or_default();
        match (playthrough.stage(), &mut self.camera) {
            (Stage::World, Some(camera)) if !playthrough.entered() => {
                camera.aim(&self.display, world);
                actors.follow(&self.display, world, camera);
            }
            (Stage::Paused, _) => return,
            (Stage::World, _) => {
                let camera = self.camera.insert(Camera::new(&self.display, world));
                actors = Actors::new(&self.display, world, camera);
                self.recent.clear();
            }
            _ => self.camera = None,
        }
        let animation = self.display.frame_after(playthrough.ticks_shown());
        self.stale = if world.request().is_some() { 2 } else { self.stale };
        self.recent.truncate(RECENT_TICKS - 1);
        self.recent.push_front(Shown {
            world: world.clone(),
            actors,
            screen: playthrough.screen(),
            animation,
        });
    }

    /// How many frames of the world it has been shown, if the C64 draws them.
    pub fn frames(&self) -> usize {
        self.frames
    }

    /// How many of those showed no single tick's map.
    pub fn torn(&self) -> usize {
        self.torn
    }

    /// Whether the last frame that matched had its view where the native camera comes to rest.
    pub fn is_at_rest(&self) -> bool {
        self.camera.is_none_or(|camera| goal(camera) == self.scroll)
    }

    /// Checks that a frame, which comes this many from now, is the latest picture in every pixel.
    pub fn compare(&mut self, frame: &Frame, frames_ahead: usize) -> Result<(), String> {
        let Some(shown) = self.recent.front() else { return Ok(()) };
        let mut nearest: Option<(usize, Picture)> = None;
        for scroll in self.places(frame, frames_ahead) {
            let picture = match shown.screen {
                Some(screen) => self.display.screen(&shown.world, screen, shown.animation),
                None => self.nearest(frame, shown, scroll, shown.animation),
            };
            if picture.border != frame.border() {
                return Err(format!("the border has colour {}, not {}", frame.border(), picture.border));
            }
            let wrong = differences(frame, &picture).count();
            if wrong == 0 {
                self.scroll = scroll;
                return Ok(());
            } else if nearest.as_ref().is_none_or(|(least, _)| wrong < *least) {
                nearest = Some((wrong, picture));
            }
        }
        let Some((wrong, picture)) = nearest else { return Err("the view is nowhere".into()) };
        let (x, y) = differences(frame, &picture).next().unwrap_or_default();
        let colour = frame.pixels()[(Frame::TOP + y) * Frame::WIDTH + Frame::LEFT + x];
        let native = picture.pixels[y * WIDTH + x];
        Err(format!("pixel {x},{y} has colour {colour} on the C64, not {native}; {wrong} differ in all"))
    }

    /// The place at which a frame shows one of the latest ticks' maps, at one of the latest frames of animation.
    fn find_map(&self, frame: &Frame) -> Option<Scroll> {
        let mut animations = Vec::from_iter(self.recent.iter().map(|shown| shown.animation));
        animations.dedup();
        let shows = |shown: &Shown, scroll: Scroll, animation: usize| {
            let picture = self.nearest(frame, shown, scroll, animation);
            differences(frame, &picture)
                .all(|(x, y)| self.display.cell_at(&shown.world, scroll, x, y).is_none())
        };
        self.places(frame, 0).into_iter().take(LIKELY_PLACES).find(|&scroll| {
            self.recent.iter().any(|shown| animations.iter().any(|&it| shows(shown, scroll, it)))
        })
    }

    /// The picture of a tick that is most like a frame, of those that its sprites make as they glide.
    fn nearest(&self, frame: &Frame, shown: &Shown, scroll: Scroll, animation: usize) -> Picture {
        let tiles = self.display.world(&shown.world, scroll, animation);
        let covered = shown.actors.count() * PIXELS_OF_A_SPRITE;
        if covered == 0 || differences(frame, &tiles).nth(covered).is_some() {
            return tiles;
        }
        let (mut nearest, mut least) = (tiles.clone(), usize::MAX);
        for actors in shown.actors.frames(&self.display, self.standard == Standard::Ntsc) {
            let mut picture = tiles.clone();
            self.display.draw_actors(&mut picture, &shown.world, &actors, scroll, animation);
            match differences(frame, &picture).take(least).count() {
                0 => return picture,
                wrong if wrong < least => (nearest, least) = (picture, wrong),
                _ => {}
            }
        }
        nearest
    }

    /// Where a frame's view could be, the likeliest first.
    fn places(&self, frame: &Frame, frames_ahead: usize) -> Vec<Scroll> {
        let Some(mut camera) = self.camera else { return vec![Scroll::default()] };
        (0..frames_ahead).for_each(|_| camera.glide());
        let (gliding, goal) = (camera.scroll(), goal(camera));
        // A view that has not scrolled is shifted by 7 pixels to the right and down.
        let [across, down] = frame.shift();
        let along = |shift: Option<u8>, unscrolled: u8, goal: usize| {
            let Some(shift) = shift else { return vec![goal] };
            let fine = usize::from(unscrolled.wrapping_sub(shift) % 8);
            let characters = (goal / 8).saturating_sub(FURTHEST_BEHIND)..=goal / 8 + FURTHEST_BEHIND;
            characters.map(|character| character * 8 + fine).collect()
        };
        let (columns, rows) = (along(across, 7, goal.x), along(down, 7, goal.y));
        let mut places =
            Vec::from_iter(rows.iter().flat_map(|&y| columns.iter().map(move |&x| Scroll { x, y })));
        let distance = |a: Scroll, b: Scroll| a.x.abs_diff(b.x) + a.y.abs_diff(b.y);
        places.sort_by_cached_key(|&place| {
            let nearest =
                distance(place, gliding).min(distance(place, self.scroll)).min(distance(place, goal));
            (nearest / 8, distance(place, gliding))
        });
        places
    }
}

impl Watcher for Viewer {
    fn frame(&mut self, c64: &mut C64) {
        self.standard = c64.standard();
        let Some(camera) = &mut self.camera else { return };
        camera.glide();
        if self.stale > 0 {
            self.stale -= 1;
            return;
        }
        let is_blank = |frame: &Frame| frame.window().flatten().all(|&colour| colour == frame.border());
        let Some(frame) = c64.frame().filter(|frame| !is_blank(frame)) else { return };
        if self.judged.as_ref().is_none_or(|(last, _)| last != frame) {
            let place = self.find_map(frame);
            self.scroll = place.unwrap_or(self.scroll);
            self.judged = Some((frame.clone(), place.is_none()));
        }
        self.frames += 1;
        self.torn += usize::from(matches!(self.judged, Some((_, true))));
    }
}

fn goal(mut camera: Camera) -> Scroll {
    camera.settle();
    camera.scroll()
}

/// The column and row of each pixel that differs.
fn differences(frame: &Frame, picture: &Picture) -> impl Iterator<Item = (usize, usize)> {
    let rows = frame.window().zip(picture.pixels.chunks(WIDTH)).enumerate();
    let differing = rows.filter(|(_, (shown, native))| shown != native);
    differing
        .flat_map(|(y, (shown, native))| (0..WIDTH).filter(|&x| shown[x] != native[x]).map(move |x| (x, y)))
}
