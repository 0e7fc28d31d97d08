use super::*;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::emit;

/// The routine `main`, improved, on one line.
fn improved(write: impl FnOnce(&mut Assembly)) -> String {
    let mut out = Assembly::new("over");
    out.label("main");
    write(&mut out);
    let around = Surroundings { entries: [Label::from("main")].into(), ..Surroundings::default() };
    let text = improve(out, &around).0.to_string();
    Vec::from_iter(text.lines().skip(1).map(str::trim)).join(" | ")
}

#[test]
fn a_call_before_a_return_is_a_jump() {
    let text = improved(|out| {
        emit!(out, Jsr.at("first"), Jsr.at("last"), Jmp.at("done"));
        out.label("done");
        emit!(out, Rts);
    });
    assert_eq!(text, "jsr first | jmp last");
}

#[test]
fn only_loads_that_nothing_reads_are_dropped() {
    let text = improved(|out| emit!(out, Lda.byte(1), Ldx.byte(2), Lda.at_x("table"), Sta.at("to"), Rts));
    assert_eq!(text, "ldx #2 | lda table,x | sta to | rts");
}

#[test]
fn a_branch_tells_the_carry() {
    let text = improved(|out| {
        emit!(out, Cmp.byte(9), Bcs.at("done"), Clc, Adc.byte(1), Clc, Adc.byte(2));
        out.label("done");
        emit!(out, Rts);
    });
    assert_eq!(text, "cmp #9 | bcs done | adc #1 | clc | adc #2 | done: | rts");
}

#[test]
fn x_is_loaded_again_after_a_store() {
    let again = |between: Instruction| {
        improved(|out| {
            emit!(out, Ldx.at("n"), Lda.at_x("t"), between, Ldx.at("n"), Ora.at_x("u"), Rts);
        })
    };
    assert_eq!(again(Lsr.into()), "ldx n | lda t,x | lsr | ora u,x | rts");
    assert_eq!(again(Inc.at("n")), "ldx n | lda t,x | inc n | ldx n | ora u,x | rts");
}

#[test]
fn the_busy_way_runs_on() {
    let text = improved(|out| {
        out.runs = 1_000_000;
        emit!(out, Lda.at("n"), Beq.at("busy"));
        out.runs = 10;
        emit!(out, Inx, Rts);
        out.runs = 999_990;
        out.label("busy");
        emit!(out, Iny, Rts);
    });
    assert_eq!(text, "lda n | bne over_2 | iny | rts | over_2: | inx | rts");
}

#[test]
fn far_branches_share_a_jump() {
    let text = improved(|out| {
        out.runs = 1_000_000;
        emit!(out, Lda.at("m"), Beq.at("far"), Lda.at("n"), Beq.at("far"), Inx, Rts);
    });
    assert_eq!(text, "lda m | beq over_4 | lda n | beq over_4 | inx | rts | over_4: | jmp far");
}
