; A step by kept counts: its cost follows the cells that change. See step.s for terms.
;
; Terms
;   sum      The weights of a cell's neighbours that are in the one class that the rules ask about. With weights of
;            1 that is their count; with powers of two, their pattern.
;   tally    A byte for each byte of the grid, at COUNTS: the start of a row of the table, plus the sum. A resting
;            cell has its code's row, or row 0 if it has no rules here. A listed one has the row of its change.
;   table    `counts_acts`: by tally, the tally with which the cell is listed, or 0 if it stays as it is.
;   ask      The change for a sum that does not settle a cell's fate. It makes the cell due: see due.s.
;   lists    A page for each page of the grid: a length, then low bytes of addresses. `counts_fresh` has the cells
;            that are about to change, and `counts_old` those that have changed since the table was last read.
;   ghost    Where edges wrap, a place just beyond one that stands for a cell at the other. Such cells have their
;            rows COUNTS_EDGE further on, which sends their changes here, and so no other cell pays for them.
;
; The compiler supplies `counts_step`, which reads the table around each old cell and then changes the fresh ones;
; `counts_rise` and `counts_fall`, which change the sums around the cell at low byte X of page `counts_page`; and:
;   counts_row, counts_counted     By cell: its resting row, and 1 if it is in the class.
;   counts_back, counts_becomes    By listed tally: how far it is back to the resting one, and the cell's new byte, or
;                                  OUTSIDE for an ask.

COUNTS          = counts_plane + COUNTS_BIAS
counts_old      = counts_old_pages + 256 * WRAPS        ; ghosts lie up to a page before the grid

        .segment "BSS"
        .align 256
counts_plane:   .res COUNTS_PLANE_PAGES * 256
counts_fresh:   .res GRID_PAGES * 256
counts_old_pages: .res COUNTS_OLD_PAGES * 256
.if TOGETHER_MODES > 1
counts_acts:    .res COUNTS_TALLIES
.endif
counts_all:     .res 1          ; not 0 if the lists cannot be relied on, or are too long to be worth following
counts_page:    .res 1          ; from the grid's first
counts_turn:    .res 1          ; the page that patched code is at
counts_total:   .res 1          ; of the fresh lists' lengths, or 255
counts_sign:    .res 1          ; 1 if the cell has joined the class, $FF if it has left
counts_listed:  .res 1          ; bit 7: the cell being written is in the old lists already
.if WRAPS
counts_ghost:   .res 2
.endif

        .segment "CODE"

; Works out every tally from the grid.
; Clobbers: A, X, Y
counts_begin:
        lda #>counts_plane
        sta spot + 1
        ldx #COUNTS_PLANE_PAGES + GRID_PAGES + COUNTS_OLD_PAGES
        lda #0
        sta spot
        tay
@clear: sta (spot),y
        iny
        bne @clear
        inc spot + 1
        dex
        bne @clear
        lda #$80
        sta counts_all
        sta counts_listed
        sta grid_changed        ; for the display, all is new
        lda #>GRID
        sta spot + 1
@cell:  ldy #0
        lda (spot),y
        cmp #OUTSIDE
        beq @next
.if WRAPS
        pha
        jsr seam_is_near
        bne @placed
        lda #COUNTS_EDGE
        jsr counts_add
@placed:
        pla
.endif
        tay
        ldx #OUTSIDE            ; which has row 0, and is never in the class
        jsr counts_written
@next:  inc spot
        bne @cell
        inc spot + 1
        lda spot + 1
        cmp #>GRID + GRID_PAGES
        bne @cell
        lsr counts_listed
        rts

.if TOGETHER_MODES > 1
; Takes up the table of another mode.
; In:       A = the mode
; Clobbers: A, X, Y
counts_switch:
        asl
        tax
        lda counts_tables,x
        sta together_at
        lda counts_tables + 1,x
        sta together_at + 1
        ldy #0
@entry: lda (together_at),y
        sta counts_acts,y
        iny
        cpy #<COUNTS_TALLIES
        bne @entry
        lda #$ff
        sta counts_all
        rts
.endif

.if COUNTS_ASKS
; Takes the asks off the fresh lists, and makes those cells due.
; Clobbers: A, X, Y
counts_list     = due_quarter
counts_ask:
        lda #0
        sta counts_list
        sta due_entries
        lda #<COUNTS_BIAS
        sta spot                ; the page of tallies
        ldx #GRID_PAGES - 1
@page:  stx counts_page
        txa
        clc
        adc #>counts_fresh
        sta counts_list + 1
        ldy #0
        lda (counts_list),y
        beq @done
        tay
        txa
        adc #>counts_plane + >COUNTS_BIAS
        sta spot + 1
        txa
        adc #>due_plane
        sta due_entries + 1
@entry: sty together_index
        lda (counts_list),y
        tay
        lda (spot),y
        tax
        lda counts_becomes,x
        cmp #OUTSIDE
        bne @next
        txa
        clc
        adc counts_back,x
        sta (spot),y
        lda due_all
        bne @unlist
        lda #1
        sta (due_entries),y
        sta due_some
        lda counts_page
        jsr due_flag
@unlist:
        ldx #0                  ; the list's last entry takes its place
        lda (counts_list,x)
        tay
        sec
        sbc #1
        sta (counts_list,x)
        lda (counts_list),y
        ldy together_index
        sta (counts_list),y
@next:  ldy together_index
        dey
        bne @entry
@done:  ldx counts_page
        dex
        bpl @page
        rts
.endif

.if COUNTS_HAS_SLOW
; Makes a change that something else must hear of, by way of `put`.
; In:       A = the cell's tally; X, Y = its low byte and its page, from the grid's first
; Clobbers: A, X, Y
counts_slow:
        stx spot
        tax
        tya
        clc
        adc #>GRID
        sta spot + 1
        lda counts_becomes,x
        sta put_value
        lda counts_back,x
        jsr counts_add
        sec
        ror counts_listed
        jsr put
        lsr counts_listed
        rts
.endif

; Adds A to the tally of the cell at `spot`.
; Out:      A = the new tally
; Clobbers: X, Y
counts_add:
        tax
        lda spot + 1
        clc
        adc #>(counts_plane - GRID) + >COUNTS_BIAS
        sta together_at + 1
        lda #<COUNTS_BIAS
        sta together_at
        ldy spot
        txa
        clc
        adc (together_at),y
        sta (together_at),y
        rts

; Brings the tallies up to date after a write, and lists the cell.
; In:       spot = the cell; X, Y = its old and new bytes
; Clobbers: A, X, Y
counts_written:
        lda counts_counted,y
        sec
        sbc counts_counted,x
        sta counts_sign
        lda counts_row,y
        sec
        sbc counts_row,x
        jsr counts_add
.if WRAPS
        cmp #COUNTS_EDGE
        bcc @itself
    .if !COUNTS_ASKS            ; for rules that are asked, more matters than the sums
        lda counts_sign
        beq @itself
    .endif
        jsr counts_ghosts
.endif
@itself:
        ldx spot
        lda spot + 1
        sec
        sbc #>GRID
        sta counts_page
        bit counts_listed
        bmi counts_around

; Lists a place as changed, and changes the sums around it.
; In:       X, `counts_page` = the place; counts_sign
; Clobbers: A, Y
counts_note:
        lda counts_page
        clc
        adc #>counts_old
        sta together_at + 1
        ldy #0
        sty together_at
        lda (together_at),y
        clc
        adc #1
        bcs @full
        sta (together_at),y
        tay
        txa
        sta (together_at),y
        bcc counts_around       ; always
@full:  rol counts_all
counts_around:
        lda counts_sign
        bmi counts_fall
        bne counts_rise
        rts

.if WRAPS
; Notes each ghost of the cell at `spot`. `counts_ghost` counts from the corner before the first cell.
; Clobbers: A, X, Y
counts_ghosts:
        lda #0
        tax
        jsr @column
    .if SOME_WRAP_VERTICAL
        lda seam_kind
        cmp #SEAM_VERTICAL
        beq @done
    .endif
        ldy #1
        lda (spot),y
        cmp #OUTSIDE
        bne @left
        lda #0
        sec
        sbc seam_across
        tay
        lda #0
        sbc seam_across + 1
        tax
        tya
        jsr @column
@left:  dec spot + 1
        ldy #$ff
        lda (spot),y
        inc spot + 1
        cmp #OUTSIDE
        bne @done
        lda seam_across
        ldx seam_across + 1

@column:                        ; A, X = a distance from the cell: notes the ghosts there, above it and below it
        clc
        adc spot
        tay
        txa
        adc spot + 1
        tax
        tya
        sec
        sbc #<(GRID - STRIDE - 1)
        tay
        txa
        sbc #>(GRID - STRIDE - 1)
@up:    sty counts_ghost
        sta counts_ghost + 1
        tya
        sbc seam_size           ; the carry is set
        tay
        lda counts_ghost + 1
        sbc seam_size + 1
        bcs @up
@ghost: lda counts_ghost
        sec
        sbc #STRIDE + 1
        tax
        lda counts_ghost + 1
        sbc #0
        sta counts_page
        cpx spot
        bne @other
        clc
        adc #>GRID
        cmp spot + 1
        beq @down
@other: jsr counts_note
@down:  lda counts_ghost
        clc
        adc seam_size
        sta counts_ghost
        tax
        lda counts_ghost + 1
        adc seam_size + 1
        sta counts_ghost + 1
        cpx seam_span
        sbc seam_span + 1
        bcc @ghost
@done:  rts
.endif
