; The pass for 16-pixel cells. A shape's characters are top left, bottom left, top right, bottom right.

.if ART_SCALE = 2

  .if DRAW_SHORT
.segment "BSS"
        .align 64
draw_halved:    .res 40         ; draw_enter fills it.
  .else
.segment "RODATA"
    .if DRAW_PATCHES
        .align 64
    .endif
draw_halved:
    .repeat 40, column
        .byte column / 2
    .endrepeat
  .endif

.segment "CODE"

  .if DRAW_PATCHES

; These aim the four stores to a row of the screen and of colour RAM. A = a byte of its address, which is even.
.macro draw_aim_low left, right, left_colour, right_colour
        sta left+1
        sta left_colour+1
        ora #1
        sta right+1
        sta right_colour+1
.endmacro

.macro draw_aim_high left, right, left_colour, right_colour
        sta left+2
        sta right+2
        sec
        sbc #>(FRAME_MATRIX - COLOUR_RAM)
        sta left_colour+2
        sta right_colour+2
.endmacro

; In:       C clear
.macro draw_aim_next left, right, left_colour, right_colour
        lda left+1
        adc #80
        draw_aim_low left, right, left_colour, right_colour
        bcc :+
        inc left+2
        inc right+2
        inc left_colour+2
        inc right_colour+2
        clc
:
.endmacro

; Draws every cell, or each whose first character differs. Tiles that share characters cannot be told apart so.
; In:       A, Y = where the first is drawn; draw_kind, draw_rows, draw_line
; Clobbers: A, X, Y
draw_large_cells:
        tax
        and #$fe
        sta draw_at
        draw_aim_low @top_left, @top_right, @colour_1, @colour_2
        tya
        draw_aim_high @top_left, @top_right, @colour_1, @colour_2
        lda draw_at
        clc
        adc #40
        draw_aim_low @bottom_left, @bottom_right, @colour_3, @colour_4
        tya
        adc #0
        draw_aim_high @bottom_left, @bottom_right, @colour_3, @colour_4
        txa
        lsr
        draw_load_last_column
        tya
        rol
        sta draw_at             ; The last cell's distance from the even address.
        lda view_cells
        sta @cell+1
        draw_load_page
        sta @cell+2
    .if DRAW_SPARES_ROW
        ldx #0
        lda view_at+1
        and #1
        ora view_heading+1
        bne @rows
        lda view_heading
        beq @rows
        lda draw_rows
        cmp #12
        bne @rows
        dec draw_rows
        dex
@rows:  stx draw_spared
    .endif
    .if DRAW_COMPARES
        lda #<(@next - @loop - 2)
        bit draw_kind
        bvs :+
        lda #<(@check - @loop - 2)
:       sta @loop+1
    .endif
        jmp @row

        .align 128              ; A loop that crossed a page would take a cycle more for each cell.
@row:   draw_wait_for_beam
        ldy draw_at
    .if DRAW_COMPARES
        bit draw_kind
        bvc @changes
    .endif
@next:  ldx draw_halved,y
@cell:  lda a:$0000,x
        tax
        lda art_of_byte,x
@top_left:
        sta a:$0000,y
        art_next_quarter 1, art_bottom_lefts
@bottom_left:
        sta a:$0000,y
        art_next_quarter 2, art_bottom_rights
@bottom_right:
        sta a:$0000,y
        art_next_quarter 1, art_top_rights
@top_right:
        sta a:$0000,y
        lda art_colours,x
@colour_1:
        sta a:$0000,y
@colour_2:
        sta a:$0000,y
@colour_3:
        sta a:$0000,y
@colour_4:
        sta a:$0000,y
        dey
        dey
@loop:  bpl @next
    .if DRAW_COMPARES
        bmi @advance
@changes:
        lda @cell+1
        sta @read+1
        lda @cell+2
        sta @read+2
        lda @top_left+1
        sta @shown+1
        lda @top_left+2
        sta @shown+2
@check: ldx draw_halved,y
@read:  lda a:$0000,x
        tax
        lda art_of_byte,x
@shown: cmp a:$0000,y
        bne @top_left
        dey
        dey
        bpl @check
@advance:
    .endif
        draw_next_cells @cell
        draw_aim_next @top_left, @top_right, @colour_1, @colour_2
        draw_aim_next @bottom_left, @bottom_right, @colour_3, @colour_4
        dec draw_rows
        bne @row
        rts

  .else

; The same, in less code.
; In:       A, Y = where the first is drawn; draw_kind, draw_rows, draw_line
; Clobbers: A, X, Y
draw_large_cells:
        sta draw_at
        sty draw_at+1
        lda view_cells
        sta @cell+1
        draw_load_page
        sta @cell+2
@row:   ldx #0
        jsr draw_next_row
        ldx #draw_bottom - draw_top
        jsr draw_next_row
        draw_wait_for_beam
        draw_load_last_column
        tya
        asl
        tay
    .if DRAW_COMPARES
        bit draw_kind
    .endif
@next:  ldx draw_halved,y
@cell:  lda a:$0000,x
        tax
        lda art_of_byte,x
    .if DRAW_COMPARES && !ART_SHARED
        bvs @draw
        cmp (draw_top),y
        beq @same
    .endif
@draw:  sta (draw_top),y
        art_next_quarter 1, art_bottom_lefts
        sta (draw_bottom),y
        iny
        art_next_quarter 2, art_bottom_rights
        sta (draw_bottom),y
        art_next_quarter 1, art_top_rights
        sta (draw_top),y
        lda art_colours,x
        sta (draw_top_colours),y
        sta (draw_bottom_colours),y
        dey
        sta (draw_top_colours),y
        sta (draw_bottom_colours),y
@same:  dey
        dey
        bpl @next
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

  .endif
.endif
