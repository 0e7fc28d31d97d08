; Rules that all cells apply at once. See scan.s for the grid's terms.
;
; Terms
;   step     One application of the `together` rules to the whole world.
;   mode     One outcome of their tests that are the same for every cell, such as `running` or `every 2`.
;            The compiler's code makes those tests, and calls no step in a mode in which nothing can happen.
;
; A table settles what it can (counts.s, if TOGETHER_COUNTS), and the other cells run their rules (due.s, if
; TOGETHER_DUE). All cells have decided before any is written.

.if TOGETHER_MODES > 1
        .segment "BSS"
together_mode:  .res 1          ; of the last step; $FF before the first
.endif

        .segment "CODE"

; Readies a new level.
; Clobbers: A, X, Y
together_begin:
.if TOGETHER_MODES > 1
        lda #$ff
        sta together_mode
.endif
.if TOGETHER_DUE
        jsr due_everywhere
.endif
.if TOGETHER_COUNTS
        jsr counts_begin
.endif
        rts

; In:       A = the mode
; Clobbers: A, X, Y
together_step:
.if TOGETHER_MODES > 1
        cmp together_mode
        beq @same
        sta together_mode       ; cells that were at rest under the other mode's rules may not be now
    .if TOGETHER_COUNTS
        jsr counts_switch
    .endif
    .if TOGETHER_DUE
      .if DUE_READERS
        jsr due_everywhere
      .endif
    .endif
@same:
.endif
.if TOGETHER_DUE && TOGETHER_COUNTS
        jsr counts_step         ; which calls due_decide halfway
        jmp due_write
.elseif TOGETHER_DUE
        jsr due_decide
        jmp due_write
.else
        jmp counts_step
.endif

; Hears of a write that the runtime has just made.
; In:       spot = the cell; X, Y = its old and new bytes, which it keeps
; Clobbers: A
together_written:
        lda together_kinds,x    ; cells of one kind are all the same to the rules
        cmp together_kinds,y
        beq @done
        stx together_old
        sty together_new
.if TOGETHER_COUNTS
        jsr counts_written
        ldx together_old
        ldy together_new
.endif
.if TOGETHER_DUE
    .if DUE_READERS
        jsr due_written
        ldx together_old
        ldy together_new
    .endif
.endif
@done:  rts

        .segment "BSS"
together_old:   .res 1
together_new:   .res 1

        .segment "ZEROPAGE"
together_at:    .res 2          ; a pointer for short stretches of code
together_index: .res 1
