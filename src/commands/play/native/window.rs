//! The window itself: hands the keys, the mouse and the time to an [`Editor`], and shows what comes of them.

use super::editor::{Command, Editor, FRAME};
use super::paint::{Layout, Scene};
use rockfall::{Error, moves};
use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::window::{Window, WindowId};

/// After a longer stall than this many frames, the game goes on from where it was instead of racing.
const MOST_FRAMES_BEHIND: u32 = 5;
/// How far a touchpad scrolls for one click of a wheel.
const WHEEL_PIXELS: f32 = 40.0;

type Surface = softbuffer::Surface<Rc<Window>, Rc<Window>>;
type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Returns when the window is closed.
pub fn run(editor: &mut Editor) -> Result<(), Error> {
    let events = EventLoop::new().map_err(|_| {
        Error::message("there is no display to open a window on").hint(
            "`rockfall run` needs none: it prints the world, or draws it with `--png FILE` or `--gif FILE`",
        )
    })?;
    let mut app = App {
        editor,
        surface: None,
        scene: None,
        next_frame: Instant::now(),
        down: BTreeSet::new(),
        modifiers: ModifiersState::empty(),
        wheel: 0.0,
        outcome: Ok(()),
    };
    let ended = events.run_app(&mut app).map_err(Box::from);
    app.outcome.and(ended).map_err(|why| Error::message(format!("the window failed: {why}")))
}

struct App<'a> {
    editor: &'a mut Editor,
    surface: Option<Surface>,
    scene: Option<Scene>,
    next_frame: Instant,
    down: BTreeSet<KeyCode>,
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
                self.editor.hold(0);
            }
            WindowEvent::CursorMoved { position, .. } => {
                let layout = self.surface.as_ref().map(|surface| layout(surface.window()));
                self.editor.point(
                    layout.and_then(|layout| layout.pixel_at(position.x as usize, position.y as usize)),
                );
            }
            WindowEvent::CursorLeft { .. } => self.editor.point(None),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                self.editor.press(state.is_pressed())
            }
            WindowEvent::MouseInput { button: MouseButton::Right, .. } => self.editor.command(Command::Pick),
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel -= match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / WHEEL_PIXELS,
                };
                self.editor.command(Command::Brush(self.wheel as isize));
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
                self.editor.frame();
                self.next_frame += FRAME;
            }
            let scene = Some(Scene::of(self.editor));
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
        let [width, height] = Layout::window_size(room, text_zoom(scale)).map(|side| side as u32);
        let attributes = Window::default_attributes()
            .with_title(format!("{} - Rockfall", self.editor.player.game.name))
            .with_inner_size(PhysicalSize::new(width, height));
        let window = Rc::new(events.create_window(attributes)?);
        self.surface = Some(Surface::new(&softbuffer::Context::new(window.clone())?, window)?);
        Ok(())
    }

    fn draw(&mut self) -> Fallible<()> {
        let (Some(surface), Some(scene)) = (&mut self.surface, &self.scene) else { return Ok(()) };
        let (size, scale) = (surface.window().inner_size(), surface.window().scale_factor());
        if let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height)) {
            surface.resize(width, height)?;
            let mut buffer = surface.buffer_mut()?;
            Layout::new(pixels(size), text_zoom(scale)).paint(scene, &mut buffer);
            buffer.present()?;
        }
        Ok(())
    }

    fn key(&mut self, events: &ActiveEventLoop, event: &KeyEvent) {
        let pressed = event.state.is_pressed();
        if pressed && (self.modifiers.control_key() || self.modifiers.super_key()) {
            if event.logical_key.as_ref() == Key::Character("q") {
                events.exit();
            }
        } else if let PhysicalKey::Code(code) = event.physical_key
            && input_bit(code) != 0
        {
            self.down.retain(|down| *down != code);
            self.down.extend(pressed.then_some(code));
            self.editor.hold(self.down.iter().fold(0, |bits, code| bits | input_bit(*code)));
        } else if let Some(command) = command(event.logical_key.as_ref(), self.modifiers.shift_key())
            && pressed
            && !(event.repeat && matches!(command, Command::Pause | Command::Restart))
        {
            self.editor.command(command);
        }
    }
}

/// The joystick's keys go by their place on the keyboard, whatever its layout.
fn input_bit(code: KeyCode) -> u8 {
    match code {
        KeyCode::ArrowUp | KeyCode::KeyW => moves::UP,
        KeyCode::ArrowDown | KeyCode::KeyS => moves::DOWN,
        KeyCode::ArrowLeft | KeyCode::KeyA => moves::LEFT,
        KeyCode::ArrowRight | KeyCode::KeyD => moves::RIGHT,
        KeyCode::Space => moves::FIRE,
        KeyCode::Escape => moves::QUIT,
        _ => 0,
    }
}

fn command(key: Key<&str>, shift: bool) -> Option<Command> {
    Some(match key {
        Key::Character("p" | "P") => Command::Pause,
        Key::Character("r" | "R") => Command::Restart,
        Key::Character(".") => Command::Step,
        Key::Character(",") | Key::Named(NamedKey::Backspace) => Command::Back,
        Key::Character("-") => Command::Slower,
        Key::Character("+" | "=") => Command::Faster,
        Key::Named(NamedKey::PageUp) => Command::Level(-1),
        Key::Named(NamedKey::PageDown) => Command::Level(1),
        Key::Named(NamedKey::Tab) => Command::Brush(if shift { -1 } else { 1 }),
        _ => return None,
    })
}

fn layout(window: &Window) -> Layout {
    Layout::new(pixels(window.inner_size()), text_zoom(window.scale_factor()))
}

fn pixels(size: PhysicalSize<u32>) -> [usize; 2] {
    [size.width as usize, size.height as usize]
}

fn text_zoom(scale_factor: f64) -> usize {
    ((scale_factor + 0.25) as usize).max(1)
}
