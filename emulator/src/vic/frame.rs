//! One picture, as the beam drew it.

/// Colour numbers: the window of 320 by 200 pixels, and some of the border around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub(super) pixels: Vec<u8>,
    /// `$D011` and `$D016` as they were in the middle of the window.
    pub(super) controls: [u8; 2],
}

impl Frame {
    pub const WIDTH: usize = 384;
    pub const HEIGHT: usize = 224;
    /// Where the window begins.
    pub const LEFT: usize = 32;
    pub const TOP: usize = 12;

    pub(super) fn black() -> Frame {
        Frame { pixels: vec![0; Frame::WIDTH * Frame::HEIGHT], controls: [0; 2] }
    }

    /// [`Frame::HEIGHT`] rows of [`Frame::WIDTH`].
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The 200 rows of the window.
    pub fn window(&self) -> impl Iterator<Item = &[u8]> {
        let rows = self.pixels.chunks(Frame::WIDTH).skip(Frame::TOP).take(200);
        rows.map(|row| &row[Frame::LEFT..][..320])
    }

    /// The colour of the border above the window.
    pub fn border(&self) -> u8 {
        self.pixels[0]
    }

    /// The pixels by which the middle of the picture is shifted to the right and down, from 0 to 7. Each is
    /// given only if the border has closed in on that axis, as it does for scrolling.
    pub fn shift(&self) -> [Option<u8>; 2] {
        let [vertical, horizontal] = self.controls;
        [horizontal, vertical].map(|control| (control & super::WIDE == 0).then_some(control & super::SHIFT))
    }
}
