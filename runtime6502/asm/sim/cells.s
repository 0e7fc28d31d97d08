; Cells anywhere in the grid: writing and waking them.
; Hot rules do these things with code of their own; everything else comes here. See scan.s for terms.
;
; The compiler supplies `place_` routines, which set `spot`, and these:
;   has_rules      By cell: bit 7. With a PLAIN scan, it is set for those that have a twin.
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
bit_page:       .res 1
cur_bits:       .res 2
next_bits:      .res 2
.else
cur_bits = cur_map
next_bits = next_map
.endif

        .segment "CODE"

; Finds a cell's chunk, in a world of one band.
; In:       X, Y = its address, low and high
; Out:      Y = the chunk. X is kept.
.macro find_chunk
        txa
    .repeat 3
        lsr
    .endrepeat
        ora page_chunks - >GRID,y
        tay
.endmacro

; In:       as `find_bit` leaves them
.macro schedule
        ora (next_bits),y
        sta (next_bits),y
    .if !BANDED
        cpy next_first
        bcs :+
        sty next_first
:       cpy next_last
        bcc :+
        sty next_last
:
    .endif
.endmacro

; In:       as `find_bit` leaves them
.macro set_summary map
        lda group_bit,y
        ldy bit_page
        ora (map),y
        sta (map),y
.endmacro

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
; In:       spot = the cell; put_value = its new byte, where OUTSIDE stands for the edge.
;           `put_at_spot` takes that byte in A.
; Clobbers: A, X
put_at_spot:
        sta put_value
put:    sty saved_y
        ldy #0
        lda (spot),y
        cmp #OUTSIDE
.if WRAPS
        bne :+
        jsr seam_cross_spot
        cmp #OUTSIDE
.endif
        beq put_done
:       tax
        lda put_value
.if PUTS_OUTSIDE
        cmp #OUTSIDE
        bne :+
        lda #EDGE
:
.endif
.if PLAIN
        and #<~1                ; it may be a copy of a twin
.endif
        sta (spot),y
        tay
.if TOTALS
        lda counted_in,x
        cmp counted_in,y
        beq :+
        jsr totals_change
:
.endif
.if TOGETHER
        jsr together_written
.endif
.if READERS
        lda wakes_old,x
        and wakes_new,y
        sta readers
.endif
.if PLAIN
        sec
        ror grid_changed
        lda has_rules,y
        bpl put_done
        ldy saved_y
        note_turn
        lda scan_low
        cmp spot
        lda scan_page
        sbc spot + 1
        bcs put_done            ; not ahead of the scan
        ldy #0
        lda (spot),y
        ora #1
        sta (spot),y
.else
        lda has_rules,y
        lsr
        ora has_rules,x
        sta put_value           ; bit 7: the old cell has rules; bit 6: the new one has
        ldx spot
    .if BANDED
        lda spot + 1
        jsr find_bit
    .else
        ldy spot + 1
        find_chunk
    .endif
    .if MARKS
      .if BANDED
        lda cur_bits + 1
        sec
        sbc cur_map + 1
        clc
        adc #>changed - >MAP_BIAS
        sta @mark + 2
      .endif
        lda #1 + (OUTSIDE = 1)
@mark:  sta changed,y
        ora grid_changed
        sta grid_changed
    .endif
        bit put_value
        bpl @new                ; only a cell with rules can have a bit
        lda bit_here,x
        ora (cur_bits),y
        eor bit_here,x
        sta (cur_bits),y
        bvs @new
        lda bit_here,x
        ora (next_bits),y
        eor bit_here,x
        sta (next_bits),y
@new:   bvc @readers
        lda bit_here,x
    .if BANDED
        jsr set_next
    .else
        schedule
    .endif
@readers:
.endif
.if LAYERS
        jsr scene_note
.endif
.if READERS
        lda readers
        bne put_wakes
.endif
put_done:
        ldy saved_y
        rts

.if READERS
put_wakes:
        ldy saved_y
        note_turn
        wake_readers
        ldy saved_y
        rts
.endif

.if !PLAIN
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
set_cur:
        lda bit_here,x
        ora (cur_bits),y
        sta (cur_bits),y
.if BANDED
        set_summary cur_map
        rts
.else
        cpy scan_stop
        bcc bit_done
        sty scan_stop
        rts
.endif

; In:       as `find_bit` leaves them
set_next:
        schedule
.if BANDED
        sta scan_busy
        set_summary next_map
.endif
bit_done:
        rts

; Finds a cell in the maps.
; In:       A, X = its address, high and low
; Out:      (cur_bits),y and (next_bits),y are its bytes; A = its bit. X is kept.
find_bit:
.if BANDED
        sta bit_page
        sec
        sbc #>GRID
        stx bit_chunk
    .repeat 3
        lsr
        ror bit_chunk
    .endrepeat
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
        ldy bit_chunk
.else
        tay
        find_chunk
.endif
        lda bit_here,x
        rts

.if !BANDED
        .segment "RODATA"
page_chunks:                    ; the first chunk of each page of the grid
    .repeat GRID_PAGES, page
        .byte 32 * page
    .endrepeat
.endif
.endif
