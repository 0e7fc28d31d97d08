//! From a cell's address to its column and row, and back, by tables. `coordinates.s` has the first way.

use super::Emitter;
use super::needs::Routine;
use super::numbers::Value;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Address, Assembly, emit};
use crate::changes::Room;
use crate::sim::graph::{Node, NodeId, Test};
use rockfall_rules::program::*;

impl Emitter<'_> {
    /// They take a kilobyte, so a game that is short of memory divides and multiplies instead.
    pub(super) fn has_coordinate_tables(&self) -> bool {
        self.plan.world.room != Room::Tight
    }

    /// Stores a column or row that A alone cannot give.
    pub(super) fn long_coordinate(&mut self, place: &Place, is_row: bool, to: &Value) {
        let result = self.temporary(2);
        if self.has_coordinate_tables() {
            self.coordinate(place, is_row);
            emit!(self.out, Sta.of(result.byte(0)), Stx.of(result.byte(1)));
            return self.copy(&result, to);
        }
        self.find(place);
        emit!(self.out, Lda.at("spot"), Sta.of(result.byte(0)));
        emit!(self.out, Lda.at_high("spot"), Sec, Sbc.high("GRID"), Sta.of(result.byte(1)));
        self.registers.lose_a();
        let operator = if is_row { Operator::Divide } else { Operator::Modulo };
        self.binary(operator, &result, &Value::Const(self.plan.geometry.stride as u32), to);
    }

    /// Makes A a place's column or row, and X its high byte if it can have one.
    pub(super) fn coordinate(&mut self, place: &Place, is_row: bool) {
        let routine = match (*place == Place::HERE, is_row) {
            (true, false) => Routine::ColumnHere,
            (true, true) => Routine::RowHere,
            (false, false) => Routine::ColumnOfSpot,
            (false, true) => Routine::RowOfSpot,
        };
        if *place != Place::HERE {
            self.find(place);
        }
        emit!(self.out, Jsr.at(self.needs.routine(routine)));
        self.registers.lose_a();
        self.registers.x_is_chunk = false;
    }

    /// Points a cursor at a column and row, which are inside the world.
    pub(super) fn locate(&mut self, cursor: Cursor, x: &Num, y: &Num, next: NodeId) {
        let (geometry, to) = (self.plan.geometry, self.needs.cursor(cursor));
        // If the cell there is tested next, two more stores save a call.
        let place = Place { from: Some(cursor), step: Step::Fixed(Offset::HERE) };
        let is_tested = matches!(&self.plan.graph[next], Node::Test { test: Test::Is(Source::At(at), _), .. } if *at == place);
        let store = |out: &mut Assembly, byte: i32| {
            emit!(out, Sta.at(to.plus(byte)));
            if is_tested {
                emit!(out, Sta.at(Address::new("spot", byte)));
            }
        };
        let (x, y) = (self.operand(x), self.operand(y));
        let column_high = if geometry.stride > 256 { x.byte(1) } else { Value::Const(0).byte(0) };
        if let Value::Const(row) = y {
            // A row past the last is never reached.
            let start = Address::new("GRID", ((row as usize).min(geometry.rows) * geometry.stride) as i32);
            emit!(self.out, Lda.low(start.clone()), Clc, Adc.of(x.byte(0)));
            store(&mut self.out, 0);
            emit!(self.out, Lda.high(start), Adc.of(column_high));
        } else if !self.has_coordinate_tables() {
            let cursor = Value::Memory(to.clone(), 2);
            self.binary(Operator::Multiply, &Value::Const(geometry.stride as u32), &y, &cursor);
            emit!(self.out, Lda.at(&to), Clc, Adc.of(x.byte(0)));
            store(&mut self.out, 0);
            emit!(self.out, Lda.at_high(&to), Adc.of(column_high), Adc.high("GRID"));
        } else {
            self.needs.routines.insert(Routine::RowStarts);
            emit!(self.out, Ldx.of(y.byte(0)), Lda.at_x("row_starts"), Clc, Adc.of(x.byte(0)));
            store(&mut self.out, 0);
            emit!(self.out, Lda.at_x("row_pages"), Adc.of(column_high));
            if geometry.rows > 256 && y.bytes() > 1 {
                // Each 256 rows take as many pages as a row takes bytes.
                let pages =
                    (0..geometry.rows.div_ceil(256)).map(|high| (high, (high * geometry.stride) as u8));
                emit!(self.out, Ldx.of(y.byte(1)), Adc.at_x(self.needs.tables.add(pages.collect())));
            }
            self.registers.x_is_chunk = false;
        }
        store(&mut self.out, 1);
        self.temporaries = 0;
        self.registers.lose_a();
        self.registers.spot = is_tested.then_some(place);
    }
}
