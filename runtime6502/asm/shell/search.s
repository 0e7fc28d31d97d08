; Goes through the marks of the region, and compares their chunks with the record. See update.s for terms.

.if DRAW_MARKS

; Each page of a small world gets its own code to compare a chunk, which then needs no pointers.
DRAW_BY_PAGE = DRAW_FEW_MARKS && DRAW_SHADOW && SHELL_HURRIES

.if !DRAW_SHORT
.segment "RODATA"
draw_row_lows:
  .repeat 25 / ART_SCALE, row
        .byte <(40 * ART_SCALE * row)
  .endrepeat
draw_row_highs:
  .repeat 25 / ART_SCALE, row
        .byte >(40 * ART_SCALE * row)
  .endrepeat
.endif

.segment "CODE"

; Moves on to the next row.
; Out:      Z set if there is none
.macro draw_to_next_marks
        clc
        lda draw_marks
        adc #<DRAW_ROW_CHUNKS
        sta draw_marks
  .if !DRAW_FEW_MARKS
        lda draw_marks+1
        adc #>DRAW_ROW_CHUNKS
        sta draw_marks+1
  .endif
        inc draw_row
        lda draw_row
        cmp draw_end_row
.endmacro

; In:       what draw_find_region gives
; Clobbers: A, X, Y
draw_search:
.if DRAW_GIVES_UP
        lda draw_marked
        cmp #DRAW_BUSY_MARKS
        lda #0
        sta draw_marked
        ror
        sta draw_blind
  .if DRAW_SHADOW
        bpl @marks
        lda draw_marks
        pha
        lda draw_marks+1
        pha
        lda draw_row
        pha
        jsr draw_copy_region
        pla
        sta draw_row
        pla
        sta draw_marks+1
        pla
        sta draw_marks
@marks:
  .endif
.endif
.if DRAW_FEW_MARKS && !DRAW_SHORT
        ldy draw_chunks         ; Each row's code is entered at the last chunk of the region.
        cpy #DRAW_MOST_CHUNKS
        bcc :+
        ldy #DRAW_MOST_CHUNKS
:       lda draw_entries-1,y
        sta @loop+1
        ldx draw_marks
        ldy draw_row
        jmp @enter
@row:
  .repeat DRAW_MOST_CHUNKS, from_last
        cmp changed + DRAW_MOST_CHUNKS - 1 - from_last,x
        beq :+
        ldy #DRAW_MOST_CHUNKS - 1 - from_last
        jsr draw_take_mark
:
  .endrepeat
@next:  txa
        clc
        adc #DRAW_ROW_CHUNKS
        tax
        inc draw_row
        ldy draw_row
@enter: lda #SCENE_OUTSIDE
        cpy draw_end_row
@loop:  bne @row
        rts
        .assert * - @row < 128, error, "the branch must reach"
DRAW_LOOK_BYTES = (@next - @row) / DRAW_MOST_CHUNKS
DRAW_BACK_TO_NEXT = @next - @loop - 2

draw_entries:                   ; For 1 chunk and more, the operand of that branch.
  .repeat DRAW_MOST_CHUNKS, less_one
        .byte <(DRAW_BACK_TO_NEXT - DRAW_LOOK_BYTES * (less_one + 1))
  .endrepeat
.else
@row:   ldy draw_chunks
        dey
        lda #SCENE_OUTSIDE
@chunk: cmp (draw_marks),y
        beq :+
        jsr draw_take_mark
:       dey
        bpl @chunk
  .if DRAW_SHORT
        draw_to_next_marks
  .else
        jsr draw_next_marks
  .endif
        bne @row
        rts
.endif

.if DRAW_GIVES_UP && (DRAW_SHADOW || !DRAW_FEW_MARKS)
draw_next_marks:
        draw_to_next_marks
        rts
.endif

; In:       Y = a chunk of the row
; Out:      shell_from = the cell before it; shell_to = the same in the shadow, if there is one
; Clobbers: A, X
.macro draw_point
        tya
        clc
        adc draw_marks
        sta shell_from
        lda draw_marks+1
  .if !DRAW_FEW_MARKS
        adc #0
  .endif
  .repeat 3
        asl shell_from
        rol
  .endrepeat
        ldx shell_from
        cpx #1
        sbc #(8 * (>changed) - (>SCENE)) & $ff
        dex
        stx shell_from
        sta shell_from+1
  .if DRAW_SHADOW
        stx shell_to
        clc
        adc #DRAW_TO_SHADOW
        sta shell_to+1
  .endif
.endmacro

.macro draw_leave_mark
  .if DRAW_FEW_MARKS && !DRAW_SHORT
        ldx draw_marks
  .else
        ldy shell_count
  .endif
        lda #SCENE_OUTSIDE
        rts
.endmacro

; Compares a chunk that lies in one of so many pages from the first, and returns.
; In:       Y = the chunk; X = the low byte of its address
.macro draw_compare_in first, pages
        .local higher
  .if (pages) > 1
        cpy #32 * (first + (pages) / 2)
        bcs higher
        draw_compare_in first, (pages) / 2
higher: draw_compare_in first + (pages) / 2, pages - (pages) / 2
  .else
    .repeat 10, cell
        lda SCENE + 256 * (first) + cell - 1,x
        cmp draw_shadow + 256 * (first + 1) + cell - 1,x
        beq :+
        sta draw_shadow + 256 * (first + 1) + cell - 1,x
        ldy #cell
        jsr draw_note
:
    .endrepeat
        draw_leave_mark
  .endif
.endmacro

.if DRAW_GIVES_UP
draw_take_blindly:
  .if !DRAW_SHADOW
        lda draw_capacity
        sta draw_count
        lda #SCENE_OUTSIDE
  .endif
        rts
.endif

; Clears a mark, and sees to its chunk and the cell to each side.
; In:       A = SCENE_OUTSIDE; Y = the chunk, within the row; with few marks, X = the row's first
; Out:      A is kept, and so is that X or else Y
draw_take_mark:
.if DRAW_FEW_MARKS && !DRAW_SHORT
        stx draw_marks
.endif
        sta (draw_marks),y
.if DRAW_GIVES_UP
        inc draw_marked
        bit draw_blind
        bmi draw_take_blindly
.endif
        sty shell_count
.if !DRAW_BY_PAGE
        draw_point
.endif
        lda times_8,y
        sec
draw_skip = * + 1
        sbc #0
        sta draw_column
.if !DRAW_SHADOW
draw_corner_high = * + 1
        ldx #0                  ; The record is the screen.
        bcs :+
        dex
:       clc
draw_corner_low = * + 1
        adc #0
        bcc :+
        inx
:       ldy draw_row
        clc
        adc draw_row_lows,y
        sta shell_to
        txa
        adc draw_row_highs,y
        sta shell_to+1
.endif
.if DRAW_BY_PAGE
        tya
        clc
        adc draw_marks
        tay
        ldx times_8,y
        draw_compare_in 0, DRAW_SHADOW_PAGES - 1
.else
        ldy #9
@cell:
  .repeat 10 - 9 * DRAW_SHORT
        lda (shell_from),y
        cmp (shell_to),y
        beq :+
        jsr draw_note
:       dey
  .endrepeat
  .if DRAW_SHORT
        bpl @cell
  .endif
        draw_leave_mark
.endif

; Puts a cell in the record, and on the list if it is in sight.
; In:       A = its byte; Y = its distance from the cell before the chunk
; Clobbers: A, X; with DRAW_BY_PAGE, which has put it in the record already, A and Y
draw_note:
.if DRAW_BY_PAGE
        stx shell_value
.elseif DRAW_SHADOW
        sta (shell_to),y
.endif
        ldx draw_count
        sta draw_bytes,x
        tya
        clc
        adc draw_column
.if VIEW_WIDE
        cmp view_drawn
.else
        cmp #VIEW_COLUMNS
.endif
        bcs @aside
.if DRAW_SHADOW
  .if !DRAW_BY_PAGE
        sty shell_value
  .endif
        ldy draw_row
  .if VIEW_WIDE
        cpy view_drawn+1
  .else
        cpy #VIEW_ROWS
  .endif
        bcs @noted
  .if ART_SCALE = 2
        asl
  .endif
draw_corner_low = * + 1
        adc #0                  ; C is clear.
  .if DRAW_SHORT
        pha
draw_corner_high = * + 1
        lda #0
        sta draw_highs,x
        pla
@row:   bcc :+
        inc draw_highs,x
        clc
:       dey
        bmi @placed
        adc #80
        jmp @row
@placed:
        sta draw_lows,x
  .else
        bcs @next_page
        adc draw_row_lows,y
        sta draw_lows,x
        lda draw_row_highs,y
draw_corner_high = * + 1
@high:  adc #0
        sta draw_highs,x
  .endif
.else
        tya
        adc shell_to            ; C is clear.
        sta draw_lows,x
        lda shell_to+1
        adc #0
        sta draw_highs,x
.endif
draw_capacity = * + 1
        cpx #DRAW_NTSC_ENTRIES
        bcs @noted
        inc draw_count
@noted:
.if DRAW_BY_PAGE
@done:  ldx shell_value
        rts
.elseif DRAW_SHADOW
        ldy shell_value
@done:  rts
.else
@done:  rts
.endif

.if DRAW_SHADOW && !DRAW_SHORT
@next_page:
        clc
        adc draw_row_lows,y
        sta draw_lows,x
        lda draw_row_highs,y
        adc #0
        sec
        bcs @high
.endif

.if DRAW_SHADOW && SCENE_STRIDE < 8 * DRAW_MOST_CHUNKS + 10
; In a narrow level, the cell may be one that the next row shows. It is left for that row to find.
@aside: sbc #SCENE_STRIDE
        cmp #128 - SCENE_STRIDE
        bcs @done
        lda draw_bytes,x
  .if DRAW_BY_PAGE
        pha
        tya
        pha
        ldy shell_count
        draw_point
        pla
        tay
        pla
  .endif
        eor #1
        sta (shell_to),y
  .if !DRAW_BY_PAGE
        sty shell_value
  .endif
        ldy shell_count
        lda #SCENE_OUTSIDE ^ 1
        sta (draw_marks),y
        jmp @noted
.else
@aside = @done
.endif

.if DRAW_SHADOW && DRAW_GIVES_UP

; Copies the whole region to the shadow, with a cell to each side, and has it drawn.
; In:       what draw_find_region gives
; Clobbers: A, X, Y
draw_copy_region:
        ldy #0
        draw_point
        lda draw_chunks
        asl
        asl
        asl
        tay
        iny
        lda (shell_from),y
        sta (shell_to),y
        dey
@cells:
  .repeat 8
        lda (shell_from),y
        sta (shell_to),y
        dey
  .endrepeat
        bne @cells
        lda (shell_from),y
        sta (shell_to),y
        jsr draw_next_marks
        bne draw_copy_region
        lda draw_capacity
        sta draw_count
        rts

.endif

.endif
