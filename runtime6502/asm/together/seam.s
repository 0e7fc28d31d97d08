; Edges that wrap. See scan.s for the grid's terms.
;
; The margin holds OUTSIDE in every level, so a place beyond the edge shows itself when it is read, and only then
; is it carried across. SEAM_REACH bytes to each side of a row belong to that row alone.
;
; A cell is on the edge if its first or last pointer, `seam_before` or `seam_after`, lies beyond it. Those are a row
; and POINTERS_ACROSS bytes away.
;
; A cell on the edge needs the careful form of its handler. With SEAM_TRAPS, other cells pay nothing for telling
; them apart: for a chunk that holds such a cell, the scan reads a *trap* in place of the cell. That is a chunk of
; the same page that is all OUTSIDE, whose handler is `seam_turn`.

SEAM_RING       = 2
SEAM_HORIZONTAL = 3
SEAM_VERTICAL   = 4

        .segment "ZEROPAGE"
seam_at:        .res 2
seam_probe:     .res 2

        .segment "BSS"
.if SEAM_TRAPS
        .align 256
seam_lows:      .res GRID_PAGES * 32    ; by chunk: the low byte of its address, or of a trap's
seam_trap:      .res 1
.endif
seam_kind:      .res 1          ; the level's `wrap`
seam_size:      .res 2          ; from a cell to the same place below the last row; if only the sides wrap, $8000 more
seam_across:    .res 2          ; from a place left of the first column to the cell that it stands for
seam_end:       .res 2          ; the first byte that belongs to the row below the last
seam_span:      .res 2          ; seam_size, and two rows more
seam_y:         .res 1

        .segment "CODE"

; Adds a 16-bit number to the pointer at X, or with `sec` and `sbc` takes it away.
.macro seam_move prepare, operation, distance
        lda 0,x
        prepare
        operation distance
        sta 0,x
        lda 1,x
        operation distance + 1
        sta 1,x
.endmacro

; Measures the level that is in the grid.
; In:       A = its `wrap`
; Clobbers: A, X, Y
seam_begin:
        sta seam_kind
        ldx #seam_at
        lda #1
        ldy #0
        jsr @measure
        ldx seam_kind
        cpx #SEAM_RING
        bne @torus
        sbc #<STRIDE            ; the carry is set
        pha
        tya
        sbc #>STRIDE
        tay
        pla
@torus: sta seam_across
        sty seam_across + 1
        ldx #seam_at
        lda #<STRIDE
        ldy #>STRIDE
        jsr @measure
        sta seam_size
        sty seam_size + 1
        clc
        adc #<(GRID - SEAM_REACH)
        sta seam_end
        tya
        adc #>(GRID - SEAM_REACH)
        sta seam_end + 1
        lda seam_size
        clc
        adc #<(2 * STRIDE)
        sta seam_span
        tya
        adc #>(2 * STRIDE)
        sta seam_span + 1
.if SOME_WRAP_HORIZONTAL
        lda seam_kind
        cmp #SEAM_HORIZONTAL
        bne :+
        tya
        ora #$80
        sta seam_size + 1
:
.endif
.if SEAM_TRAPS
        jmp seam_lay_traps
.else
        rts
.endif

@measure:                       ; A, Y = a step: gives in A, Y how far such steps lead from the first cell to the edge
        sta seam_span
        sty seam_span + 1
        lda #<GRID
        sta seam_at
        lda #>GRID
        sta seam_at + 1
@step:  seam_move clc, adc, seam_span
        lda (0,x)
        cmp #OUTSIDE
        bne @step
        lda seam_at + 1
        sbc #>GRID              ; the carry is set
        tay
        lda seam_at
        rts

; Carries a pointer that lies beyond the edge across to the cell that it stands for, if the level wraps.
; In:       X = the pointer's address in zero page. X and Y are kept.
; Out:      A = the byte that it now points at, with N and Z
seam_cross:
        lda seam_kind
        beq @found
@rows:  lda 0,x
        cmp #<(GRID - SEAM_REACH)
        lda 1,x
        sbc #>(GRID - SEAM_REACH)
        bcc @above
        lda 0,x
        cmp seam_end
        lda 1,x
        sbc seam_end + 1
        bcs @below
@look:  lda (0,x)
        cmp #OUTSIDE
        beq @beside
@found: lda (0,x)
        rts
@above:
.if SOME_WRAP_HORIZONTAL
        bit seam_size + 1
        bmi @found
.endif
        seam_move clc, adc, seam_size
        jmp @rows
@below:
.if SOME_WRAP_HORIZONTAL
        bit seam_size + 1
        bmi @found
.endif
        seam_move sec, sbc, seam_size
        jmp @rows
@beside:
.if SOME_WRAP_VERTICAL
        lda seam_kind
        eor #SEAM_VERTICAL      ; this keeps the carry
        beq @found
.endif
        sty seam_y
        lda 0,x
        sbc #SEAM_REACH         ; the carry is set
        sta seam_at
        lda 1,x
        sbc #0
        sta seam_at + 1
        ldy #0
        lda #OUTSIDE
        cmp (seam_at),y         ; a cell so far to the left shows that this is the right margin,
        bne @right
        ldy #2 * SEAM_REACH
@side:  cmp (seam_at),y         ; and one within reach to the right that it is the left
        bne @left
        dey
        cpy #SEAM_REACH
        bne @side
@right: ldy seam_y
        seam_move sec, sbc, seam_across
        jmp @rows
@left:  ldy seam_y
        seam_move clc, adc, seam_across
        jmp @rows

; Out:      Z set if the level wraps, and a neighbour of the cell at `spot` lies across the edge
; Clobbers: A, Y
seam_is_near:
        lda seam_kind
        beq @far
        lda #<(-STRIDE - POINTERS_ACROSS)
        ldy #>(-STRIDE - POINTERS_ACROSS)
        jsr @probe
        beq @done
        lda #<(STRIDE + POINTERS_ACROSS)
        ldy #>(STRIDE + POINTERS_ACROSS)
@probe: clc
        adc spot
        sta seam_at
        tya
        adc spot + 1
        sta seam_at + 1
        ldy #0
        lda (seam_at),y
        cmp #OUTSIDE
@done:  rts
@far:   lda #1
        rts

; As `seam_cross`, for `spot`.
; Clobbers: X
seam_cross_spot:
        ldx #spot
        jmp seam_cross

.if READERS
; Wakes the cell that (probe),y stands for, which is beyond the edge, if that has rules.
; Clobbers: A, X, Y
seam_wake:
        tya
        clc
        adc probe
        sta seam_probe
        lda probe + 1
        adc #0
        sta seam_probe + 1
        ldx #seam_probe
        jsr seam_cross
        tax
        lda has_rules,x
        bpl @none
        ldx seam_probe
        lda seam_probe + 1
        jmp wake
@none:  rts
.endif

.if SEAM_TRAPS
; Fills `seam_lows`.
; Clobbers: A, X, Y
seam_lay_traps:
        lda #<seam_lows
        sta seam_probe
        sta spot
        lda #>seam_lows
        sta seam_probe + 1
        lda #>GRID
        sta spot + 1
@page:  lda #<-8
@search:
        clc
        adc #8
        tay
        lda (spot),y
        cmp #OUTSIDE
        beq @found
        tya
        jmp @search
@found: sty seam_trap
@chunk: jsr seam_is_near
        php
        ldx spot
        txa
        ora #7
        sta spot
        plp
        beq @edge
        jsr seam_is_near
        bne @note
@edge:  ldx seam_trap
@note:  txa
        ldy #0
        sta (seam_probe),y
        inc seam_probe
        bne :+
        inc seam_probe + 1
:       inc spot
        bne @chunk
        inc spot + 1
        lda spot + 1
        cmp #>GRID + GRID_PAGES
        bne @page
        rts

; The handler of a trap. The low three bits of Y are still those of the cell whose turn it is.
; Cycles:   about 45 more than the cell's own handler
seam_turn:
        tya
        and #7
        ora times_8,x
        tay
        lda #OUTSIDE
        cmp (seam_before),y
        beq @edge
        cmp (seam_after),y
        beq @edge
        run_handler handlers
@edge:  run_handler careful_handlers
.endif
