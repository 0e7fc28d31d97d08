//! VICE's binary monitor protocol, over a loopback socket. Any command stops the machine.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

pub const MEMORY_GET: u8 = 0x01;
pub const MEMORY_SET: u8 = 0x02;
pub const CHECKPOINT_SET: u8 = 0x12;
pub const CHECKPOINT_DELETE: u8 = 0x13;
pub const REGISTERS_GET: u8 = 0x31;
pub const REGISTERS_SET: u8 = 0x32;
pub const DISPLAY_GET: u8 = 0x84;
pub const JOYPORT_SET: u8 = 0xA2;
pub const AUTOSTART: u8 = 0xDD;
const EXIT: u8 = 0xAA;
const JAMMED: u8 = 0x61;
const STOPPED: u8 = 0x62;

/// Only there to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Monitor {
    socket: TcpStream,
    last_id: u32,
}

struct Reply {
    kind: u8,
    error: u8,
    id: u32,
    body: Vec<u8>,
}

impl Monitor {
    pub fn new(socket: TcpStream) -> Monitor {
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Monitor { socket, last_id: 0 }
    }

    /// Sends a command, and gives the body of its reply.
    pub fn ask(&mut self, command: u8, body: &[u8]) -> Vec<u8> {
        self.last_id += 1;
        let (length, id) = ((body.len() as u32).to_le_bytes(), self.last_id.to_le_bytes());
        self.socket.write_all(&[&[2, 2], &length[..], &id, &[command], body].concat()).unwrap();
        loop {
            let reply = self.receive();
            if reply.id == self.last_id {
                assert_eq!(reply.error, 0, "VICE refused command {command:#04x}");
                return reply.body;
            }
        }
    }

    /// Lets the machine run until a checkpoint stops it, and gives the program counter.
    pub fn resume(&mut self) -> u16 {
        self.ask(EXIT, &[]);
        self.stop()
    }

    /// Waits for a running machine to stop, and gives the program counter.
    pub fn stop(&mut self) -> u16 {
        loop {
            let reply = self.receive();
            if reply.kind == STOPPED {
                return u16::from_le_bytes([reply.body[0], reply.body[1]]);
            }
        }
    }

    fn receive(&mut self) -> Reply {
        let mut head = [0; 12];
        self.socket.read_exact(&mut head).expect("VICE should answer: is the awaited address ever reached?");
        let word = |at: usize| u32::from_le_bytes(head[at..at + 4].try_into().unwrap());
        let mut body = vec![0; word(2) as usize];
        self.socket.read_exact(&mut body).unwrap();
        assert_ne!(head[6], JAMMED, "the 6502 has jammed");
        Reply { kind: head[6], error: head[7], id: word(8), body }
    }
}
