; Gives a tile that joins its neighbours the look that fits them. It adds to scene.s, whose terms it uses.
;
;   class    The cells that some tile joins. Each has a bit.
;   members  A byte for each cell of the scene: the classes of all that is in its stack. Beyond the edge it is 0.
;
; The compiler supplies these, by the grid's byte:
;   draw_joins_members  The classes that it is in.
;   draw_joins_class    The class that its tile joins, or 0. Its row then has a look for each set of neighbours.

.if SCENE_JOINS

JOINS_MARGIN_PAGES = SCENE_STRIDE / 256 + 1

        .segment "BSS"
        .align 256
joins_margin:   .res 256 * JOINS_MARGIN_PAGES
joins_members:  .res 256 * SCENE_ALL_PAGES
joins_class:    .res 1
joins_sides:    .res 1
joins_step:     .res 1
JOINS_FROM_SCENE = joins_members - SCENE

        .segment "RODATA"
; From a cell of the scene to the members on its left, above, on its right and below.
draw_joins_lows:  .lobytes JOINS_FROM_SCENE - 1, JOINS_FROM_SCENE - SCENE_STRIDE, JOINS_FROM_SCENE + 1, JOINS_FROM_SCENE + SCENE_STRIDE
draw_joins_highs: .hibytes JOINS_FROM_SCENE - 1, JOINS_FROM_SCENE - SCENE_STRIDE, JOINS_FROM_SCENE + 1, JOINS_FROM_SCENE + SCENE_STRIDE
; A walk round a cell's neighbours and back, the last step first: in the scene, and in the grid.
draw_joins_cell_lows:  .lobytes $10000 - SCENE_STRIDE, SCENE_STRIDE - 1, SCENE_STRIDE + 1, $10001 - SCENE_STRIDE, $ffff
draw_joins_cell_highs: .hibytes $10000 - SCENE_STRIDE, SCENE_STRIDE - 1, SCENE_STRIDE + 1, $10001 - SCENE_STRIDE, $ffff
draw_joins_stack_lows:  .lobytes $10000 - STRIDE, STRIDE - LAYERS, STRIDE + LAYERS, $10000 + LAYERS - STRIDE, $10000 - LAYERS
draw_joins_stack_highs: .hibytes $10000 - STRIDE, STRIDE - LAYERS, STRIDE + LAYERS, $10000 + LAYERS - STRIDE, $10000 - LAYERS

        .segment "CODE"

; In:       scene_at, scene_stack
; Out:      A = its look
; Clobbers: X, Y
draw_scene_look:
        ldy #0
@layer: lda (scene_stack),y
        tax
        lda draw_scene_highs,x
        beq @up
        sta @row + 2
        cmp #2
        lda draw_scene_lows,x
        bcc @keep
        sta @row + 1
        lda draw_joins_class,x
        bne @joins
        ldx scene_look
@row:   lda $ffff,x
@keep:  sta scene_look
@up:    iny
        cpy #LAYERS
        bcc @layer
        lda scene_look
        rts

@joins: sta joins_class
        lda #0
        sta joins_sides
        ldx #3
@side:  clc
        lda scene_at
        adc draw_joins_lows,x
        sta @members + 1
        lda scene_at + 1
        adc draw_joins_highs,x
        sta @members + 2
@members:
        lda $ffff
        and joins_class
        cmp #1
        rol joins_sides
        dex
        bpl @side
        ldx joins_sides
        bpl @row                ; always

; Brings a cell's members up to date.
; In:       scene_at, scene_stack
; Out:      Z set if they were
; Clobbers: A, X, Y
draw_joins_note:
        lda scene_at + 1
        clc
        adc #>JOINS_FROM_SCENE
        sta @old + 2
        sta @new + 2
        lda #0
        ldy #LAYERS - 1
@layer: pha
        lda (scene_stack),y
        tax
        pla
        ora draw_joins_members,x
        dey
        bpl @layer
        ldx scene_at
@old:   cmp $ff00,x
@new:   sta $ff00,x
        rts

; The same, and if they have changed it gives the cell's neighbours their looks afresh. The two pointers are kept.
; Clobbers: A, X, Y
draw_joins_cell:
        jsr draw_joins_note
        beq @done
        lda #4
        sta joins_step
@step:  ldx joins_step
        clc
        lda scene_at
        adc draw_joins_cell_lows,x
        sta scene_at
        lda scene_at + 1
        adc draw_joins_cell_highs,x
        sta scene_at + 1
        clc
        lda scene_stack
        adc draw_joins_stack_lows,x
        sta scene_stack
        lda scene_stack + 1
        adc draw_joins_stack_highs,x
        sta scene_stack + 1
        dec joins_step
        bmi @done
        ldy #0
        lda (scene_stack),y
        cmp #OUTSIDE
        beq @step
        jsr draw_scene_look
        ldy #0
        cmp (scene_at),y
        beq @step
        sta (scene_at),y
        lda #1
        changed_reserve
        bcs @step
        ldx scene_at
        lda scene_at + 1
        changed_cell
        jmp @step
@done:  rts

; Works out all members, once a level is in the grid.
; Clobbers: A, X, Y
draw_joins_enter:
        lda #>joins_margin
        sta scene_at + 1
        lda #0
        sta scene_at
        sta scene_stack
        tay
        ldx #JOINS_MARGIN_PAGES + SCENE_ALL_PAGES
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
@cell:  jsr draw_joins_note
        draw_scene_step
        bcc @cell
        rts

.endif
