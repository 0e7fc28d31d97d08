; For 8-pixel cells that never scroll: code and tables that are made when a level starts.
;
; When most of the screen changes, straight code copies each cell that can change, in 8 cycles, or 16 with its colour.
;
; With colours it must not cross the beam, so it starts only where it stays behind it in this frame and ahead of it in
; the next. Without, it need not wait: it writes a hidden screen, which then shows. That second screen is the rest of
; the status line's page. Lists and passes know only the first, so the next change brings that back.

.if DRAW_UNROLLED

DRAW_CELL_BYTES = 6 + 6 * DRAW_COLOURS
DRAW_NOWHERE    = FRAME_MATRIX + 1000
DRAW_TO_OTHER   = >(FRAME_MATRIX ^ FRAME_STATUS_MATRIX)
DRAW_RTS        = $60

.segment "BSS"
  .if DRAW_REPORTS
        .align 256
draw_places:    .res 2 * 256 * SCENE_PAGES       ; For each cell, its address on the screen: the low bytes, then the high.
  .endif
  .if DRAW_FLIPS
draw_flipped_in: .res 1         ; The frame in which the screens last changed places.
draw_other_code: .res DRAW_MOST_CELLS * DRAW_CELL_BYTES + 1
  .else
draw_first_line: .res 1         ; The raster lines from which, and before which, the copy may start.
draw_last_line: .res 1
  .endif
draw_code:      .res DRAW_MOST_CELLS * DRAW_CELL_BYTES + 1

.segment "DATA"
; The code for a cell. Its operands run over the view.
draw_pattern:
        ldx a:$0000
        stx a:$0000
  .if DRAW_COLOURS
        lda art_colours,x
        sta a:$0000
  .endif

.segment "CODE"

; Copies every cell that can change.
; Clobbers: A, X
draw_copy:
  .if DRAW_FLIPS
        lda frame_count         ; Until that frame is over, the hidden screen may still show.
        cmp draw_flipped_in
        beq draw_copy
        lda draw_screen
        bne @first
        jsr draw_other_code
        lda #DRAW_TO_OTHER << 2
        bne @flip
@first: jsr draw_code
        lda #0
@flip:  sta draw_screen
        lda frame_count
        sta draw_flipped_in
        rts
  .else
        lda VIC_RASTER
        cmp draw_last_line
        bcs draw_copy
        cmp draw_first_line
        bcc draw_copy
        jmp draw_code
  .endif

; Makes the code, for the level and the place of the view.
; Clobbers: A, X, Y
draw_unroll:
  .if DRAW_REPORTS
        ldx #0
        stx draw_reported
@hide:  lda #<DRAW_NOWHERE
    .repeat SCENE_PAGES, page
        sta draw_places + 256 * page,x
    .endrepeat
        lda #>DRAW_NOWHERE
    .repeat SCENE_PAGES, page
        sta draw_places + 256 * (SCENE_PAGES + page),x
    .endrepeat
        inx
        bne @hide
  .endif
        lda #<draw_code
        sta shell_to
        lda #>draw_code
        sta shell_to+1
        jsr draw_origin
        sta draw_place
        sty draw_place+1
        lda view_cells
        sta shell_from
        lda view_cells+1
        sta shell_from+1
  .if DRAW_COLOURS
        draw_load_first_line
        sta draw_row            ; Where the beam must be at the start, if it is to have read this row by its turn.
        lda #56                 ; The lines from 256 on look like those below this.
        sta draw_first_line
  .endif
        draw_load_rows
        sta draw_end_row

@row:   ldy #0
        sty shell_count
@cell:  sty draw_column
        tya
        clc
        adc shell_from
        sta draw_pattern+1
        lda shell_from+1
        adc #0
        sta draw_pattern+2
        tya
        adc draw_place
        sta draw_pattern+4
        lda draw_place+1
        adc #0
        sta draw_pattern+5
  .if DRAW_COLOURS
        sec
        sbc #>(FRAME_MATRIX - COLOUR_RAM)
        sta draw_pattern+11
        lda draw_pattern+4
        sta draw_pattern+10
  .endif
  .if DRAW_REPORTS
        lda shell_from
        sta draw_marks
        lda shell_from+1
        clc
        adc #>(draw_places - SCENE)
        sta draw_marks+1
        adc #SCENE_PAGES
        tax
        lda draw_pattern+4
        sta (draw_marks),y
        stx draw_marks+1
        lda draw_pattern+5
        sta (draw_marks),y
  .endif
        lda (shell_from),y
        tax
        lda art_colours,x
        and #ART_CHANGING
        beq @next
        inc shell_count
        ldy #DRAW_CELL_BYTES - 1
@byte:  lda draw_pattern,y
        sta (shell_to),y
        dey
        bpl @byte
        clc
        lda shell_to
        adc #DRAW_CELL_BYTES
        sta shell_to
        bcc @next
        inc shell_to+1
@next:  draw_load_last_column
        cpy draw_column
        beq @timed
        ldy draw_column
        iny
        bne @cell

@timed:
  .if DRAW_COLOURS
        lda shell_count
        beq @lines
        ldx draw_row
        cpx draw_first_line
        bcc @lines
        stx draw_first_line
@lines: lsr                     ; The raster lines that the row takes at least.
        lsr
        eor #$ff
        sec
        adc draw_row
        clc
        adc #8
        sta draw_row
  .endif
        clc
        lda shell_from
        adc #<SCENE_STRIDE
        sta shell_from
        lda shell_from+1
        adc #>SCENE_STRIDE
        sta shell_from+1
        lda draw_place
        adc #40                 ; C is clear.
        sta draw_place
        bcc :+
        inc draw_place+1
:       dec draw_end_row
        bne @row

  .if DRAW_COLOURS
; A whole screen takes 280 lines. Where the first line comes later than these, the rows above take that much less.
        lda #205
        ldx clock_rate
        inx
        bne :+
        lda #250
:       sta draw_last_line
        lda draw_first_line
        clc
        adc #8
        cmp draw_last_line
        bcc :+
        sta draw_last_line
:
  .endif
        ldy #0
        lda #DRAW_RTS
        sta (shell_to),y
  .if DRAW_FLIPS

; The second screen gets the first one's code, and the cells that never change.
        sty draw_screen
        ldx frame_count
        dex
        stx draw_flipped_in
        lda #<draw_code
        sta shell_from
        lda #>draw_code
        sta shell_from+1
        lda #<draw_other_code
        sta shell_to
        lda #>draw_other_code
        sta shell_to+1
@again: ldx #DRAW_CELL_BYTES
@other: lda (shell_from),y
        cpx #1
        bne :+
        eor #DRAW_TO_OTHER
:       sta (shell_to),y
        cpx #DRAW_CELL_BYTES
        bne :+
        cmp #DRAW_RTS
        beq @still
:       iny
        bne :+
        inc shell_from+1
        inc shell_to+1
:       dex
        bne @other
        beq @again
@still: jsr draw_finish
        ldx #250 - 10 * VIEW_STRIP_ROWS
@shown:
    .repeat 4, quarter
        lda FRAME_MATRIX + 40 * VIEW_STRIP_ROWS + (250 - 10 * VIEW_STRIP_ROWS) * quarter - 1,x
        sta FRAME_STATUS_MATRIX + 40 * VIEW_STRIP_ROWS + (250 - 10 * VIEW_STRIP_ROWS) * quarter - 1,x
    .endrepeat
        dex
        bne @shown
  .endif
        rts

.endif
