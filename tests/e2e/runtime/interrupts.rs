//! Whole programs on the embedded 6502, from random RAM, with interrupts and RESTORE at random points.

use super::arena::Arena;
use super::session::build;
use rockfall::emulator::{Cpu, Noise, Step};
use rockfall::rules::program::{Lifetime, VarId};
use rockfall::{Game, World};
use std::collections::BTreeSet;

const TICKS: usize = 100;
const RASTER: u16 = 0xD012;
const CONTROL: u16 = 0xD011;

/// As much of the VIC as the shell waits for. Its lines take a random time, so interrupts fall anywhere.
#[derive(Default)]
struct Beam {
    line: u16,
    next_line_at: u64,
    compare: u8,
    pending: bool,
}

impl Beam {
    fn follow(&mut self, cpu: &mut Cpu, step: Step, noise: &mut Noise) {
        if step.operand == Some(RASTER) && cpu.writer(RASTER).is_some() {
            self.compare = cpu.peek(RASTER);
        }
        if cpu.cycles() >= self.next_line_at {
            self.line = (self.line + 1) % 312;
            self.next_line_at = cpu.cycles() + 40 + u64::from(noise.bytes()[0] % 32);
            self.pending |= self.line == u16::from(self.compare);
        }
        cpu.poke(CONTROL, &[(self.line >> 1) as u8 & 0x80, self.line as u8]);
    }
}

/// The zero page that an instruction uses, as data or as a pointer.
fn zero_page(cpu: &Cpu, step: Step) -> impl Iterator<Item = u16> {
    let pointer = u16::from(cpu.peek(step.pc + 1));
    let indirect = cpu.peek(step.pc) & 0x1F == 0x11;
    step.operand
        .filter(|address| *address < 256)
        .into_iter()
        .chain([pointer, pointer + 1].into_iter().filter(move |_| indirect))
}

fn plays_as_the_interpreter_does(game: &Game) {
    let build = build(game);
    let at = |label: &str| build.image.symbol(label).unwrap_or(0);
    let (start, tick, screen_tick, load) = (at("start"), at("tick"), at("screen_tick"), at("level_load"));
    let (main_loop, irq, nmi) = (at("main_loop"), at("irq_entry"), at("nmi_entry"));
    let mut cpu = Cpu::new(&build.image, 7);
    for range in [1..0x200, 0xD000..0xDE00, 0xFFFA..0x1_0000] {
        cpu.allow(range);
    }
    cpu.poke(0xD000, &[0xFF; 0xE00]);
    cpu.enter(start, None, None);

    let (mut beam, mut noise, mut world) =
        (Beam::default(), Noise::new(3), World::new(game.program.clone(), 0));
    // Whether interrupts are off: for the main program, then for each handler that is under way.
    let mut masked = vec![true];
    let mut used = [BTreeSet::new(), BTreeSet::new()];
    let (mut ticks, mut stick, mut restores) = (0, 0, 0);
    while ticks < TICKS {
        assert!(cpu.cycles() < 200_000_000, "only {ticks} ticks came");
        let opcode = cpu.peek(cpu.pc());
        let step =
            cpu.step().unwrap_or_else(|fault| panic!("{fault:?} {:?}", build.image.label_before(fault.pc)));
        if step.pc >= main_loop || step.pc < start {
            used[usize::from(masked.len() > 1)].extend(zero_page(&cpu, step));
        }
        match opcode {
            0x58 | 0x78 => *masked.last_mut().unwrap() = opcode == 0x78,
            0x40 => drop(masked.pop()),
            _ => {}
        }
        beam.follow(&mut cpu, step, &mut noise);
        cpu.poke(0xDC00, &[!stick]);

        let number = |label: &str, bytes: u16| {
            (0..bytes).rfold(0, |sum, byte| sum << 8 | u32::from(cpu.peek(at(label) + byte)))
        };
        let called = opcode == 0x20;
        if called && cpu.pc() == load {
            world.set_random_state([0, 1, 2].map(|byte| cpu.peek(at("random_state") + byte)));
            world.load(world.var(VarId::LEVEL) as usize - 1, world.var(VarId::DIFFICULTY) as usize - 1);
        } else if called && cpu.pc() == screen_tick {
            world.screen_tick(number("shell_screen", 1) as usize, cpu.accumulator());
            stick ^= rockfall::moves::FIRE;
        } else if called && cpu.pc() == tick {
            for (index, code) in world.cells().iter().enumerate() {
                let offset = index / world.width() * build.layout.stride + index % world.width();
                assert_eq!(
                    cpu.peek(at("GRID") + offset as u16),
                    build.layout.bytes[code.index()],
                    "tick {ticks}"
                );
            }
            for (id, var) in game.program.vars.iter().enumerate() {
                let label = format!("var_{}", var.name);
                if var.lifetime != Lifetime::Scratch && at(&label) != 0 {
                    assert_eq!(
                        number(&label, var.bytes() as u16),
                        world.var(VarId(id)),
                        "{label}, tick {ticks}"
                    );
                }
            }
            world.tick(cpu.accumulator());
            ticks += 1;
            stick = [1, 2, 2, 4, 8, 8, 8, 16][usize::from(noise.bytes()[0] % 8)];
        }

        if beam.pending && masked.last() == Some(&false) {
            beam.pending = false;
            cpu.interrupt(irq);
            masked.push(true);
        } else if ticks > 0 && noise.bytes()[..2] < [0, 64][..] {
            cpu.interrupt(nmi);
            masked.push(true);
            restores += 1;
        }
    }
    assert!(restores > TICKS);
    let shared = at("shell_shared")..at("shell_shared_end");
    let both = Vec::from_iter(used[0].intersection(&used[1]));
    assert!(both.contains(&&at("draw_wanted")), "the watch on the zero page sees nothing");
    // Interrupts also read the colour variables, a byte at a time.
    let colours = ["border_colour", "background_colour", "shared_colour_1", "shared_colour_2"]
        .map(|name| at(&format!("var_{name}")));
    assert!(both.iter().all(|address| shared.contains(address) || colours.contains(address)), "{both:?}");
}

#[test]
fn interrupts_change_nothing_in_the_arena() {
    plays_as_the_interpreter_does(&Arena { rate: 25, ..Arena::SMALL_TILES }.game());
}

#[test]
fn interrupts_change_nothing_in_the_bundled_games() {
    for game in ["boulders", "bouldercraft"] {
        plays_as_the_interpreter_does(&Game::open(game).unwrap());
    }
}
