//! Draws a profile's cycles by cell as a PNG.

use super::Profile;
use crate::Error;

/// From few cycles to the most, evenly spaced.
const RAMP: [[f64; 3]; 5] =
    [[40., 10., 90.], [150., 30., 110.], [230., 80., 40.], [250., 200., 30.], [255., 255., 230.]];
/// Cells that cost nothing show the world at the last tick.
const EMPTY: [u8; 3] = [0, 0, 0];
const FILLED: [u8; 3] = [48, 48, 48];
/// Cells are drawn as large as fits in this many pixels a side, up to the size of a tile.
const SIDE: usize = 2048;

impl Profile {
    /// The world with each cell coloured by its cycles, from purple through red to white.
    pub fn heat_map(&self) -> Result<Vec<u8>, Error> {
        let (width, height) = (self.world.width(), self.world.height());
        let scale = (SIDE / width.max(height).max(1)).clamp(1, 16);
        let most = self.heat.iter().copied().max().unwrap_or(0);
        let game = self.world.blueprint();
        let empty = game.additions().layers.as_ref().map_or(game.empty, |layers| layers.empty(0));
        let colours = self.heat.iter().zip(self.world.cells()).map(|(&cycles, &code)| match cycles {
            0 if code == empty => EMPTY,
            0 => FILLED,
            // The square root keeps cool cells apart when a few are very hot.
            _ => colour((cycles as f64 / most as f64).sqrt()),
        });
        let colours: Vec<_> = colours.collect();
        let rows = colours.chunks(width.max(1)).flat_map(|row| std::iter::repeat_n(row, scale));
        let pixels: Vec<u8> = rows.flatten().flat_map(|colour| colour.repeat(scale)).collect();

        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, (width * scale) as u32, (height * scale) as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
        written.map_err(|error| Error::message(format!("cannot draw the heat map: {error}")))?;
        Ok(png)
    }
}

/// The colour for a heat from 0 to 1.
fn colour(heat: f64) -> [u8; 3] {
    let along = heat * (RAMP.len() - 1) as f64;
    let step = (along as usize).min(RAMP.len() - 2);
    [0, 1, 2].map(|part| {
        (RAMP[step][part] + (RAMP[step + 1][part] - RAMP[step][part]) * (along - step as f64)) as u8
    })
}
