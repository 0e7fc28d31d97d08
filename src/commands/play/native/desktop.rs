//! Finds a display to open the window on, or says what is missing.

use rockfall::Error;
use winit::event_loop::EventLoop;

const WITHOUT_A_WINDOW: &str =
    "`rockfall run` needs none: it prints the world, or draws it with `--png FILE` or `--gif FILE`";

#[cfg(not(target_os = "linux"))]
pub fn connect() -> Result<EventLoop<()>, Error> {
    EventLoop::new().map_err(|_| no_display())
}

/// The window's libraries are loaded only now, and winit would panic over some that are missing.
#[cfg(target_os = "linux")]
pub fn connect() -> Result<EventLoop<()>, Error> {
    use winit::platform::{wayland::EventLoopBuilderExtWayland, x11::EventLoopBuilderExtX11};

    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let (wayland, x11) = (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"), is_set("DISPLAY"));
    let mut builder = EventLoop::builder();
    if wayland && (!x11 || linux::wayland().is_ok()) {
        linux::wayland()?;
        builder.with_wayland();
    } else if x11 {
        linux::x11()?;
        builder.with_x11();
    } else {
        return Err(no_display());
    }
    builder.build().map_err(|_| no_display())
}

fn no_display() -> Error {
    Error::message("there is no display to open a window on").hint(WITHOUT_A_WINDOW)
}

#[cfg(target_os = "linux")]
mod linux {
    use rockfall::Error;

    /// Whether it loads, its file, and Debian's package.
    type Library = (bool, &'static str, &'static str);

    pub fn wayland() -> Result<(), Error> {
        require(&[
            (wayland_sys::client::is_lib_available(), "libwayland-client", "libwayland-client0"),
            keyboard(),
        ])
    }

    pub fn x11() -> Result<(), Error> {
        require(&[
            (x11_dl::xlib::Xlib::open().is_ok(), "libX11", "libx11-6"),
            (x11_dl::xlib_xcb::Xlib_xcb::open().is_ok(), "libX11-xcb", "libx11-xcb1"),
            (x11_dl::xcursor::Xcursor::open().is_ok(), "libXcursor", "libxcursor1"),
            (x11_dl::xinput2::XInput2::open().is_ok(), "libXi", "libxi6"),
            keyboard(),
            (xkbcommon_dl::x11::xkbcommon_x11_option().is_some(), "libxkbcommon-x11", "libxkbcommon-x11-0"),
        ])
    }

    fn keyboard() -> Library {
        (xkbcommon_dl::xkbcommon_option().is_some(), "libxkbcommon", "libxkbcommon0")
    }

    fn require(libraries: &[Library]) -> Result<(), Error> {
        let missing = libraries.iter().filter(|(loads, ..)| !loads);
        let (names, packages): (Vec<&str>, Vec<&str>) =
            missing.map(|&(_, name, package)| (name, package)).unzip();
        if names.is_empty() {
            return Ok(());
        }
        Err(Error::message(format!("the window needs {}, which cannot be loaded", names.join(", ")))
            .hint(format!("on Debian or Ubuntu: `sudo apt install {}`", packages.join(" "))))
    }
}
