//! A voice's waveform: a 24-bit phase, and a shift register for noise.

// Bits of the control register, above the gate.
const SYNC: u8 = 0x02;
const RING: u8 = 0x04;
const TEST: u8 = 0x08;
const TRIANGLE: u8 = 0x10;
const SAW: u8 = 0x20;
const PULSE: u8 = 0x40;
const NOISE: u8 = 0x80;

const PHASE_BITS: u32 = 0xFF_FFFF;
const HALF_WAY: u32 = 0x80_0000;
/// Noise moves on each time that this bit of the phase comes on.
const NOISE_CLOCK: u32 = 0x08_0000;
/// The bits of the shift register that make the wave, from the highest.
const NOISE_TAPS: [u32; 8] = [20, 18, 14, 11, 9, 5, 2, 0];
/// A wave has 12 bits.
pub const WAVE_TOP: u16 = 0xFFF;

#[derive(Clone, Copy, Debug, Default)]
pub struct Oscillator {
    pub frequency: u16,
    pub pulse_width: u16,
    pub control: u8,
    /// With no waveform chosen, the last value lingers.
    pub wave: u16,
    phase: u32,
    has_passed_half_way: bool,
    /// Inverted, so that it starts with every bit set.
    shifter: u32,
    noise: u16,
}

impl Oscillator {
    /// One cycle.
    #[inline]
    pub fn clock(&mut self) {
        let before = self.phase;
        self.phase =
            if self.control & TEST != 0 { 0 } else { (before + u32::from(self.frequency)) & PHASE_BITS };
        let risen = self.phase & !before;
        self.has_passed_half_way = risen & HALF_WAY != 0;
        if risen & NOISE_CLOCK != 0 {
            let bits = !self.shifter;
            let bits = bits << 1 | (bits >> 22 ^ bits >> 17) & 1;
            self.shifter = !bits;
            self.noise = NOISE_TAPS.iter().fold(0, |noise, tap| noise << 1 | (bits >> tap & 1) as u16) << 4;
        }
    }

    /// Works out this cycle's wave. `source` is the voice before, which can restart or invert it.
    #[inline]
    pub fn shape(&mut self, source: &Oscillator) {
        if self.control & SYNC != 0 && source.has_passed_half_way {
            self.phase = 0;
        }
        if self.control < TRIANGLE {
            return;
        }
        let saw = (self.phase >> 12) as u16;
        let turn = if self.control & RING != 0 { self.phase ^ !source.phase } else { self.phase };
        let folded = if turn & HALF_WAY != 0 { !self.phase } else { self.phase };
        let triangle = (folded >> 11) as u16 & WAVE_TOP;
        let pulse = if saw >= self.pulse_width || self.control & TEST != 0 { WAVE_TOP } else { 0 };
        // Several waveforms at once pull each other's bits low.
        let if_chosen = |bit: u8, wave: u16| if self.control & bit != 0 { wave } else { WAVE_TOP };
        self.wave = if_chosen(TRIANGLE, triangle)
            & if_chosen(SAW, saw)
            & if_chosen(PULSE, pulse)
            & if_chosen(NOISE, self.noise);
    }
}
