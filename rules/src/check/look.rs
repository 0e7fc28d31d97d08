//! `display`, sounds and the rows of screens.

use super::Checker;
use super::levels::letters;
use super::value::Checked;
use crate::limits::{self, COLUMNS};
use crate::program::*;
use crate::syntax::ast::{self, Decl, Setting};
use std::collections::HashMap;

const ROWS: u32 = limits::ROWS as u32;

impl<'a> Checker<'a> {
    pub(super) fn check_look(&mut self) {
        self.program.look = Look { tile_size: 16, multicolour: true, shared: [9, 12], ..Look::default() };
        let mut given = HashMap::new();
        let displays =
            self.decls.iter().filter_map(|it| if let Decl::Display(all) = it { Some(all) } else { None });
        for (setting, span) in displays.flatten() {
            match given.insert(std::mem::discriminant(setting), *span) {
                Some(first) => self.given_twice("this setting", *span, first),
                None => _ = self.display_setting(setting),
            }
        }
        self.check_tiles();
        let (mut sounds, mut screens) = (0.., 0..);
        for decl in self.decls {
            let _ = match decl {
                Decl::Sound(sound) => self.sound(sounds.next().unwrap_or(0), sound),
                Decl::Screen(screen) => self.screen(screens.next().unwrap_or(0), screen),
                _ => Ok(()),
            };
        }
    }

    /// A colour's name means the colour here, even if the game has another use for it.
    pub(super) fn colour(&mut self, expr: &'a ast::Expr) -> Checked<u8> {
        let named = COLOURS
            .iter()
            .position(|colour| matches!(&expr.kind, ast::ExprKind::Name(name) if name == colour));
        named.map_or_else(
            || self.constant_in(expr, 0..=15).map(|colour| colour as u8),
            |colour| Ok(colour as u8),
        )
    }

    /// Also makes it the starting value of its variable.
    fn starting_colour(&mut self, var: VarId, expr: &'a ast::Expr) -> Checked<u8> {
        let colour = self.colour(expr)?;
        self.program.vars[var.0].initial = colour.into();
        Ok(colour)
    }

    fn display_setting(&mut self, setting: &'a Setting) -> Checked<()> {
        match setting {
            Setting::Tiles(size) => match self.constant_in(size, 0..=Num::LIMIT)? {
                size @ (8 | 16) => self.program.look.tile_size = size as usize,
                other => {
                    return self.error(
                        size.span,
                        format!("tiles cannot be {other} pixels wide"),
                        "write 8 or 16",
                    );
                }
            },
            Setting::Multicolour(on) => self.program.look.multicolour = *on,
            Setting::Border(colour) => _ = self.starting_colour(VarId::BORDER_COLOUR, colour)?,
            Setting::Background(colour) => {
                self.program.look.background = self.starting_colour(VarId::BACKGROUND_COLOUR, colour)?
            }
            Setting::Ink(colour) => {
                self.program.look.ink = Some(self.starting_colour(VarId::INK_COLOUR, colour)?)
            }
            Setting::Shared(a, b) => {
                self.program.look.shared = [
                    self.starting_colour(VarId::SHARED_COLOUR_1, a)?,
                    self.starting_colour(VarId::SHARED_COLOUR_2, b)?,
                ];
            }
            Setting::Follow(cells) => self.program.follow = self.constant_cells(cells)?,
            Setting::Rate(rate) => {
                let rate = self.constant_in(rate, 1..=50)?;
                self.program.vars[VarId::TICK_MS.0].initial = (1000 + rate / 2) / rate;
            }
            Setting::Status(line) => self.program.look.messages = vec![self.line(line)?],
            Setting::Pause(line) => self.program.look.pause = Some(self.line(line)?),
        }
        Ok(())
    }

    fn sound(&mut self, index: usize, decl: &'a ast::Sound) -> Checked<()> {
        if let Some(priority) = &decl.priority {
            self.program.sounds[index].priority = self.constant_in(priority, 0..=255)? as u8;
        }
        for tone in &decl.tones {
            let tone = self.tone(tone);
            self.program.sounds[index].steps.extend(tone.ok());
        }
        if decl.tones.is_empty() {
            return self.error(
                decl.name.span,
                "this sound has no steps",
                "add one such as `pulse 440 for 100`",
            );
        }
        Ok(())
    }

    fn tone(&mut self, tone: &'a ast::Tone) -> Checked<Tone> {
        let wave = match tone.wave.text.as_str() {
            "rest" => Wave::Rest,
            "triangle" => Wave::Triangle,
            "saw" => Wave::Saw,
            "pulse" => Wave::Pulse,
            "noise" => Wave::Noise,
            other => {
                return self.error(
                    tone.wave.span,
                    format!("there is no wave `{other}`"),
                    "write triangle, saw, pulse, noise or rest",
                );
            }
        };
        let from_hz = tone.from.as_ref().map_or(Ok(0), |pitch| self.constant_in(pitch, 1..=20_000))?;
        let to_hz = tone.to.as_ref().map_or(Ok(from_hz), |pitch| self.constant_in(pitch, 1..=20_000))?;
        let ms = self.constant_in(&tone.ms, 1..=60_000)?;
        Ok(Tone { wave, from_hz, to_hz, ms, span: tone.wave.span.to(tone.ms.span) })
    }

    fn screen(&mut self, index: usize, decl: &'a ast::Screen) -> Checked<()> {
        if index == limits::SCREENS {
            return self.error(
                decl.name.span,
                format!("this passes the limit of {} screens", limits::SCREENS),
                "use fewer",
            );
        }
        let mut taken = [None; limits::ROWS];
        for (number, row) in &decl.rows {
            let Ok((top, row)) = self.screen_row(number, row) else { continue };
            let height = if let Row::Tiles(_) = row { self.program.look.tile_size / 8 } else { 1 };
            match taken[top..top + height].iter_mut().filter_map(|it| it.replace(number.span)).last() {
                Some(first) => self.given_twice("a row of this screen", number.span, first),
                None => self.program.screens[index].rows.push((top, row)),
            }
        }
        Ok(())
    }

    fn screen_row(&mut self, number: &'a ast::Expr, row: &'a ast::Row) -> Checked<(usize, Row)> {
        let tile_rows = self.program.look.tile_size / 8;
        match row {
            ast::Row::Text(line) => {
                Ok((self.constant_in(number, 0..=ROWS - 1)? as usize, Row::Text(self.line(line)?)))
            }
            ast::Row::Tiles(text) => {
                let number = self.constant_in(number, 0..=ROWS - tile_rows as u32)? as usize;
                let codes: Vec<Code> = letters(text)
                    .map(|(letter, span)| self.letter_code(letter, span))
                    .collect::<Checked<_>>()?;
                if codes.len() * tile_rows > COLUMNS {
                    let hint = format!("a row holds {}", COLUMNS / tile_rows);
                    return self.error(text.span, format!("this row has {} tiles", codes.len()), hint);
                }
                Ok((number, Row::Tiles(codes)))
            }
        }
    }
}
