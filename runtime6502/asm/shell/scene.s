; In a game with layers, keeps the scene in step with the grid.
;
; Terms
;   stack    The LAYERS bytes of one cell, side by side in the grid, the bottom first.
;   look     The picture that a stack's tiles make together.
;   scene    A byte a cell, its look. The display shows this in place of the grid.
;   notes    The addresses that rules have written since the scene was last brought up to date.
;
; The compiler supplies these:
;   draw_scene_highs    By the grid's byte: 0 if it draws nothing; 1 if it hides all under it, and then
;   draw_scene_lows     this has its look; else the two are a row that gives the look for each one under it.

SCENE_STRIDE = STRIDE / LAYERS
SCENE_CHUNKS = CHUNKS / LAYERS
SCENE_PAGES = (8 * SCENE_CHUNKS + 255) / 256
SCENE_ALL_PAGES = 1 + (8 * SCENE_CHUNKS + 2 * SCENE_STRIDE + 2 + 255) / 256
; With 1, 2, 4 or 8 layers, a shift finds a byte's cell.
SCENE_SHIFT = (LAYERS > 1) + (LAYERS > 2) + (LAYERS > 4)
SCENE_SHIFTS = LAYERS = 1 << SCENE_SHIFT

scene_at = spot                 ; a cell of the scene
scene_stack = probe             ; and its stack

        .segment "ZEROPAGE"
scene_look:     .res 1
scene_notes:    .res 1          ; how many

        .segment "BSS"
        .align 256
scene_margin:   .res 256
SCENE:          .res (SCENE_ALL_PAGES - 1) * 256
scene_note_lows:  .res 256
scene_note_highs: .res 256
scene_camera:   .res 2

        .segment "RODATA"
; For each page of the grid, the scene's cell and the layer at which it begins.
draw_scene_page_lows:
    .repeat GRID_PAGES, page
        .byte <(SCENE + page * 256 / LAYERS)
    .endrepeat
draw_scene_page_highs:
    .repeat GRID_PAGES, page
        .byte >(SCENE + page * 256 / LAYERS)
    .endrepeat
.if !SCENE_SHIFTS
draw_scene_page_layers:
    .repeat GRID_PAGES, page
        .byte page * 256 - page * 256 / LAYERS * LAYERS
    .endrepeat
; The same for each byte of a page that begins with a cell.
draw_scene_cells:
    .repeat 256, low
        .byte low / LAYERS
    .endrepeat
draw_scene_layers:
    .repeat 256, low
        .byte low - low / LAYERS * LAYERS
    .endrepeat
.endif

        .segment "CODE"

; Notes a write, and is part of `put`. When the notes are full it brings the scene up to date.
; In:       spot = the byte that was written, which is kept
; Clobbers: A, X, probe
scene_note:
        ldx scene_notes
        lda spot
        sta scene_note_lows,x
        lda spot + 1
scene_note_high:                ; the compiler's `note_` routines end here
        sta scene_note_highs,x
        inx
        stx scene_notes
        beq @full
        rts
@full:  tya
        pha
        lda spot + 1
        pha
        lda spot
        pha
        jsr draw_scene_note
        pla
        sta spot
        pla
        sta spot + 1
        pla
        tay
        rts

; Brings the scene and its camera up to date, after a tick, and tells the display.
; Clobbers: A, X, Y
draw_scene:
.if SCENE_FOLLOWS
        ldx camera
        lda camera + 1
        jsr draw_scene_find
        lda scene_at
        sta scene_camera
        lda scene_at + 1
        sta scene_camera + 1
.endif
draw_scene_next:
        ldx scene_notes
        bne draw_scene_note
        rts
draw_scene_note:
        dex
        stx scene_notes
        ldy scene_note_lows,x
        sty scene_stack
        lda scene_note_highs,x
        sta scene_stack + 1
        ldx scene_stack
        jsr draw_scene_find
        txa
        sec
        sbc scene_look
        sta scene_stack
        bcs :+
        dec scene_stack + 1
:
.if SCENE_JOINS
        jsr draw_joins_cell
.endif
        jsr draw_scene_look
        ldy #0
        cmp (scene_at),y
        beq draw_scene_next
        sta (scene_at),y
        lda #1
        changed_reserve
        bcs draw_scene_next
        ldx scene_at
        lda scene_at + 1
        changed_cell
        jmp draw_scene_next

; Finds the cell of a byte of the grid.
; In:       X, A = the byte's address, low and high
; Out:      scene_at = its cell; scene_look = its layer. X is kept.
; Clobbers: A, Y
draw_scene_find:
        tay
.if SCENE_SHIFTS
        txa
        and #LAYERS - 1
        sta scene_look
        txa
    .repeat SCENE_SHIFT
        lsr
    .endrepeat
        ora draw_scene_page_lows - >GRID,y
        sta scene_at
        lda draw_scene_page_highs - >GRID,y
.else
        lda draw_scene_layers,x
        clc
        adc draw_scene_page_layers - >GRID,y
        cmp #LAYERS
        bcc :+
        sbc #LAYERS             ; the carry stays set, for one cell more
:       sta scene_look
        lda draw_scene_cells,x
        adc draw_scene_page_lows - >GRID,y
        sta scene_at
        lda draw_scene_page_highs - >GRID,y
        adc #0
.endif
        sta scene_at + 1
        rts

.if !SCENE_JOINS                ; joins.s has its own
; In:       scene_stack
; Out:      A = its look
; Clobbers: X, Y
draw_scene_look:
        ldy #0
        lda (scene_stack),y
        tax
        lda draw_scene_lows,x   ; the bottom layer is never see-through
.if LAYERS > 1
@keep:  sta scene_look
@up:    iny
        lda (scene_stack),y
        tax
        lda draw_scene_highs,x
        beq @unseen
        sta @row + 2
        cmp #2
        lda draw_scene_lows,x
        bcc @covers
        sta @row + 1
        ldx scene_look
@row:   lda $ffff,x
@covers:
        cpy #LAYERS - 1
        bne @keep
        rts
@unseen:
        cpy #LAYERS - 1
        bne @up
        lda scene_look
.endif
        rts
.endif

; Moves on to the next cell and its stack. C is set after the last.
.macro draw_scene_step
        lda scene_stack
        clc
        adc #LAYERS
        sta scene_stack
        bcc :+
        inc scene_stack + 1
:       inc scene_at
        bne :+
        inc scene_at + 1
:       lda scene_at
        cmp #<(SCENE + 8 * SCENE_CHUNKS)
        lda scene_at + 1
        sbc #>(SCENE + 8 * SCENE_CHUNKS)
.endmacro

; Makes the whole scene, once a level is in the grid.
; Clobbers: A, X, Y
draw_scene_enter:
.if SCENE_JOINS
        jsr draw_joins_enter
.endif
        lda #>scene_margin
        sta scene_at + 1
        ldy #0
        sty scene_at
        sty scene_stack
        sty scene_notes
        lda #SCENE_OUTSIDE
        ldx #SCENE_ALL_PAGES
@fill:  sta (scene_at),y
        iny
        bne @fill
        inc scene_at + 1
        dex
        bne @fill
        lda #>SCENE
        sta scene_at + 1
        lda #>GRID
        sta scene_stack + 1
@cell:  ldy #0
        lda (scene_stack),y
        cmp #OUTSIDE
        beq @next
        jsr draw_scene_look
        ldy #0
        sta (scene_at),y
@next:  draw_scene_step
        bcc @cell
        rts
