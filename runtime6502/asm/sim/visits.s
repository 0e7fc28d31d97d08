; Running rules at other cells, and what rules can ask of the scan. See scan.s for terms.

        .segment "CODE"

; Pushes `here`, for `come_back`.
; Clobbers: A, X
.macro go_away
        note_turn
        inc visits
        tya
        pha
        lda p_here + 1
        pha
.endmacro

.if USES_VISIT
; Calls a routine with `here` at `spot`.
; In:       A, X = the routine, low and high. It gets A = the cell's byte, and keeps Y.
; Clobbers: A, X
visit:  sta @call + 1
        stx @call + 2
        go_away
        ldy spot
        lda spot + 1
        jsr aim_if_moved
        lda (p_here),y
@call:  jsr $ffff
.endif

.if USES_VISIT || USES_SWEEP
; Undoes `go_away`.
come_back:
        dec visits
        pla
        tax
        pla
        tay
        txa
aim_if_moved:
        cmp p_here + 1
        beq :+
        jmp aim
:       rts
.endif

.if USES_SWEEP
; Calls a routine with `here` at each cell in turn, as `visit` does. It may move Y on within the page, to pass over cells.
sweep:
    .if NESTED_SWEEPS
        sta spot
        stx spot + 1
        go_away
        lda @call + 1
        pha
        lda @call + 2
        pha
        lda spot
        sta @call + 1
        lda spot + 1
        sta @call + 2
    .else
        sta @call + 1
        stx @call + 2
        go_away
    .endif
        ldy #0
        lda #>GRID
@page:  jsr aim
@cell:  lda (p_here),y
        cmp #OUTSIDE
        beq :+
@call:  jsr $ffff
:       iny
        bne @cell
        ldx p_here + 1
        inx
        txa
        cmp #>GRID + GRID_PAGES
        bne @page
    .if NESTED_SWEEPS
        pla
        sta @call + 2
        pla
        sta @call + 1
    .endif
        jmp come_back
.endif

.if USES_TURN_BACK || USES_TURN_DUE
; Finds `here` in the maps, if the scan has yet to reach it.
; Out:      C set if so, and then all that `find_bit` gives. Y is in saved_y.
turn_ahead:
        note_turn
        tya
        tax
        lda p_here + 1
        cmp scan_page
        bne :+
        cpx scan_low
        beq @behind
:       bcc @behind
        jsr find_bit
        sec
        rts
@behind:
        clc
        rts
.endif

.if USES_TURN_BACK
; Gives `here` the turn that a write took from it.
; Clobbers: A, X
turn_back:
        jsr turn_ahead
        bcc @done
        and (next_bits),y
        beq @done
        eor (next_bits),y
        sta (next_bits),y
        jsr set_cur
@done:  ldy saved_y
        rts
.endif

.if USES_TURN_DUE
; Out:      A = 1 if `here`, which has rules, will still have its turn in this scan, or else 0
; Clobbers: X
turn_due:
        jsr turn_ahead
        bcc @no
        and (next_bits),y
        bne @no
        ldy saved_y
        lda #1
        rts
@no:    ldy saved_y
        lda #0
        rts
.endif
