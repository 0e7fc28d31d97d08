//! The two kinds of C64, which differ in their clock and their picture.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standard {
    #[default]
    Pal,
    Ntsc,
}

impl Standard {
    pub const fn cycles_per_second(self) -> u64 {
        match self {
            Standard::Pal => 985_248,
            Standard::Ntsc => 1_022_727,
        }
    }

    pub const fn cycles_per_frame(self) -> u64 {
        self.cycles_per_line() * self.lines() as u64
    }

    pub(crate) const fn cycles_per_line(self) -> u64 {
        match self {
            Standard::Pal => 63,
            Standard::Ntsc => 65,
        }
    }

    pub(crate) const fn lines(self) -> u16 {
        match self {
            Standard::Pal => 312,
            Standard::Ntsc => 263,
        }
    }
}
