; The pass: draws all visible cells or, where there is no list (see update.s), those that differ from the screen.
;
; There is one screen, as there is one colour RAM. A pass starts at the split and follows the beam down, so
; that all it draws shows first in the next frame; it must be done before the beam comes round and overtakes
; it, which on NTSC leaves about 24,000 cycles. A small level is drawn ahead of the beam instead.

DRAW_SEARCHES   = (!DRAW_SHADOW) && !DRAW_UNROLLED
; Whether a pass can leave alone the cells that the screen shows already.
DRAW_COMPARES   = DRAW_SEARCHES || DRAW_SHADOW && ART_SCALE = 2 && !ART_SHARED
; The faster and longer loop for 16-pixel cells, which has the screen's addresses in its instructions.
DRAW_PATCHES    = DRAW_SHADOW && ART_SCALE = 2 && (SHELL_HURRIES || GLIDE_ACTORS > 0)
; Large cells and slow ticks get the shortest code that draws from marks.
DRAW_SHORT      = DRAW_SHADOW && ART_SCALE = 2 && !DRAW_PATCHES
; While the view moves only sideways, the last row of cells is out of sight.
DRAW_SPARES_ROW = DRAW_PATCHES && VIEW_SCROLLS_X && VIEW_SCROLLS_Y
DRAW_ROW_0_READ = 52 + 12 * VIEW_SCROLLS_Y      ; By this line, plus 8 a row, the VIC has read a row of the screen.

.segment "ZEROPAGE"
draw_busy:      .res 1          ; Not 0 during a pass. Bit 7 stays set until the beam has left the picture.
draw_kind:      .res 1          ; The value of draw_wanted that began it.
draw_line:      .res 1          ; The raster line from which the next row of cells may be drawn.
draw_rows:      .res 1
draw_at:        .res 2          ; The next row of the screen.
draw_top:       .res 2          ; A cell's characters and colours.
draw_top_colours: .res 2
.if DRAW_SPARES_ROW
draw_spared:    .res 1          ; $ff if the last pass left out the last row.
.endif
.if ART_SCALE = 2 && !DRAW_PATCHES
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

.macro draw_load_rows
  .if VIEW_WIDE
        lda view_drawn+1
  .else
        lda #VIEW_ROWS
  .endif
.endmacro

; A = the line by which the VIC has read the first row of cells.
.macro draw_load_first_line
  .if VIEW_WIDE
        lda view_first_row
        asl
        asl
        asl
        adc #DRAW_ROW_0_READ + 8 * (ART_SCALE - 1)
  .else
        lda #DRAW_ROW_0_READ + 8 * (VIEW_FIRST_ROW + ART_SCALE - 1)
  .endif
.endmacro

; A = the page of the view's first cell, in the grid if that holds a whole tick and else in the shadow.
.macro draw_load_page
        lda view_cells+1
  .if DRAW_SHADOW
        bit draw_updating
        bmi :+
        clc
        adc #DRAW_TO_SHADOW
:
  .endif
.endmacro

; A = the next character of tile X. Unless tiles share characters, it differs from the last in these bits.
.macro art_next_quarter bits, table
  .if ART_SHARED
        lda table,x
  .else
        eor #bits
  .endif
.endmacro

; Moves an instruction's operand on to the next row of the grid, and leaves C clear.
.macro draw_next_cells instruction
        .local @stepped
        clc
        lda instruction+1
        adc #<SCENE_STRIDE
        sta instruction+1
  .if SCENE_STRIDE < 256
        bcc @stepped
        inc instruction+2
        clc
@stepped:
  .else
        lda instruction+2
        adc #>SCENE_STRIDE
        sta instruction+2
  .endif
.endmacro

.if DRAW_COMPARES
; Asks for a pass that draws what has changed.
; Clobbers: A
draw_ask:
        lda draw_wanted
        ora #DRAW_CHANGES
        sta draw_wanted
        rts
.endif

; Waits for the pass that has been asked for, which so sees no part of the next tick.
; Clobbers: A
draw_finish:
        lda draw_wanted
        bne draw_finish
        rts

; Out:      A, Y = where the view's first cell is drawn, low and high
draw_origin:
.if VIEW_SCROLLS && ART_SCALE = 2
        lda view_at+1           ; At an odd position, the first cells are half out of sight.
        lsr
        lda view_at
        and #1
        bcc @even
        adc #40-1
@even:  eor #$ff
        sec
  .if VIEW_WIDE
        adc view_origin
        ldy view_origin+1
  .else
        adc #<VIEW_ORIGIN
        ldy #>VIEW_ORIGIN
  .endif
        bcs @placed
        dey
@placed:
.elseif VIEW_WIDE
        lda view_origin
        ldy view_origin+1
.else
        lda #<VIEW_ORIGIN
        ldy #>VIEW_ORIGIN
.endif
        rts

; In:       A = DRAW_CHANGES or DRAW_ALL; view_cells, view_at
; Clobbers: A, X, Y
draw_pass:
.if DRAW_COMPARES
        sta draw_kind
.endif
        draw_load_first_line
        sta draw_line
        draw_load_rows
        sta draw_rows
        jsr draw_origin

.if ART_SCALE = 2
        jmp draw_large_cells
.else

; A cell's character is its byte in the grid.
        sta @character+1
        sta @colour+1
        sty @character+2
  .if DRAW_SEARCHES
        sta draw_top
        sta draw_top_colours
        sta @shown+1
        sty draw_top+1
        sty @shown+2
  .endif
        tya
        sec
        sbc #>(FRAME_MATRIX - COLOUR_RAM)
        sta @colour+2
        ldx view_cells
        stx @each+1
  .if DRAW_SEARCHES
        sta draw_top_colours+1
  .endif
        draw_load_page
        sta @each+2
  .if DRAW_SEARCHES
        stx @cell+1
        sta @cell+2
        bit draw_kind
        bvc @changes
  .endif
        jmp @all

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

  .if DRAW_SEARCHES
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

.endif
