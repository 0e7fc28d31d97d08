; Cells anywhere in the grid: finding, writing and waking them, and running rules there.
; Hot rules do these things with code of their own; everything else comes here. See scan.s for terms.
;
; The compiler supplies `place_` routines, which set `spot`, and these:
;   has_rules      By cell: bit 7.
;   wakes_old      By cell: a bit for each class that it is in, of those that sleepers rely on.
;   wakes_new      The same for the classes that it is not in.
;   wake_readers   A macro. It calls `wake_probe` for each of the READERS neighbours that relies on the
;                  cell at `spot` being in a class whose bit is in `readers`.

        .segment "ZEROPAGE"
spot:           .res 2          ; the address of the cell being worked on
probe:          .res 2          ; and of one near it, from which Y reaches those that may need waking
put_value:      .res 1
saved_y:        .res 1
readers:        .res 1
bit_chunk:      .res 1
scan_low:       .res 1          ; with scan_page, the cell that has the turn
visits:         .res 1          ; how many are under way; with none, Y is that cell's
.if BANDED
cur_bits:       .res 2
next_bits:      .res 2
.else
cur_bits = cur_map
next_bits = next_map
.endif

        .segment "CODE"

; Saves Y, and notes which cell has the turn if that is still `here`.
; Clobbers: X
.macro note_turn
        sty saved_y
        ldx visits
        bne :+
        sty scan_low
:
.endmacro

; Writes a cell, unless it is outside: takes its turn away, schedules it if it has rules, and wakes
; those that slept because of what it held.
; In:       spot = the cell; put_value = its new byte, where OUTSIDE stands for the edge
; Clobbers: A, X
put:    note_turn
        ldy #0
        lda (spot),y
        cmp #OUTSIDE
.if WRAPS
        bne :+
        jsr seam_cross_spot
        cmp #OUTSIDE
.endif
        beq restore_y
:       tax
        lda put_value
        cmp #OUTSIDE
        bne :+
        lda #EDGE
:       sta (spot),y
        tay
.if TOGETHER
        jsr together_written
.endif
.if READERS
        lda wakes_old,x
        and wakes_new,y
        sta readers
.endif
        lda has_rules,x
        ora has_rules,y
        bpl @readers            ; neither has rules, so it has no bit and needs none
        lda has_rules,y
        php
        ldx spot
        lda spot + 1
        jsr find_bit
        ora (cur_bits),y
        eor bit_here,x
        sta (cur_bits),y
        lda bit_here,x
        plp
        bmi @schedule
        ora (next_bits),y
        eor bit_here,x
        sta (next_bits),y
        jmp @readers
@schedule:
        jsr set_next
@readers:
.if READERS
        lda readers
        beq restore_y
        wake_readers
.endif
restore_y:
        ldy saved_y
        rts

.if USES_WAKE_SPOT
; Wakes the cell at `spot`, which has rules.
; Clobbers: A, X
wake_spot:
        note_turn
        ldx spot
        lda spot + 1
        jsr wake
        ldy saved_y
        rts
.endif

; Wakes the cell at (probe),y, as `wake` does.
; In:       X = its byte
wake_probe:
.if WRAPS && READERS
        cpx #OUTSIDE
        beq seam_wake
.endif
        tya
        clc
        adc probe
        tax
        lda probe + 1
        adc #0

; Wakes a cell: in this tick if the scan has yet to reach it and it has not been written, else in the next.
; In:       A, X = its address, high and low
; Clobbers: A, X, Y
wake:   cmp scan_page
        bne :+
        cpx scan_low
        beq @behind
:       bcs @ahead
@behind:
        jsr find_bit
        jmp set_next
@ahead: jsr find_bit
        and (next_bits),y       ; ahead of the scan, only a write sets this bit
        bne bit_done
        lda bit_here,x
        ora (cur_bits),y
        sta (cur_bits),y
.if BANDED
        lda cur_map + 1
        bne set_summary         ; always
.else
        cpy scan_stop
        bcc bit_done
        sty scan_stop
        rts
.endif

; In:       as `find_bit` leaves them
set_next:
        ora (next_bits),y
        sta (next_bits),y
.if !BANDED
        cpy next_first
        bcs :+
        sty next_first
:       cpy next_last
        bcc bit_done
        sty next_last
.else
        sta scan_busy
        lda next_map + 1
set_summary:                    ; A = the first page of the map
        sta cur_bits
        lda cur_bits + 1
        sec
        sbc cur_map + 1
        sec
        sbc #>MAP_BIAS
        sta cur_bits + 1        ; with Y, the chunk's number
        tya
        tax
    .repeat 3
        lsr cur_bits + 1
        ror
    .endrepeat
        tay
        lda cur_bits + 1
        clc
        adc cur_bits
        adc #>SUMMARY_AT
        sta cur_bits + 1
        lda #<SUMMARY_AT
        sta cur_bits
        lda bit_here,x
        ora (cur_bits),y
        sta (cur_bits),y
.endif
bit_done:
        rts

; Finds a cell in the maps.
; In:       A, X = its address, high and low
; Out:      (cur_bits),y and (next_bits),y are its bytes; A = its bit. X is kept.
find_bit:
        sec
        sbc #>GRID
        stx bit_chunk
    .repeat 3
        lsr
        ror bit_chunk
    .endrepeat
.if BANDED
        ldy #<MAP_BIAS
        sty cur_bits
        sty next_bits
        clc
        adc #>MAP_BIAS
        pha
        adc cur_map + 1
        sta cur_bits + 1
        pla
        adc next_map + 1
        sta next_bits + 1
.endif
        ldy bit_chunk
        lda bit_here,x
        rts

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
; Calls a routine with `here` at each cell in turn, as `visit` does.
sweep:  sta spot
        stx spot + 1
        go_away
        lda @call + 1           ; a sweep may stand inside another
        pha
        lda @call + 2
        pha
        lda spot
        sta @call + 1
        lda spot + 1
        sta @call + 2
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
        pla
        sta @call + 2
        pla
        sta @call + 1
        jmp come_back
.endif
