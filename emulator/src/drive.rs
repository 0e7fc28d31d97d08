//! A stand-in for a disk drive: sequential files by name, the command that scratches one, and the status channel.
//!
//! It takes no time to find a file or to write one.

use std::collections::{BTreeMap, VecDeque};

const COMMAND_CHANNEL: u8 = 15;
/// The upper half of a secondary address.
const CLOSE: u8 = 0xE0;
const OPEN: u8 = 0xF0;

/// What the status channel can say.
const OK: &str = "00, OK";
const SCRATCHED: &str = "01, FILES SCRATCHED";
const PROTECTED: &str = "26,WRITE PROTECT ON";
const UNKNOWN: &str = "31,SYNTAX ERROR";
const NOT_FOUND: &str = "62,FILE NOT FOUND";
const EXISTS: &str = "63,FILE EXISTS";
const FULL: &str = "72,DISK FULL";
const NOT_READY: &str = "74,DRIVE NOT READY";

/// Drive 8. At first it holds an empty disk.
#[derive(Clone, Debug, Default)]
pub struct Drive {
    /// The disk's files, by name.
    pub files: BTreeMap<String, Vec<u8>>,
    pub trouble: Option<Trouble>,
    has_changed: bool,
    status: Option<&'static str>,
    /// The secondary address that was last sent, and the bytes that have followed it.
    address: u8,
    heard: Vec<u8>,
    /// The name of the file that is being written.
    writing: Option<String>,
    /// The rest of the file that is being read, and of the status.
    unread: VecDeque<u8>,
    untold: VecDeque<u8>,
}

/// What can be wrong with a drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trouble {
    /// There is none.
    Absent,
    NoDisk,
    Protected,
    /// A file has room for only so many bytes.
    Full(usize),
    /// It stops for good after so many more steps, of which a byte takes about twenty.
    Stuck(usize),
}

impl Drive {
    /// Whether a file has been closed or scratched since the last time that this was asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Takes a secondary address.
    pub(crate) fn select(&mut self, address: u8) {
        (self.address, self.untold) = (address, VecDeque::new());
        self.heard.clear();
        if address & 0xF0 == CLOSE {
            self.has_changed |= self.writing.take().is_some();
            self.unread.clear();
        }
    }

    /// It acts on a name or a command at its last byte.
    pub(crate) fn hear(&mut self, byte: u8, is_last: bool) {
        let is_command = self.address & 15 == COMMAND_CHANNEL;
        if !is_command && self.address & 0xF0 != OPEN {
            return self.write(byte);
        }
        self.heard.push(byte);
        if is_last {
            let heard = String::from_utf8_lossy(&self.heard).into_owned();
            self.status = Some(match self.trouble {
                Some(Trouble::NoDisk) => NOT_READY,
                _ if is_command => self.scratch(&heard),
                _ => self.open(&heard),
            });
        }
    }

    pub(crate) fn has_more(&self) -> bool {
        self.address & 15 == COMMAND_CHANNEL || !self.unread.is_empty()
    }

    /// The next byte, and whether it is the last.
    pub(crate) fn tell(&mut self) -> (u8, bool) {
        let is_status = self.address & 15 == COMMAND_CHANNEL;
        if is_status && self.untold.is_empty() {
            self.untold = format!("{},00,00\r", self.status.take().unwrap_or(OK)).into_bytes().into();
        }
        let rest = if is_status { &mut self.untold } else { &mut self.unread };
        (rest.pop_front().unwrap_or(0), rest.is_empty())
    }

    fn write(&mut self, byte: u8) {
        let Some(file) = self.writing.as_ref().and_then(|name| self.files.get_mut(name)) else { return };
        match self.trouble {
            Some(Trouble::Full(room)) if file.len() >= room => self.status = Some(FULL),
            _ => file.push(byte),
        }
    }

    fn scratch(&mut self, command: &str) -> &'static str {
        let Some(name) = command.strip_prefix("S0:") else { return UNKNOWN };
        if self.trouble == Some(Trouble::Protected) && self.files.contains_key(name) {
            return PROTECTED;
        }
        self.has_changed |= self.files.remove(name).is_some();
        SCRATCHED
    }

    fn open(&mut self, request: &str) -> &'static str {
        let Some((name, mode)) = request.strip_prefix("0:").and_then(|rest| rest.split_once(",S,")) else {
            return UNKNOWN;
        };
        match (mode, self.files.get(name)) {
            ("R", None) => NOT_FOUND,
            ("R", Some(file)) => {
                self.unread = file.clone().into();
                OK
            }
            ("W", Some(_)) => EXISTS,
            ("W", None) if self.trouble == Some(Trouble::Protected) => PROTECTED,
            ("W", None) if self.trouble == Some(Trouble::Full(0)) => FULL,
            ("W", None) => {
                self.files.insert(name.into(), Vec::new());
                self.writing = Some(name.into());
                OK
            }
            _ => UNKNOWN,
        }
    }
}
