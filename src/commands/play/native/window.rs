//! The window itself: hands the keys, the mouse and the time to a [`Desk`], and shows what comes of them.

use super::desk::Desk;
use super::paint::{Layout, Scene};
use super::{desktop, keys};
use rockfall::Error;
use rockfall::formats::controls::Input;
use rockfall_player::{Command, FRAME_MS};
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::{Window, WindowId};

const FRAME: Duration = Duration::from_millis(FRAME_MS as u64);
/// After a longer stall than this many frames, the game goes on from where it was instead of racing.
const MOST_FRAMES_BEHIND: u32 = 5;
/// How far a touchpad scrolls for one click of a wheel.
const WHEEL_PIXELS: f32 = 40.0;

type Surface = softbuffer::Surface<Rc<Window>, Rc<Window>>;
type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Returns when the window is closed.
pub fn run(desk: &mut Desk) -> Result<(), Error> {
    let events = desktop::connect()?;
    let mut app = App {
        scene: Scene::of(desk, 0),
        desk,
        page: 0,
        surface: None,
        next_frame: Instant::now(),
        down: BTreeMap::new(),
        modifiers: ModifiersState::empty(),
        wheel: 0.0,
        outcome: Ok(()),
    };
    let ended = events.run_app(&mut app).map_err(Box::from);
    app.outcome.and(ended).map_err(|why| Error::message(format!("the window failed: {why}")))
}

struct App<'a> {
    desk: &'a mut Desk,
    surface: Option<Surface>,
    scene: Scene,
    /// Which of the variables show, if there is no room for all.
    page: usize,
    next_frame: Instant,
    down: BTreeMap<KeyCode, Input>,
    modifiers: ModifiersState,
    /// Scrolling that has not yet come to a whole click.
    wheel: f32,
    outcome: Fallible<()>,
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.surface.is_none() {
            self.outcome = self.open(events);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested if self.outcome.is_ok() => self.outcome = self.draw(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(events, &event),
            WindowEvent::Focused(false) => {
                self.down.clear();
                self.desk.editor.hold(Input::default());
            }
            WindowEvent::CursorMoved { position, .. } => {
                let layout = self.surface.as_ref().map(|surface| self.layout(surface.window()));
                self.desk.editor.point(
                    layout.and_then(|layout| layout.pixel_at(position.x as usize, position.y as usize)),
                );
            }
            WindowEvent::CursorLeft { .. } => self.desk.editor.point(None),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                self.desk.editor.press(state.is_pressed())
            }
            WindowEvent::MouseInput { button: MouseButton::Right, .. } => {
                self.desk.editor.command(Command::Pick)
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel -= match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / WHEEL_PIXELS,
                };
                self.desk.editor.command(Command::Brush(self.wheel as isize));
                self.wheel = self.wheel.fract();
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.outcome.is_err() {
            return events.exit();
        }
        let now = Instant::now();
        if now > self.next_frame + FRAME * MOST_FRAMES_BEHIND {
            self.next_frame = now;
        }
        if self.next_frame <= now {
            while self.next_frame <= now {
                self.desk.frame();
                self.next_frame += FRAME;
            }
            let scene = Scene::of(self.desk, self.page);
            if let Some(surface) = self.surface.as_ref().filter(|_| scene != self.scene) {
                self.scene = scene;
                surface.window().request_redraw();
            }
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}

impl App<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Fallible<()> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let (room, scale) =
            monitor.map_or(([0, 0], 1.0), |monitor| (pixels(monitor.size()), monitor.scale_factor()));
        let [width, height] =
            Layout::window_size(&self.scene, room, text_zoom(scale)).map(|side| side as u32);
        let attributes = Window::default_attributes()
            .with_title(format!("{} - Rockfall", self.desk.game.name))
            .with_inner_size(PhysicalSize::new(width, height));
        let window = Rc::new(events.create_window(attributes)?);
        self.surface = Some(Surface::new(&softbuffer::Context::new(window.clone())?, window)?);
        Ok(())
    }

    fn draw(&mut self) -> Fallible<()> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let (size, scale) = (surface.window().inner_size(), surface.window().scale_factor());
        if let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height)) {
            surface.resize(width, height)?;
            let mut buffer = surface.buffer_mut()?;
            Layout::new(&self.scene, pixels(size), text_zoom(scale)).paint(&self.scene, &mut buffer);
            buffer.present()?;
        }
        Ok(())
    }

    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        let place = if let PhysicalKey::Code(code) = event.physical_key { Some(code) } else { None };
        if !event.state.is_pressed() {
            place.and_then(|place| self.down.remove(&place));
            return self.hold();
        }
        let (label, plain_label) = (event.logical_key.as_ref(), event.key_without_modifiers());
        let for_window = (self.modifiers.control_key() || self.modifiers.super_key())
            && !matches!(label, Key::Named(NamedKey::Control));
        let controls = &self.desk.editor.player().rules().program.additions().controls;
        let control =
            place.and_then(|place| keys::control(controls, place, [label.clone(), plain_label.as_ref()]));
        if let Some((place, input)) = place.zip(control).filter(|_| !for_window) {
            self.down.insert(place, input);
            return self.hold();
        }
        match (keys::command(label.clone(), self.modifiers.shift_key()), label) {
            (Some(Command::Pause | Command::Restart), _) if event.repeat => {}
            (Some(command), _) => self.desk.editor.command(command),
            (None, Key::Character("q")) if for_window => events.exit(),
            (None, Key::Character("v" | "V")) => self.page += 1,
            (None, _) => {}
        }
    }

    fn hold(&mut self) {
        self.desk.editor.hold(self.down.values().fold(Input::default(), |all, input| all | *input));
    }

    fn layout(&self, window: &Window) -> Layout {
        Layout::new(&self.scene, pixels(window.inner_size()), text_zoom(window.scale_factor()))
    }
}

fn pixels(size: PhysicalSize<u32>) -> [usize; 2] {
    [size.width as usize, size.height as usize]
}

fn text_zoom(scale_factor: f64) -> usize {
    ((scale_factor + 0.25) as usize).max(1)
}
