; The journal of `checkpoint` and `undo`: a ring of entries of three bytes. See scan.s for terms.
;
;   entry    An address, and the byte that was there: of a cell, or of a saved variable. A checkpoint's has
;            the high byte 0.
;   step     A checkpoint's entry, and those up to the next.
;   noted    A bit for each cell that needs no further entry in the newest step.
;
; The compiler supplies JOURNAL_ENTRIES, JOURNAL_SAVED_BYTES and `journal_steps`, which the rules count up and down.

ENTRY_LOW       = 0
ENTRY_HIGH      = 1
ENTRY_BYTE      = 2
ENTRY_SIZE      = 3
NOTED_PAGES     = (GRID_PAGES + 7) / 8

        .segment "BSS"
journal_noted:  .res NOTED_PAGES * 256
journal_ring:   .res (JOURNAL_ENTRIES + 1) * ENTRY_SIZE
journal_end:
journal_saved:  .res JOURNAL_SAVED_BYTES
journal_oldest: .res 2
journal_next:   .res 2          ; where the next entry goes
journal_entry:  .res ENTRY_SIZE ; the one in hand
journal_y:      .res 1

        .segment "RODATA"
journal_bits:   .byte 1, 2, 4, 8, 16, 32, 64, 128

        .segment "CODE"

; Adds the cell that is here, unless it is noted. There must be a step.
; Clobbers: A, X
journal_note:
        sty journal_y
        sty journal_entry + ENTRY_LOW
        lda (p_here),y
        sta journal_entry + ENTRY_BYTE
        lda p_here + 1
        sta journal_entry + ENTRY_HIGH
        jsr journal_find_noted
        lda journal_bits,x
        ora (spot),y
        cmp (spot),y
        beq journal_done
        sta (spot),y
        jsr journal_add
journal_done:
        ldy journal_y
        rts

; Begins a step.
; Clobbers: A, X
journal_open:
        sty journal_y
        lda journal_steps
        ora journal_steps + 1
        beq @empty
        jsr journal_aim
@unnote:
        jsr journal_back
        bne @unnote
        beq @add

@empty: ldx #<journal_noted
        stx spot
        ldx #>journal_noted
        stx spot + 1
        ldx #NOTED_PAGES
        tay
@clear: sta (spot),y
        iny
        bne @clear
        inc spot + 1
        dex
        bne @clear
        ldx #<journal_ring
        stx journal_oldest
        stx journal_next
        ldx #>journal_ring
        stx journal_oldest + 1
        stx journal_next + 1
@add:   sta journal_entry + ENTRY_HIGH  ; A is 0
        sta journal_entry + ENTRY_LOW
        sta journal_entry + ENTRY_BYTE
        jsr journal_add
        jmp journal_done

; Saves a byte of a variable. Its last saved value is needed only if there is an older step to go back to.
; In:       A = the byte; X, Y = where it is saved, low and high
; Clobbers: A, X, Y
journal_save_byte:
        stx spot
        sty spot + 1
        ldy #0
        ldx journal_steps + 1
        bne @compare
        ldx journal_steps
        cpx #2
        bcs @compare
        sta (spot),y
@same:  rts
@compare:
        cmp (spot),y
        beq @same
        tax
        lda (spot),y
        sta journal_entry + ENTRY_BYTE
        txa
        sta (spot),y
        lda spot
        sta journal_entry + ENTRY_LOW
        lda spot + 1
        sta journal_entry + ENTRY_HIGH

; Adds the entry in hand. If the ring is then full, the oldest step goes.
; Clobbers: A, X, Y
journal_add:
        jsr journal_aim
        ldy #ENTRY_SIZE - 1
@copy:  lda journal_entry,y
        sta (probe),y
        dey
        bpl @copy
        jsr journal_forward
        stx journal_next
        sta journal_next + 1
        cpx journal_oldest
        bne @done
        cmp journal_oldest + 1
        bne @done

        lda journal_steps
        bne :+
        dec journal_steps + 1
:       dec journal_steps
        ldy #ENTRY_HIGH
@drop:  jsr journal_forward
        stx journal_oldest
        sta journal_oldest + 1
        cpx journal_next
        bne :+
        cmp journal_next + 1
        beq @done
:       lda (probe),y
        bne @drop
@done:  rts

; Takes back entries up to the next cell's.
; Out:      C set, and journal_entry is the cell's; or C clear at the step's beginning
; Clobbers: A, X
journal_pop:
        sty journal_y
        jsr journal_aim
@entry: jsr journal_back
        ldx probe
        stx journal_next
        ldx probe + 1
        stx journal_next + 1
        tax
        beq @done
        bcs @done
        sta spot + 1
        lda journal_entry + ENTRY_LOW
        sta spot
        lda journal_entry + ENTRY_BYTE
        ldy #0
        sta (spot),y
        beq @entry              ; always
@done:  jmp journal_done

; Moves `probe` to the entry before, and takes that in hand. If it is a cell's, the cell is noted no more.
; Out:      A = its high byte, and Z as for that; C set if it is a cell's
; Clobbers: X, Y
journal_back:
        lda probe
        ldx probe + 1
        cmp #<journal_ring
        bne :+
        cpx #>journal_ring
        bne :+
        lda #<journal_end
        ldx #>journal_end
:       sec
        sbc #ENTRY_SIZE
        bcs :+
        dex
:       sta probe
        stx probe + 1
        ldy #ENTRY_SIZE - 1
@copy:  lda (probe),y
        sta journal_entry,y
        dey
        bpl @copy
        lda journal_entry + ENTRY_HIGH
        cmp #>GRID + GRID_PAGES
        bcs @other
        cmp #>GRID
        bcc @other
        jsr journal_find_noted
        tya                     ; the whole byte may go: only this step has bits
        sta (spot),y
        sec
        bcs @done
@other: clc
@done:  lda journal_entry + ENTRY_HIGH
        rts

; Moves `probe` to the next entry.
; Out:      X, A = its low and high byte
journal_forward:
        lda probe
        clc
        adc #ENTRY_SIZE
        tax
        lda probe + 1
        adc #0
        cpx #<journal_end
        bne :+
        cmp #>journal_end
        bne :+
        ldx #<journal_ring
        lda #>journal_ring
:       stx probe
        sta probe + 1
        rts

; Points `probe` at where the next entry goes.
; Clobbers: A
journal_aim:
        lda journal_next
        sta probe
        lda journal_next + 1
        sta probe + 1
        rts

; Finds the bit of the cell in hand.
; Out:      (spot),y is its byte, with Y = 0; X = the bit's number
; Clobbers: A
journal_find_noted:
        lda journal_entry + ENTRY_LOW
        sta spot
        and #7
        tax
        lda journal_entry + ENTRY_HIGH
        sec
        sbc #>GRID
    .repeat 3
        lsr
        ror spot
    .endrepeat
        tay
        lda spot
        clc
        adc #<journal_noted
        sta spot
        tya
        adc #>journal_noted
        sta spot + 1
        ldy #0
        rts
