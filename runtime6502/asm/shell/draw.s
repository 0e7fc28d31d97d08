; The pass: draws the visible cells. The screen is its own record of what was drawn last.
;
; There is one screen, as there is one colour RAM. A pass starts at the split and follows the beam down, so
; that all it draws shows first in the next frame; it must be done before the beam comes round and overtakes
; it, which on NTSC leaves about 24,000 cycles. A small level is drawn ahead of the beam instead.

.if VIEW_SCROLLS_Y
DRAW_ROW_0_READ = 63            ; By this line, plus 8 a row, the VIC has read a row of the screen.
.else
DRAW_ROW_0_READ = 52
.endif

.segment "ZEROPAGE"
draw_busy:      .res 1          ; Not 0 during a pass. Bit 7 stays set until the beam has left the picture.
draw_kind:      .res 1          ; The value of draw_wanted that began it.
draw_line:      .res 1          ; The raster line from which the next row of cells may be drawn.
draw_rows:      .res 1
draw_at:        .res 2          ; The next row of the screen.
draw_top:       .res 2          ; A cell's characters and colours.
draw_top_colours: .res 2
.if ART_SCALE = 2
draw_bottom:    .res 2
draw_bottom_colours: .res 2
.endif

.segment "CODE"

.macro draw_wait_for_beam
  .if !DRAW_AHEAD
        .local @wait, @passed
@wait:  bit draw_busy
        bpl @passed
        lda VIC_RASTER
        cmp draw_line
        bcc @wait
        lda draw_line
        adc #8 * ART_SCALE - 1  ; C is set.
        sta draw_line
@passed:
  .endif
.endmacro

.macro draw_load_last_column
  .if VIEW_WIDE
        ldy view_drawn
        dey
  .else
        ldy #VIEW_COLUMNS-1
  .endif
.endmacro

; Moves an instruction's operand on to the next row of the grid, and leaves C clear.
.macro draw_next_cells instruction
        clc
        lda instruction+1
        adc #<STRIDE
        sta instruction+1
        lda instruction+2
        adc #>STRIDE
        sta instruction+2
.endmacro

; In:       A = DRAW_CHANGES or DRAW_ALL; view_cells, view_at
; Clobbers: A, X, Y
; Cycles:   16-pixel cells: 27 each, 88 if drawn, and 150 a row
;           8-pixel cells: 15 each, 34 if changed or 25 if all are drawn, and 70 a row
draw_pass:
        sta draw_kind
.if VIEW_WIDE
        lda view_first_row
        asl
        asl
        asl
        adc #DRAW_ROW_0_READ + 8 * (ART_SCALE - 1)
        sta draw_line
        lda view_drawn+1
        sta draw_rows
        lda view_origin
        ldy view_origin+1
.else
        lda #DRAW_ROW_0_READ + 8 * (VIEW_FIRST_ROW + ART_SCALE - 1)
        sta draw_line
        lda #VIEW_ROWS
        sta draw_rows
        lda #<VIEW_ORIGIN
        ldy #>VIEW_ORIGIN
.endif

.if ART_SCALE = 2

        sta draw_at
        sty draw_at+1
  .if VIEW_SCROLLS
        lda view_at+1           ; At an odd position, the first cells are half out of sight.
        lsr
        lda view_at
        and #1
        bcc @even
        adc #40-1
@even:  eor #$ff
        sec
        adc draw_at
        sta draw_at
        bcs @placed
        dec draw_at+1
@placed:
  .endif
        lda view_cells
        sta @cell+1
        lda view_cells+1
        sta @cell+2
@row:   ldx #0
        jsr draw_next_row
        ldx #draw_bottom - draw_top
        jsr draw_next_row
        draw_wait_for_beam
  .if VIEW_WIDE
        ldx view_drawn
        dex
  .else
        ldx #VIEW_COLUMNS-1
  .endif
        bit draw_kind
@cell:  ldy a:$0000,x           ; The row of the grid.
        lda art_of_byte,y
        ldy draw_doubled,x
        bvs @draw
        cmp (draw_top),y
        beq @same
@draw:  sta (draw_top),y        ; A shape's characters are top left, bottom left, top right, bottom right.
        eor #1
        sta (draw_bottom),y
        iny
        eor #2
        sta (draw_bottom),y
        eor #1
        sta (draw_top),y
        tay
        lda art_colours,y
        ldy draw_doubled,x
        sta (draw_top_colours),y
        sta (draw_bottom_colours),y
        iny
        sta (draw_top_colours),y
        sta (draw_bottom_colours),y
@same:  dex
        bpl @cell
        draw_next_cells @cell
        dec draw_rows
        bne @row
        rts

; Points a pair of pointers at the next row of the screen and of colour RAM.
; In:       X = their distance from draw_top
; Clobbers: A
draw_next_row:
        lda draw_at+1
        sta draw_top+1,x
        sec
        sbc #>(FRAME_MATRIX - COLOUR_RAM)
        sta draw_top_colours+1,x
        lda draw_at
        sta draw_top,x
        sta draw_top_colours,x
        adc #40-1               ; C is set.
        sta draw_at
        bcc @done
        inc draw_at+1
@done:  rts

.segment "RODATA"
draw_doubled:
  .repeat 20, column
        .byte 2 * column
  .endrepeat

.else

; A cell's character is its byte in the grid.
        sta draw_top
        sta draw_top_colours
        sta @shown+1
        sta @character+1
        sta @colour+1
        sty draw_top+1
        sty @shown+2
        sty @character+2
        tya
        sec
        sbc #>(FRAME_MATRIX - COLOUR_RAM)
        sta draw_top_colours+1
        sta @colour+2
        lda view_cells
        sta @cell+1
        sta @each+1
        lda view_cells+1
        sta @cell+2
        sta @each+2
        bit draw_kind
        bvs @all
        jmp @changes

        .align 128              ; A loop that crossed a page would take a cycle more for each cell.
@all:   draw_wait_for_beam
        draw_load_last_column
@each:  lda a:$0000,y
@character:
        sta a:$0000,y
        tax
        lda art_colours,x
@colour:
        sta a:$0000,y
        dey
        bpl @each
        draw_next_cells @each
        lda @character+1
        adc #40                 ; C is clear.
        sta @character+1
        sta @colour+1
        bcc @all_next
        inc @character+2
        inc @colour+2
@all_next:
        dec draw_rows
        bne @all
        rts

        .align 128
@changes:
        draw_wait_for_beam
        draw_load_last_column
@cell:  lda a:$0000,y
@shown: cmp a:$0000,y
        bne @differs
        dey
        bpl @cell
        bmi @row
@differs:
        sta (draw_top),y
        tax
        lda art_colours,x
        sta (draw_top_colours),y
        dey
        bpl @cell
@row:   draw_next_cells @cell
        lda draw_top
        adc #40                 ; C is clear.
        sta draw_top
        sta draw_top_colours
        sta @shown+1
        bcc @next
        inc draw_top+1
        inc draw_top_colours+1
        inc @shown+2
@next:  dec draw_rows
        bne @changes
        rts

.endif
