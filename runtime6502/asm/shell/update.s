; Brings the screen up to date after a tick, from the marks that the rules left (see codegen/src/changes.rs).
;
;   record  What a marked chunk is compared with. For 8-pixel cells that never scroll it is the screen itself.
;   shadow  The record of any other game: a copy of the grid, equal to it wherever no mark is set. Passes draw from
;           it, so the view can scroll during a tick and never show half of one.
;   region  The cells that can come into sight before the next update. Marks elsewhere stay until they are in it.
;   list    The cells that differed from the record. The interrupt below the picture draws them, ahead of the beam,
;           while the main program goes on with the next tick. If they are too many for that, all cells are drawn.

.if DRAW_MARKS

DRAW_ROW_CHUNKS = SCENE_STRIDE / 8
DRAW_MARK_PAGES = (SCENE_CHUNKS + 2 * DRAW_ROW_CHUNKS + 16 + 255) / 256
DRAW_FEW_MARKS  = SCENE_CHUNKS + 2 * DRAW_ROW_CHUNKS < 256        ; One index register reaches them all.
; After a tick with many marks, the next compares nothing and has all drawn. A screen of large cells has few marks.
DRAW_GIVES_UP   = !DRAW_SHORT
; A page before the grid, and as far past it as a region reaches.
DRAW_SHADOW_PAGES = 1 + (8 * SCENE_CHUNKS + 2 * SCENE_STRIDE + 2 + 255) / 256

.if ART_SCALE = 2
DRAW_ENTRY_CYCLES = 122 + 6 * ART_SHARED
.elseif DRAW_COLOURS
DRAW_ENTRY_CYCLES = 55
.else
DRAW_ENTRY_CYCLES = 32
.endif
; From the interrupt below the picture to line 50, less all else that the interrupt does.
DRAW_NTSC_ENTRIES = (61 * 64 - FRAME_OTHER_CYCLES) / DRAW_ENTRY_CYCLES
DRAW_PAL_ENTRIES  = (111 * 63 - FRAME_OTHER_CYCLES) / DRAW_ENTRY_CYCLES

.segment "BSS"
        .align 256
changed:        .res 256 * DRAW_MARK_PAGES
.if DRAW_SHADOW
draw_shadow:    .res 256 * DRAW_SHADOW_PAGES
DRAW_TO_SHADOW  = >(draw_shadow + 256 - SCENE)
.endif
; The list: where each cell's first character lies on the screen, and its byte.
draw_lows:      .res DRAW_PAL_ENTRIES + 1
draw_highs:     .res DRAW_PAL_ENTRIES + 1
draw_bytes:     .res DRAW_PAL_ENTRIES + 1
draw_before:    .res 2          ; By axis: cells of the region before the view, and after it.
draw_after:     .res 2
draw_chunks:    .res 1          ; In a row of the region.
draw_marked:    .res 1          ; How many marks the last update found.
draw_blind:     .res 1          ; Bit 7: so much is changing that comparing is no use.

; These are operands in search.s, where they are read most:
;   draw_skip        From the cell before a row's first chunk to the view's first column.
;   draw_corner_low  With draw_corner_high, where the view's first cell is drawn.
;   draw_capacity    A list of this length has overflowed.

.segment "ZEROPAGE"
draw_marks:     .res 2          ; Those of the row.
draw_row:       .res 1          ; Counted from the view's first.
draw_end_row:   .res 1
.if DRAW_UNROLLED
draw_place:     .res 2
.endif
draw_column:    .res 1          ; In the view, of the cell before the chunk.

.segment "CODE"

; Starts afresh on a world that has been loaded or resumed, before the view is put on it.
; Clobbers: A, X, Y
draw_enter:
.if DRAW_SHORT
        ldy #40
@halve: dey
        tya
        lsr
        sta draw_halved,y
        tya
        bne @halve
.else
        ldx clock_rate
        inx
        bne :+
        lda #DRAW_PAL_ENTRIES
        sta draw_capacity
:       ldy #0
.endif
.if DRAW_GIVES_UP
        sty draw_marked
.endif
        sty draw_queued
.if DRAW_SHADOW
        sty shell_from
        sty shell_to
        lda #>SCENE - 1
        sta shell_from+1
        lda #>draw_shadow
        sta shell_to+1
        ldx #DRAW_SHADOW_PAGES
@copy:  lda (shell_from),y
        sta (shell_to),y
        iny
        bne @copy
        inc shell_from+1
        inc shell_to+1
        dex
        bne @copy
.else
        ldx #15                 ; A chunk at the edge is compared with bytes just outside the screen.
@edges: sta FRAME_MATRIX-16,x
        sta FRAME_MATRIX+1000,x
        dex
        bpl @edges
.endif
        lda #SCENE_OUTSIDE

; In:       A = a value for every mark
; Clobbers: X
draw_fill_marks:
        ldx #0
@mark:
  .repeat DRAW_MARK_PAGES, page
        sta changed + 256 * page,x
  .endrepeat
        inx
        bne @mark
        rts

; After a tick: aims the view, and sees to it that what changed is drawn for one and the same frame.
; Clobbers: A, X, Y
draw_update:
        lda draw_queued         ; The screen is a true record only once the list is drawn.
        cmp #1 + DRAW_SHADOW
        bcs draw_update
.if GLIDE_ACTORS
        jsr glide_hide
.endif
        dec draw_updating
.if ART_INK && DRAW_SHADOW
        jsr art_ink             ; Any sooner, a pass would give the last tick's cells the new colour.
.endif
        jsr view_aim
        lda grid_changed
.if DRAW_REPORTS
        ora draw_reported
.endif
.if VIEW_SCROLLS
        bne @look
        lda view_target
        eor view_at
        bne @look
        lda view_target+1
        eor view_at+1
.endif
        beq @done
@look:  jsr draw_look
        lda #0
        sta grid_changed
.if DRAW_FLIPS
        ldx draw_screen
        bne @copy
.endif
        ldx draw_count
        beq @done
        cpx draw_capacity
        bcc @listed
.if DRAW_UNROLLED
@copy:  sta draw_count
        jsr draw_copy
        jmp @done
.elseif DRAW_SHADOW
        lda draw_stale          ; A pass may have come meanwhile, and drawn it all from the grid.
        bne @listed
  .if DRAW_COMPARES
        jsr draw_ask
  .else
        jsr view_redraw
  .endif
.else
        jsr draw_ask
.endif
@listed:
        inc draw_queued
@done:
.if GLIDE_ACTORS
        lda #1
        sta sprite_ready
.endif
        inc draw_updating
.if GLIDE_ACTORS
        jmp glide_restore
.elseif DRAW_SHADOW
        rts
.else
        jmp draw_finish
.endif

; Puts what has changed in the record and on the list.
; Clobbers: A, X, Y
draw_look:
        lda draw_stale
        beq @fresh
@again: lda #0
        sta draw_stale
        sta draw_count
@fresh:
.if DRAW_REPORTS
        jsr draw_take_reports
        lda grid_changed
        beq draw_looked
.else
        lda grid_changed
.endif
        bpl @some
.if DRAW_SHADOW
        lda #SCENE_OUTSIDE ^ 1
        jsr draw_fill_marks
  .if DRAW_GIVES_UP
        dex
        stx draw_marked
  .endif
  .if ART_SCALE = 1
        jsr draw_find_region
        lda draw_stale
        bne @again
        jmp draw_copy_region
  .endif
.else
        lda draw_capacity
        sta draw_count
        rts
.endif
@some:  jsr draw_find_region
.if VIEW_SCROLLS
        lda draw_stale          ; The view took a step while it was being read.
        bne @again
.endif
        jmp draw_search
.if DRAW_REPORTS
draw_looked:
        rts
.endif

; Out:      draw_marks and draw_row = the region's first row; draw_end_row, draw_skip, draw_chunks and the corner
; Clobbers: A, X, Y
draw_find_region:
        jsr draw_origin
        sta draw_corner_low
        sty draw_corner_high
.if VIEW_SCROLLS
        ldx #1
@axis:
  .if ART_SCALE = 2
        lda view_at,x
        and #$fe
        eor #$ff
        sec
        adc view_target,x       ; The target, counted from the first character of the view's first cell.
        cmp #$80
        ror
  .else
        sec
        lda view_target,x
        sbc view_at,x
  .endif
        tay
        bmi @back
        lda #0
        beq @before
@back:  eor #$ff
        ldy #0
        clc
        adc #1
@before:
        sta draw_before,x
        tya
        bne @after
        ldy view_heading,x      ; A step that is under way is finished, wherever the target is.
        dey
        bmi @after
        lda #1
@after: sta draw_after,x
        dex
        bpl @axis

        draw_load_rows
        clc
        adc draw_after+1
        sta draw_end_row
  .if DRAW_SPARES_ROW
        cmp #12
        bne @rows
        lda view_at+1           ; A view that is staying on a whole row does not show the last.
        eor view_target+1
        ora view_heading+1
        bne @rows
        lda view_at+1
        lsr
        bcs @rows
        dec draw_end_row
@rows:
  .endif
        clc                     ; The marks of the chunk before stand for the first cell too.
        lda view_cells
        sbc draw_before
        tay
        lda view_cells+1
        sbc #>SCENE
        sta shell_value
        tya
        ldx #0
        ldy draw_before+1
        beq @top
@up:    sec
        sbc #<SCENE_STRIDE
        pha
        lda shell_value
        sbc #>SCENE_STRIDE
        sta shell_value
        pla
        dex
        dey
        bne @up
@top:   stx draw_row
        ldy draw_before
        iny
.else
        draw_load_rows
        sta draw_end_row
        clc
        lda view_cells
        ldy #0
        sty draw_row
        sbc #0
        tax
        lda view_cells+1
        sbc #>SCENE
        sta shell_value
        txa
        iny
.endif

; A, shell_value = the first cell that matters, counted from SCENE; Y = from there to the view's first column.
        ldx shell_value
        inx
        bne @inside
        stx shell_value         ; No chunk lies before the first.
        txa
        dey
@inside:
        sty draw_skip
        tax
  .repeat 3
        lsr shell_value
        ror
  .endrepeat
        sta draw_marks
        lda shell_value
        clc
        adc #>changed
        sta draw_marks+1
        txa
        and #7
        sec
        adc draw_skip
        sta draw_skip
        draw_load_last_column
        tya
        adc draw_skip           ; C is clear.
.if VIEW_SCROLLS
        adc draw_after
.endif
        lsr
        lsr
        lsr
        tay
        iny
        sty draw_chunks
        rts

.endif
