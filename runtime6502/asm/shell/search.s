; Goes through the marks of the region, and compares their chunks with the record. See update.s for terms.

.if DRAW_MARKS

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
        lda draw_marks
@row:   tax
        lda #SCENE_OUTSIDE
  .repeat DRAW_MOST_CHUNKS, chunk
        cmp changed + chunk,x
        beq :+
        ldy #chunk
        jsr draw_take_mark
:
  .endrepeat
        txa
        clc
        adc #DRAW_ROW_CHUNKS
        inc draw_row
        ldy draw_row
        cpy draw_end_row
        bne @row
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
.endif
draw_searched:
        rts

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

; Clears a mark, and sees to its chunk and the cell to each side.
; In:       A = SCENE_OUTSIDE; Y = the chunk, within the row; with few marks, X = the row's first
; Out:      A, Y and that X are kept
draw_take_mark:
.if DRAW_FEW_MARKS && !DRAW_SHORT
        cpy draw_chunks
        bcs draw_searched
        stx draw_marks
.endif
        sta (draw_marks),y
.if DRAW_GIVES_UP
        inc draw_marked
        bit draw_blind
        bpl @compare
  .if !DRAW_SHADOW
        lda draw_capacity
        sta draw_count
        lda #SCENE_OUTSIDE
  .endif
        rts
@compare:
.endif
        sty shell_count
        draw_point
        tya
        asl
        asl
        asl
        sec
        sbc draw_skip
        sta draw_column
.if !DRAW_SHADOW
        ldx draw_corner+1       ; The record is the screen.
        bcs :+
        dex
:       clc
        adc draw_corner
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
        ldy shell_count
.if DRAW_FEW_MARKS && !DRAW_SHORT
        ldx draw_marks
.endif
        lda #SCENE_OUTSIDE
        rts

; Puts a cell in the record, and on the list if it is in sight.
; In:       A = its byte; Y = its distance from shell_from
; Clobbers: A, X
draw_note:
.if DRAW_SHADOW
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
        sty shell_value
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
        adc draw_corner         ; C is clear.
  .if DRAW_SHORT
        pha
        lda draw_corner+1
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
        pha
        lda draw_corner+1
        adc draw_row_highs,y
        sta draw_highs,x
        pla
        adc draw_row_lows,y     ; And again.
        sta draw_lows,x
        bcc :+
        inc draw_highs,x
:
  .endif
.else
        tya
        adc shell_to            ; C is clear.
        sta draw_lows,x
        lda shell_to+1
        adc #0
        sta draw_highs,x
.endif
        cpx draw_capacity
        bcs @noted
        inc draw_count
@noted:
.if DRAW_SHADOW
        ldy shell_value
.endif
.if DRAW_SHADOW && SCENE_STRIDE < 8 * DRAW_MOST_CHUNKS + 10
        rts

; In a narrow level, the cell may be one that the next row shows. It is left for that row to find.
@aside: sbc #SCENE_STRIDE
        cmp #128 - SCENE_STRIDE
        bcs @done
        lda draw_bytes,x
        eor #1
        sta (shell_to),y
        sty shell_value
        ldy shell_count
        lda #SCENE_OUTSIDE ^ 1
        sta (draw_marks),y
        ldy shell_value
.else
@aside:
.endif
@done:  rts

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
