; Moves the view.
;
; It goes in steps of one character, on both axes at once. So however it moves, the screen is drawn afresh
; only once in 8 pixels, and never in two frames running.

.segment "ZEROPAGE"
view_phase:     .res 1          ; 256ths of the present step.
view_distance:  .res 1

.segment "RODATA"
; What a step right, down, left or up adds to view_cells.
view_steps_low:  .lobytes 1, SCENE_STRIDE, $ffff, $10000 - SCENE_STRIDE
view_steps_high: .hibytes 1, SCENE_STRIDE, $ffff, $10000 - SCENE_STRIDE

.segment "CODE"

.if VIEW_SCROLLS

; Works out the next frame's scroll. A step forwards changes view_at as it ends, one backwards as it begins.
; Out:      frame_world_columns, frame_world_control; C set if a step ends in the frame after that
; Clobbers: A, X, Y
view_glide:
        lda view_speed
        bne @moving
  .if SHELL_HURRIES
        ldx view_target
        cpx view_at
        bne @between
        ldx view_target+1
        cpx view_at+1
        bne @between
        ldx draw_wanted         ; After a cut, the registers are still to be worked out.
        bne @between
        clc
        rts
  .else
        beq @between
  .endif
@moving:
        clc
        adc view_phase
        bcc @move
@between:
        ldx draw_busy
        bne @done               ; The view stands still rather than tear.
        pha
        stx view_distance
        inx
@axis:  lda view_heading,x
        beq @choose
        bmi @choose
        jsr view_forwards
@choose:
        sec
        lda view_target,x
        sbc view_at,x
        sta view_heading,x
        bpl @measure
        jsr view_backwards
        sec
        lda #0
        sbc view_heading,x
@measure:
        cmp view_distance
        bcc @next
        sta view_distance
@next:  dex
        bpl @axis
  .if DRAW_SPARES_ROW
        lda view_heading+1
        and draw_spared
        beq :+
        jsr view_redraw
:
  .endif
        ldx view_distance
        cpx #VIEW_SPEEDS
        bcc @speed
        ldx #VIEW_SPEEDS-1
@speed: lda view_speeds,x
        sta view_speed
        pla
@move:  sta view_phase
  .if VIEW_SCROLLS_X
        lda view_heading
        jsr view_fine
        ora #FRAME_MULTICOLOUR
        sta frame_world_columns
  .endif
  .if VIEW_SCROLLS_Y
        lda view_heading+1
        jsr view_fine
        ora #FRAME_24_ROWS
        sta frame_world_control
        cmp #FRAME_24_ROWS + 7
        bne :+
        lda #FRAME_24_ROWS + 5  ; Any will do that starts no row in lines 62 to 64.
:       ora #FRAME_MASK
        sta frame_masked_control
  .endif
        clc
        lda view_phase
        adc view_speed
@done:  rts

; In:       A, N and Z = a heading
; Out:      A = 7 less the pixels by which the view is past view_at
view_fine:
        beq @forwards
        asl
        lda view_phase
        bcs @pixels
@forwards:
        eor #$ff
@pixels:
        lsr
        lsr
        lsr
        lsr
        lsr
        rts

; Moves the view one character back.
; In:       X = axis
; Clobbers: A, Y
view_backwards:
        txa
        ora #2
        tay
        lda view_at,x
        dec view_at,x
        jmp view_stepped

.endif

; Moves the view one character on.
; In:       X = axis
; Clobbers: A, Y
view_forwards:
        txa
        tay
        inc view_at,x
        lda view_at,x
view_stepped:                   ; A = the greater of the two positions.
.if ART_SCALE = 2
        lsr
        bcs view_redraw
.else
        clc
.endif
        lda view_cells
        adc view_steps_low,y
        sta view_cells
        lda view_cells+1
        adc view_steps_high,y
        sta view_cells+1
view_redraw:
        lda #DRAW_ALL
        sta draw_wanted
        rts

; Stops the view, and puts it at the level's top left cell. Interrupts leave it alone until view_release.
; Clobbers: A, X
view_hold:
        lda #SHELL_SPLITS
        sta shell_mode
        lda #<SCENE
        sta view_cells
        lda #>SCENE
        sta view_cells+1
        lda #0
        ldx #view_speed - view_at
@clear: sta view_at,x
        dex
        bpl @clear
        rts

; Clobbers: A
view_release:
.if DRAW_SHADOW
        lda grid_changed        ; There may be marks where the view is now.
        ora #1
        sta grid_changed
.endif
        jsr view_redraw
.assert DRAW_ALL = SHELL_SPLITS | SHELL_DRAWS, error, "one value serves for both"
        sta shell_mode
        rts
