//! Runs a program in VICE, with no display and on free ROMs. The machine runs only inside the `run_` methods.
//!
//! Labels of the runtime that tests can use: `start`; `level_load`, where `random_state` has just been seeded;
//! `tick` and `tick_end`; `screen_tick`; and `irq_bottom`, reached once a frame, below the picture.

pub mod batch;
mod monitor;
pub mod record;

use crate::support::Process;
use crate::support::{self, TempDir};
use monitor::Monitor;
use std::collections::BTreeMap;
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

const ROM_FOLDERS: [&str; 2] = ["/usr/share/open-roms/C64", "/usr/local/share/open-roms/C64"];
const CIA2_TIMERS: u16 = 0xDD04;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub ntsc: bool,
    /// Fills RAM with noise before the program is loaded.
    pub dirty_ram: bool,
    /// An X display on which to open a window, for real key presses. There is then no joystick, as VICE's
    /// simulated one holds some of the keyboard's lines down.
    pub display: Option<String>,
    /// Leaves the joystick out for the same reason: with those lines down, reading the keys takes longer.
    pub no_joystick: bool,
}

pub struct Vice {
    monitor: Monitor,
    labels: BTreeMap<String, u16>,
    /// The checkpoint's number, by address.
    breakpoints: BTreeMap<u16, Vec<u8>>,
    ntsc: bool,
    has_joystick: bool,
    _process: Process,
    _folder: TempDir,
}

/// What the VIC showed, as colour numbers.
pub struct Screenshot {
    /// 320 by 200.
    pub pixels: Vec<u8>,
    /// Every colour that lies around them.
    pub border: Vec<u8>,
}

impl Options {
    pub fn ntsc(ntsc: bool) -> Options {
        Options { ntsc, ..Options::default() }
    }
}

impl Vice {
    /// Boots a file that `rockfall build` wrote, with the labels beside it. See [`Vice::boot`].
    pub fn boot_file(prg: &Path, options: &Options) -> Option<Vice> {
        let labels = std::fs::read_to_string(prg.with_extension("lbl")).unwrap();
        let label = |line: &str| {
            let (address, name) = line.strip_prefix("al C:")?.split_once(" .")?;
            Some((name.to_string(), u16::from_str_radix(address, 16).ok()?))
        };
        Vice::boot(&std::fs::read(prg).unwrap(), labels.lines().filter_map(label).collect(), options)
    }

    /// Loads and RUNs a program, and stops at the address in its BASIC line. Without VICE, the test is skipped.
    pub fn boot(prg: &[u8], labels: BTreeMap<String, u16>, options: &Options) -> Option<Vice> {
        let roms = support::have(&["x64sc"]).then(roms)??;
        let folder = support::folder(&[]);
        let file = folder.path().join("game.prg");
        std::fs::write(&file, prg).unwrap();
        let (process, socket) = launch(&roms, folder.path(), options);
        let mut vice = Vice {
            monitor: Monitor::new(socket),
            labels,
            breakpoints: BTreeMap::new(),
            ntsc: options.ntsc,
            has_joystick: options.display.is_none() && !options.no_joystick,
            _process: process,
            _folder: folder,
        };

        let digits = prg[7..]
            .iter()
            .skip_while(|byte| !byte.is_ascii_digit())
            .take_while(|byte| byte.is_ascii_digit());
        let entry = digits.fold(0, |number, digit| number * 10 + u16::from(digit - b'0'));
        let checkpoint = vice.checkpoint(entry, entry, 4);
        let name = file.to_str().unwrap().as_bytes();
        vice.monitor.ask(monitor::AUTOSTART, &[&[1, 0, 0, name.len() as u8], name].concat());
        assert_eq!(vice.monitor.stop(), entry);
        vice.monitor.ask(monitor::CHECKPOINT_DELETE, &checkpoint);
        vice.joystick(0);
        if vice.has_joystick {
            vice.second_joystick(0);
        }
        // The second CIA's timers, chained, count cycles for `cycles`.
        vice.write(CIA2_TIMERS, &[0xFF; 4]);
        vice.write(0xDD0F, &[0x51]);
        vice.write(0xDD0E, &[0x11]);
        Some(vice)
    }

    #[track_caller]
    pub fn address(&self, label: &str) -> u16 {
        *self.labels.get(label).unwrap_or_else(|| panic!("there is no label {label}"))
    }

    /// Runs until the 6502 is about to execute the label. If it is there already, until the next time.
    pub fn run_to(&mut self, label: &str) {
        self.run_to_any(&[label]);
    }

    /// Gives the label that was reached first.
    pub fn run_to_any<'a>(&mut self, labels: &[&'a str]) -> &'a str {
        let addresses: Vec<u16> = labels.iter().map(|label| self.address(label)).collect();
        self.break_at(&addresses);
        let reached = self.monitor.resume();
        labels[addresses.iter().position(|address| *address == reached).unwrap()]
    }

    /// Runs until the 6502 has written to one of these addresses.
    pub fn run_to_write(&mut self, first: u16, last: u16) {
        self.break_at(&[]);
        let checkpoint = self.checkpoint(first, last, 2);
        self.monitor.resume();
        self.monitor.ask(monitor::CHECKPOINT_DELETE, &checkpoint);
    }

    /// Stops below the picture, so a screenshot then shows one whole frame.
    pub fn run_frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.run_to("irq_bottom"));
    }

    /// Sets joystick 2, in the bits of `formats::moves`. The runtime reads it once a frame, so set it at the
    /// `tick` before the one that should see it.
    pub fn joystick(&mut self, input: u8) {
        assert!(self.has_joystick || input == 0);
        if self.has_joystick {
            self.monitor.ask(monitor::JOYPORT_SET, &[1, 0, !(input & 0x1F), 0]);
        }
    }

    /// The same for the joystick in port 1.
    pub fn second_joystick(&mut self, input: u8) {
        self.monitor.ask(monitor::JOYPORT_SET, &[0, 0, !(input & 0x1F), 0]);
    }

    /// Memory as the 6502 sees it now.
    pub fn read(&mut self, address: u16, length: usize) -> Vec<u8> {
        self.monitor.ask(monitor::MEMORY_GET, &span(false, address, length))[2..].to_vec()
    }

    /// Writes as the 6502 would, so chips take notice.
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        self.monitor.ask(monitor::MEMORY_SET, &[&span(true, address, bytes.len()), bytes].concat());
    }

    /// The little-endian number at a label.
    pub fn number(&mut self, label: &str, bytes: usize) -> u32 {
        self.read(self.address(label), bytes)
            .iter()
            .rev()
            .fold(0, |number, byte| number << 8 | u32::from(*byte))
    }

    pub fn register(&mut self, register: Register) -> u16 {
        let reply = self.monitor.ask(monitor::REGISTERS_GET, &[0]);
        let entry = reply[2..].chunks(4).find(|entry| entry[1] == register as u8).unwrap();
        u16::from_le_bytes([entry[2], entry[3]])
    }

    pub fn set_register(&mut self, register: Register, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.monitor.ask(monitor::REGISTERS_SET, &[0, 1, 0, 3, register as u8, low, high]);
    }

    /// Cycles since the boot, give or take a constant.
    pub fn cycles(&mut self) -> u32 {
        !u32::from_le_bytes(self.read(CIA2_TIMERS, 4).try_into().unwrap())
    }

    pub fn seconds(&mut self) -> f64 {
        f64::from(self.cycles()) / if self.ntsc { 1_022_727.0 } else { 985_248.0 }
    }

    pub fn screenshot(&mut self) -> Screenshot {
        let reply = self.monitor.ask(monitor::DISPLAY_GET, &[1, 0]);
        let word = |at: usize| usize::from(u16::from_le_bytes([reply[at], reply[at + 1]]));
        // On PAL, the picture starts a line above where VICE says.
        let (stride, left, top) = (word(4), word(8), word(10) - usize::from(!self.ntsc));
        let buffer = &reply[4 + word(0) + 4..];
        let at = |x: usize, y: usize| buffer[y * stride + x];
        let pixels = (0..320 * 200).map(|index| at(left + index % 320, top + index / 320)).collect();
        let sides = (top - 8..top + 208).flat_map(|y| [at(left - 4, y), at(left + 324, y)]);
        let ends = (left..left + 320).flat_map(|x| [at(x, top - 1), at(x, top + 200)]);
        let border = Vec::from_iter(sides.chain(ends).collect::<std::collections::BTreeSet<u8>>());
        Screenshot { pixels, border }
    }

    /// Makes these the only breakpoints. Those that stay cost no talk with VICE.
    fn break_at(&mut self, addresses: &[u16]) {
        for (_, checkpoint) in self.breakpoints.extract_if(.., |address, _| !addresses.contains(address)) {
            self.monitor.ask(monitor::CHECKPOINT_DELETE, &checkpoint);
        }
        for &address in addresses {
            if !self.breakpoints.contains_key(&address) {
                let checkpoint = self.checkpoint(address, address, 4);
                self.breakpoints.insert(address, checkpoint);
            }
        }
    }

    /// Stops on an access: 2 a store, 4 an execution. Gives the checkpoint's number.
    fn checkpoint(&mut self, first: u16, last: u16, access: u8) -> Vec<u8> {
        let body = [&first.to_le_bytes()[..], &last.to_le_bytes(), &[1, 1, access, 0]].concat();
        self.monitor.ask(monitor::CHECKPOINT_SET, &body)[..4].to_vec()
    }
}

/// By the monitor's numbers.
#[derive(Clone, Copy, Debug)]
pub enum Register {
    A = 0,
    X = 1,
    Pc = 3,
    Stack = 4,
}

fn span(side_effects: bool, address: u16, length: usize) -> [u8; 8] {
    let ([first_low, first_high], [last_low, last_high]) =
        (address.to_le_bytes(), (address + (length - 1) as u16).to_le_bytes());
    [side_effects.into(), first_low, first_high, last_low, last_high, 0, 0, 0]
}

fn roms() -> Option<PathBuf> {
    let found = ROM_FOLDERS.iter().map(PathBuf::from).find(|folder| folder.join("kernal").exists());
    if found.is_none() {
        support::skip("open-roms");
    }
    found
}

fn launch(roms: &Path, home: &Path, options: &Options) -> (Process, TcpStream) {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut command = Command::new("x64sc");
    match &options.display {
        Some(display) => command.env("DISPLAY", display).arg("-default"),
        None if options.no_joystick => command.args(["-console", "-default"]),
        None => {
            command.args(["-console", "-default", "-controlport1device", "37", "-controlport2device", "37"])
        }
    };
    command.env("HOME", home);
    for rom in ["kernal", "basic", "chargen"] {
        command.arg(format!("-{rom}")).arg(roms.join(rom));
    }
    command.args([
        "-drive8type",
        "0",
        "+sound",
        "-warp",
        "-autostartprgmode",
        "1",
        "+autostart-delay-random",
    ]);
    command.args(["-binarymonitor", "-binarymonitoraddress"]);
    command.arg(format!("ip4://{address}")).arg(if options.ntsc { "-ntsc" } else { "-pal" });
    if options.dirty_ram {
        command.args(["-raminitrandomchance", "5000"]);
    }
    let mut process = Process(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    loop {
        if let Ok(socket) = TcpStream::connect(address) {
            return (process, socket);
        }
        assert!(process.0.try_wait().unwrap().is_none(), "VICE ended before its monitor opened");
        std::thread::sleep(Duration::from_millis(20));
    }
}
