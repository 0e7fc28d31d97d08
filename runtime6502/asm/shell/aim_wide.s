; Aims the view, in a game whose levels are large, differ in size, or set the view_ variables.
;
; A pair of 16-bit numbers lies as low x, low y, high x, high y, so that the axis indexes it.

.segment "DATA"
view_area:                      ; In cells, as view_read_area left them.
view_size:      .res 4
view_start:     .res 4
view_allowed:   .res 4
view_low:       .res 4          ; In characters: the view's least and greatest position, and where it is bound.
view_high:      .res 4
view_goal:      .res 4
view_cell:      .res 4          ; The followed cell.
view_shape:
view_inset:     .res 2          ; By axis: characters before the level, and cells that are drawn.
view_drawn:     .res 2
view_first_row: .res 1
view_origin:    .res 2          ; Where the top left cell is drawn.
.if SHELL_ROOMY
view_camera:    .res 2          ; The cell that view_follow last saw.
.endif
view_changed:   .res 1          ; Bit 7: view_note has seen a new value.

.segment "CODE"

; shell_from = a number of the pair; and the reverse.
.macro view_get pair
        lda pair,x
        sta shell_from
        lda pair+2,x
        sta shell_from+1
.endmacro

.macro view_put pair
        lda shell_from
        sta pair,x
        lda shell_from+1
        sta pair+2,x
.endmacro

; C is set if shell_from is at least that number of the pair.
.macro view_compare pair
        lda shell_from
        cmp pair,x
        lda shell_from+1
        sbc pair+2,x
.endmacro

; Takes a byte from shell_from; C is clear if that went below 0.
.macro view_subtract table
        sec
        lda shell_from
        sbc table,x
        sta shell_from
        lda shell_from+1
        sbc #0
        sta shell_from+1
.endmacro

.macro view_to_characters
  .if ART_SCALE = 2
        asl shell_from
        rol shell_from+1
  .endif
.endmacro

; Keeps a byte of view_area.
; In:       A = the byte; X = its index
; Out:      X = the next index
view_note:
        cmp view_area,x
        beq @same
        sta view_area,x
        sec
        ror view_changed
@same:  inx
        rts

; After a tick: aims at the followed cell, and cuts to it if it is far off.
; Clobbers: A, X, Y
view_aim:
.if VIEW_AREA_VARIES
  .if SHELL_ROOMY
        jsr view_compare_area
        beq @same
  .endif
        jsr view_read_area
        bit view_changed
        bpl @same
        ldx #3
@keep:  lda view_shape,x
        pha
        dex
        bpl @keep
        jsr view_measure
        ldx #0
        ldy #0
@check: pla
        cmp view_shape,x
        beq @kept
        iny
@kept:  inx
        cpx #4
        bne @check
        tya
        beq view_place
        lda #ART_VOID
        jsr text_clear
  .if VIEW_STRIP && (SHELL_ROOMY || PAGE_STATUS)
        jsr status_print        ; Its colours have gone too.
  .endif
        jmp view_place
@same:
.endif
.if VIEW_SCROLLS
  .if SHELL_ROOMY
        lda scene_camera
        cmp view_camera
        bne @moved
        lda scene_camera+1
        cmp view_camera+1
        beq @done
@moved:
  .endif
        jsr view_follow
        bit view_changed
        bmi view_cut
        ldx #1
@axis:  sec
        lda view_goal,x
        sbc view_at,x
        clc
        adc #VIEW_CUT-1
        cmp #2*VIEW_CUT-1
        bcs view_cut
        lda view_goal,x
        sta view_target,x
        dex
        bpl @axis
.endif
@done:  rts

; Puts the view on a world that has been loaded or resumed.
; Clobbers: A, X, Y
view_enter:
        jsr view_read_area
        jsr view_measure
view_place:
.if VIEW_SCROLLS
        jsr view_follow
.endif
view_cut:
        jsr view_hold
        sta view_changed
        ldx #1
@axis:  view_get view_goal
        lda shell_from
        sta view_target,x
@step:  lda shell_from
        bne @more
        dec shell_from+1
        bmi @next
@more:  dec shell_from
        jsr view_forwards
        jmp @step
@next:  dex
        bpl @axis
        jmp view_release

; Works out from view_area where the level lies on the screen and how far the view may go.
; Out:      view_goal = view_low; the view is held
; Clobbers: A, X, Y
view_measure:
        jsr view_hold
        ldx #1
@axis:  view_get view_start
        view_compare view_size
        bcc @starts
        lda view_size,x         ; C is set.
        sbc #1
        sta shell_from
        lda view_size+2,x
        sbc #0
        sta shell_from+1
@starts:
        sec
        lda view_size,x
        sbc shell_from
        pha
        lda view_size+2,x
        sbc shell_from+1
        pha
        view_to_characters
        view_put view_low
        view_put view_goal
        pla
        sta shell_from+1        ; The cells from the start to the edge.
        pla
        sta shell_from
        lda view_allowed,x
        ora view_allowed+2,x
        beq @sized
        view_compare view_allowed
        bcc @sized
        view_get view_allowed
@sized: ldy shell_from
        view_to_characters
        view_subtract view_window
        bcc @small
        ora shell_from
        beq @small
        ldy view_most_cells,x
        lda #0
        beq @shape
@small: lda #0
        sta shell_from+1
        sec
        sbc shell_from
        lsr
        pha
        lda #0
        sta shell_from
        pla
@shape: sta view_inset,x
        tya
        sta view_drawn,x
        clc
        lda view_low,x
        adc shell_from
        sta view_high,x
        lda view_low+2,x
        adc shell_from+1
        sta view_high+2,x
        dex
        bpl @axis

        clc
        lda view_inset+1
        adc #VIEW_STRIP_ROWS
        sta view_first_row
        tax
        ldy #>FRAME_MATRIX
        lda view_inset
@row:   dex
        bmi @origin
        clc
        adc #40
        bcc @row
        iny
        bcs @row
@origin:
        sta view_origin
        sty view_origin+1
        rts

.if VIEW_SCROLLS

; Moves view_goal as little as keeps the followed cell in the dead zone.
; Out:      bit 7 of view_changed is set if it moved too far for its low byte to tell
; Clobbers: A, X, Y
view_follow:
        sec
        lda scene_camera
  .if SHELL_ROOMY
        sta view_camera
  .endif
        sbc #<SCENE
        sta view_cell+1
        lda scene_camera+1
  .if SHELL_ROOMY
        sta view_camera+1
  .endif
        sbc #>SCENE
        sta view_cell+3
        lda #0
        sta view_cell
        sta view_cell+2
        ldx #16
@bit:   asl view_cell+1         ; The quotient is the row, the remainder the column.
        rol view_cell+3
        rol view_cell
        rol view_cell+2
        sec
        lda view_cell
        sbc #<SCENE_STRIDE
        tay
        lda view_cell+2
        sbc #>SCENE_STRIDE
        bcc @less
        sty view_cell
        sta view_cell+2
        inc view_cell+1
@less:  dex
        bne @bit

        jsr @axis
        inx
@axis:  view_get view_cell
        view_to_characters
        view_subtract view_near
        bcc @low
        view_compare view_goal
        bcc @move
        view_subtract view_slack
        bcc @stay
        view_compare view_goal
        bcc @stay
@move:  view_compare view_high
        bcc @below
        view_get view_high
@below: view_compare view_low
        bcs @store
@low:   view_get view_low
@store: sec
        lda shell_from
        sbc view_goal,x
        tay
        lda shell_from+1
        sbc view_goal+2,x
        sta shell_count
        tya
        clc
        adc #64
        tay
        lda shell_count
        adc #0
        bne @far
        tya
        bpl @near
@far:   sec
        ror view_changed
@near:  view_put view_goal
@stay:  rts

.endif
