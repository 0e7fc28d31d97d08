//! The drive's end of the serial bus: the levels of three lines in, bytes to and from the [`Drive`] out.
//!
//! It is brought up to date whenever the processor writes or reads the lines. Times are in cycles, and a talker's
//! are as short as the bus allows for a C64.

use crate::{Drive, Trouble};

/// The bits of the second CIA's port A that pull a line, and those that read one.
const PULLS_ATTENTION: u8 = 0x08;
const PULLS_CLOCK: u8 = 0x10;
const PULLS_DATA: u8 = 0x20;
const READS_CLOCK: u8 = 0x40;
const READS_DATA: u8 = 0x80;

const LISTEN: u8 = 0x28;
const UNLISTEN: u8 = 0x3F;
const TALK: u8 = 0x48;
const UNTALK: u8 = 0x5F;
const FIRST_SECONDARY: u8 = 0x60;

/// A pause that marks the last byte, and how long the answer to it lasts.
const LAST_PAUSE: u64 = 200;
const LAST_ANSWER: u64 = 60;
const HALF_BIT: u64 = 60;
const BETWEEN_BYTES: u64 = 100;

#[derive(Clone, Default)]
pub struct Serial {
    pub drive: Drive,
    /// What the C64 puts on the port.
    port: u8,
    pulls_clock: bool,
    pulls_data: bool,
    role: Role,
    state: State,
    /// When the state began.
    since: u64,
    byte: u8,
    is_last: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    #[default]
    Bystander,
    Listener,
    Talker,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Idle,
    AwaitingByte,
    Ready,
    AnsweringPause,
    /// Before and during each bit that it hears.
    AwaitingBit(u8),
    HearingBit(u8),
    Turning,
    Resting,
    Offering,
    AwaitingAnswer,
    AwaitingAnswersEnd,
    /// Before and during each bit that it tells.
    SettingBit(u8),
    ShowingBit(u8),
    AwaitingThanks,
}

impl Serial {
    /// Takes what the C64 now puts on the port, and gives the port's levels.
    pub fn exchange(&mut self, port: u8, now: u64) -> u8 {
        if self.is_working() {
            self.settle(now);
            let attention_changed = (port ^ self.port) & PULLS_ATTENTION != 0;
            self.port = port;
            if attention_changed {
                self.heed_attention(now);
            }
            self.settle(now);
        }
        let high = |pulled: bool, bit: u8| if pulled { 0 } else { bit };
        port & !(READS_CLOCK | READS_DATA)
            | high(self.pulls_clock || port & PULLS_CLOCK != 0, READS_CLOCK)
            | high(self.pulls_data || port & PULLS_DATA != 0, READS_DATA)
    }

    fn is_working(&self) -> bool {
        !matches!(self.drive.trouble, Some(Trouble::Absent | Trouble::Stuck(0)))
    }

    fn heed_attention(&mut self, now: u64) {
        self.state = match self.role {
            _ if self.port & PULLS_ATTENTION != 0 => State::AwaitingByte,
            Role::Listener => State::AwaitingByte,
            Role::Talker => State::Turning,
            Role::Bystander => State::Idle,
        };
        self.is_last = false;
        (self.pulls_clock, self.pulls_data, self.since) = (false, self.state != State::Idle, now);
    }

    fn settle(&mut self, now: u64) {
        while self.is_working()
            && let Some((state, lasted)) = self.next(now - self.since)
        {
            (self.state, self.since) = (state, lasted.map_or(now, |cycles| self.since + cycles));
            self.enter();
            if let Some(Trouble::Stuck(steps)) = &mut self.drive.trouble {
                *steps -= 1;
            }
        }
    }

    /// The state that is due, and how long this one lasted if time has ended it.
    fn next(&self, passed: u64) -> Option<(State, Option<u64>)> {
        let (clock_is_high, data_is_high) = (self.port & PULLS_CLOCK == 0, self.port & PULLS_DATA == 0);
        let when = |holds: bool, state| holds.then_some((state, None));
        let after = |cycles, state| (passed >= cycles).then_some((state, Some(cycles)));
        match self.state {
            State::Idle => None,
            State::AwaitingByte => when(clock_is_high, State::Ready),
            State::Ready if !clock_is_high => when(true, State::AwaitingBit(0)),
            State::Ready => after(LAST_PAUSE, State::AnsweringPause).filter(|_| !self.is_last),
            State::AnsweringPause => after(LAST_ANSWER, State::Ready),
            State::AwaitingBit(bit) => when(clock_is_high, State::HearingBit(bit)),
            State::HearingBit(7) => when(!clock_is_high, State::AwaitingByte),
            State::HearingBit(bit) => when(!clock_is_high, State::AwaitingBit(bit + 1)),
            State::Turning => when(clock_is_high, State::Resting),
            State::Resting if self.drive.has_more() => after(BETWEEN_BYTES, State::Offering),
            State::Resting => after(BETWEEN_BYTES, State::Idle),
            State::Offering if self.is_last => when(data_is_high, State::AwaitingAnswer),
            State::Offering | State::AwaitingAnswersEnd => when(data_is_high, State::SettingBit(0)),
            State::AwaitingAnswer => when(!data_is_high, State::AwaitingAnswersEnd),
            State::SettingBit(bit) => after(HALF_BIT, State::ShowingBit(bit)),
            State::ShowingBit(7) => after(HALF_BIT, State::AwaitingThanks),
            State::ShowingBit(bit) => after(HALF_BIT, State::SettingBit(bit + 1)),
            State::AwaitingThanks => when(!data_is_high, State::Resting),
        }
    }

    fn enter(&mut self) {
        let is_zero = |bit: u8| self.byte >> bit & 1 == 0;
        (self.pulls_clock, self.pulls_data) = match self.state {
            State::AwaitingByte | State::AnsweringPause | State::Turning => (false, true),
            State::Resting | State::AwaitingThanks => (true, false),
            State::SettingBit(bit) => (true, is_zero(bit)),
            State::ShowingBit(bit) => (false, is_zero(bit)),
            _ => (false, false),
        };
        match self.state {
            State::AnsweringPause => self.is_last = true,
            State::HearingBit(_) => self.byte = self.byte >> 1 | u8::from(self.port & PULLS_DATA == 0) << 7,
            State::AwaitingByte => self.take_byte(),
            State::Offering => (self.byte, self.is_last) = self.drive.tell(),
            _ => {}
        }
    }

    fn take_byte(&mut self) {
        let is_last = std::mem::take(&mut self.is_last);
        match self.byte {
            byte if self.port & PULLS_ATTENTION == 0 => self.drive.hear(byte, is_last),
            LISTEN => self.role = Role::Listener,
            TALK => self.role = Role::Talker,
            UNLISTEN | UNTALK => self.role = Role::Bystander,
            address @ FIRST_SECONDARY.. if self.role != Role::Bystander => self.drive.select(address),
            _ => {}
        }
    }
}
