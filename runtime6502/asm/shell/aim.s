; Aims the view, in a game whose levels are all of one size, small enough for positions to fit in a byte.

.if VIEW_SCROLLS && SHELL_HURRIES
.segment "BSS"
view_camera:    .res 2          ; The cell that view_follow last saw.
.endif

.segment "CODE"

; Puts the view on a world that has been loaded or resumed.
; Clobbers: A, X, Y
view_enter:
        jsr view_hold
.if VIEW_SCROLLS
        sta view_target
        sta view_target+1
        jsr view_follow
        jmp view_cut

; After a tick: aims at the followed cell, and cuts to it if it is far off.
; Clobbers: A, X, Y
view_aim:
  .if SHELL_HURRIES
        lda scene_camera
        cmp view_camera
        bne @moved
        lda scene_camera+1
        cmp view_camera+1
        beq @done
@moved:
  .endif
        jsr view_follow
        ldx #1
@axis:  sec
        lda view_target,x
        sbc view_at,x
        clc
        adc #VIEW_CUT-1
        cmp #2*VIEW_CUT-1
        bcs view_cut
        dex
        bpl @axis
@done:  rts

view_cut:
        jsr view_hold
        ldx #1
@axis:  lda view_at,x
        cmp view_target,x
        beq @next
        jsr view_forwards
        bne @axis
@next:  dex
        bpl @axis
        jmp view_release

; Moves view_target as little as keeps the followed cell in the dead zone.
; Clobbers: A, X, Y
view_follow:
        sec
        lda scene_camera
  .if SHELL_HURRIES
        sta view_camera
  .endif
        sbc #<SCENE
        tay
        lda scene_camera+1
  .if SHELL_HURRIES
        sta view_camera+1
  .endif
        sbc #>SCENE
        tax
        tya
        ldy #$ff
@row:   iny
        sbc #SCENE_STRIDE             ; C is set.
        bcs @row
        sec
        dex
        bpl @row
        adc #SCENE_STRIDE-1
        ldx #0
        jsr @axis
        inx
        tya
@axis:
  .if ART_SCALE = 2
        asl
  .endif
        sec
        sbc view_near,x
        bcs @latest
        lda #0
@latest:
        cmp view_target,x
        bcc @move
        sbc view_slack,x
        bcc @stay
        cmp view_target,x
        bcc @stay
@move:  cmp view_high,x
        bcc @store
        lda view_high,x
@store: sta view_target,x
@stay:  rts

.else
        jmp view_release

view_aim:
        rts
.endif
