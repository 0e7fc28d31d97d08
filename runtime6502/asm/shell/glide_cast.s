; Works out where each actor has come from, and which eight get the sprites. See glide.s for terms.

GLIDE_DOWN      = 1
; A key is the rank of the actor's element, which is even, plus these. The least key wins.
GLIDE_NEWCOMER  = 1             ; It had no sprite.
GLIDE_IN_MARGIN = $80
GLIDE_NO_CLAIM  = $ff

.segment "BSS"
glide_entry:    .res 1
glide_best:     .res 1          ; Of those that have gone, the likeliest to be this one,
glide_doubt:    .res 1          ; and how unlikely even that is.
glide_way:      .res 2          ; By axis: 1 more than the distance to it.

.segment "RODATA"
; What a step right, left, down or up adds to an address, to a coordinate, and to a way.
glide_steps_low:  .lobytes 1, $ffff, SCENE_STRIDE, $10000 - SCENE_STRIDE
glide_steps_high: .hibytes 1, $ffff, SCENE_STRIDE, $10000 - SCENE_STRIDE
glide_steps_x:    .byte 2, 0, 1, 1
glide_steps_y:    .byte 1, 1, 2, 0

.segment "CODE"

; Calls a routine for each entry that has been found, with that in X.
.macro glide_each_found routine
        .local @entry, @test
        ldx #GLIDE_FOUND
        bne @test
@entry: txa
        pha
        jsr routine
        pla
        tax
        inx
@test:  cpx glide_found
        bcc @entry
.endmacro

; Makes the other cast from the entries that have been found, and marks the cells of both.
; Clobbers: A, X, Y
glide_choose:
        glide_each_found glide_trace
        glide_each_found glide_inherit
        lda glide_newest
        eor #GLIDE_SPRITES
        sta glide_newest
        sta glide_entry
@sprite:
        lda glide_entry
        eor #GLIDE_SPRITES
        tay
        jsr glide_mark
        lda #GLIDE_NO_CLAIM
        ldx glide_found
        bne @test
@found: cmp glide_keys,x
        bcc @test
        lda glide_keys,x
        stx glide_best
@test:  dex
        cpx #GLIDE_FOUND
        bcs @found
        ldy glide_entry
        cmp #GLIDE_NO_CLAIM
        lda #0
        sta glide_poses,y
        bcs @next
        ldx glide_best
  .repeat 10, field
        lda glide_xs + GLIDE_ENTRIES * field,x
        sta glide_xs + GLIDE_ENTRIES * field,y
  .endrepeat
        lda #GLIDE_NO_CLAIM
        sta glide_keys,x
        jsr glide_mark
        ldx glide_entry
        jsr sprite_dress
        jsr glide_point
        clc
        lda shell_from+1
        adc #GLIDE_TO_WAS
        sta shell_from+1
        lda (shell_from),y
        ora #GLIDE_AGAIN
        sta (shell_from),y
@next:  inc glide_entry
        lda glide_entry
        and #GLIDE_SPRITES - 1
        bne @sprite
        rts

; In:       Y = an entry of a cast
; Clobbers: A, X, Y
glide_mark:
        lda glide_poses,y
        beq glide_traced
        ldx glide_lows,y
        lda glide_highs,y
        jmp draw_mark

; If an entry is new in its cell, gives it its ways, from the nearest cell that one like it has left.
; In:       X = the entry
; Clobbers: A, X, Y
glide_trace:
        lda glide_keys,x
        bne glide_seek
glide_traced:
        rts

glide_seek:
        stx glide_entry
        lda glide_xs,x
        sta glide_x
        lda glide_ys,x
        sta glide_y
        lda glide_lows,x
        sta glide_at
        lda glide_highs,x
        sta glide_at+1
        lda glide_poses,x
        sta glide_actor
        lda #GLIDE_MOST_DOUBT + 1
        sta glide_doubt
        ldy glide_gone
@gone:  dey
        bmi @chosen
        ldx glide_gone_actors,y
        beq @gone
        lda #0
        cpx glide_actor
        beq @alike
        lda glide_ranks,x
        ldx glide_actor
        cmp glide_ranks,x
        bne @gone
        lda #GLIDE_OTHER_LOOK
@alike: sta shell_value
        lda glide_gone_xs,y
        ldx #0
        jsr @distance
        lda glide_gone_ys,y
        inx
        jsr @distance
        lda glide_doubt
        cmp shell_value
        bcc @gone
        lda shell_value
        sta glide_doubt
        sty glide_best
        bcs @gone
@distance:
        sec
        sbc glide_x,x
        bpl :+
        eor #$ff
        clc
        adc #1
:       asl
        adc shell_value
        sta shell_value
        rts
@chosen:
        lda glide_doubt
        cmp #GLIDE_MOST_DOUBT + 1
        bcs glide_traced

; A file of actors that look alike changes only at its ends. So this walks back along it, and has each move up.
glide_walk:
        ldy glide_best
        sec
        lda glide_gone_xs,y
        sbc glide_x
        tax
        inx
        stx glide_way
        sec
        lda glide_gone_ys,y
        sbc glide_y
        tay
        iny
        sty glide_way+1
        txa
        ora glide_way+1
        lsr
        bcc @file               ; It is off both axes.
        jsr @is_near
        bcc @arrive
@file:  ldx #0
@axis:  ldy glide_way,x
        dey
        beq @other
        cpy #$80
        txa
        rol
        tay
        clc
        lda glide_at
        adc glide_steps_low,y
        sta shell_to
        lda glide_at+1
        adc glide_steps_high,y
        sta shell_value
        clc
        adc #GLIDE_TO_WAS
        sta shell_to+1
        sty shell_count
        ldy #0
        lda (shell_to),y
        and #$fc
        cmp glide_actor
        beq @follower
@other: inx
        cpx #2
        bne @axis
        jsr @is_near
        bcs @done
@arrive:
        ldx glide_entry
        lda glide_way
        sta glide_ways_x,x
        lda glide_way+1
        sta glide_ways_y,x
        ldy glide_best
        lda #0
        sta glide_gone_actors,y
@done:  rts

; Out:      C clear if the cell that was left is this one or next to it
@is_near:
        lda #2
        cmp glide_way
        bcc @far
        lda glide_way+1
        cmp #3
        rts
@far:   sec
        rts

@follower:
        lda shell_to
        sta glide_at
        lda shell_value
        sta glide_at+1
        ldx glide_entry
        ldy shell_count
        lda glide_steps_x,y
        sta glide_ways_x,x
        lda glide_steps_y,y
        sta glide_ways_y,x
        jsr glide_find_source
        ldx glide_found
@entry: dex
        cpx #GLIDE_FOUND
        bcc @new
        jsr glide_is_at_hand
        bne @entry
        beq @known
@new:   jsr glide_add
        bcs @done
@known: stx glide_entry
        jmp glide_walk

; In:       X = an entry
; Out:      glide_x, glide_y = the cell that it has come from
; Clobbers: A
glide_find_source:
        clc
        lda glide_xs,x
        adc glide_ways_x,x
        sta glide_x
        dec glide_x
        clc
        lda glide_ys,x
        adc glide_ways_y,x
        sta glide_y
        dec glide_y
        rts

; In:       X = an entry
; Out:      Z set if it is in the cell at hand
; Clobbers: A
glide_is_at_hand:
        lda glide_xs,x
        cmp glide_x
        bne @done
        lda glide_ys,x
        cmp glide_y
@done:  rts

; Gives an entry its facing, its distance and its key. It goes on from where it was in the last cast, if it was in that.
; In:       X = the entry
; Clobbers: A, X, Y
glide_inherit:
        stx glide_entry
        jsr glide_find_source
        ldy glide_poses,x
        sty glide_actor
        lda glide_ways_x,x
        and glide_ways_y,x
        and #1
        sta shell_count         ; 1 if it has not moved.
        ldx glide_newest
@cast:  lda glide_poses,x
        beq @next
        jsr glide_is_at_hand
        bne @next
        lda glide_keys,x
        and #$7e
        cmp glide_ranks,y
        beq @known
@next:  inx
        txa
        and #GLIDE_SPRITES - 1
        bne @cast
        ldy glide_entry
        sta glide_lefts,y
        lda #GLIDE_NEWCOMER
        sta glide_keys,y
        lda #GLIDE_DOWN
        bne @faces
@known: ldy glide_entry
        lda #0
        sta glide_keys,y
        lda glide_ends,x
        sta glide_lefts,y
        lda shell_count
        beq :+
        lda glide_ways_x,x
        sta glide_ways_x,y
        lda glide_ways_y,x
        sta glide_ways_y,y
:       lda glide_poses,x
        and #3
@faces: ldx glide_actor
        lsr shell_count
        bcs @pose
        lda glide_starts,x
        sta glide_lefts,y
        lda glide_ways_x,y
        cmp #1
        bne @pose
        lda glide_ways_y,y
        adc #0                  ; C is set.
@pose:  ora glide_actor
        sta glide_poses,y
        sec
        lda glide_lefts,y
        sbc glide_strides,x
        bcs :+
        lda #0
:       sta glide_ends,y

        lda glide_lefts,y
        ora glide_stays,x
        bne @claims
        lda #GLIDE_NO_CLAIM
        bne @key
@claims:
        lda glide_keys,y
        ora glide_ranks,x
.if VIEW_SCROLLS
        sta glide_keys,y
        ldx #0
        lda glide_xs,y
        jsr @is_outside
        bcs @margin
        inx
        lda glide_ys,y
        jsr @is_outside
        bcc @done
@margin:
        lda glide_keys,y
        ora #GLIDE_IN_MARGIN
.endif
@key:   sta glide_keys,y
@done:  rts

.if VIEW_SCROLLS
; In:       A = a column or row; X = the axis
; Out:      C set if the view does not show it at the end of its glide
@is_outside:
        sta shell_value
  .if ART_SCALE = 2
        lda view_goal+2,x
        lsr
  .endif
        lda view_goal,x
  .if ART_SCALE = 2
        ror
  .endif
        eor #$ff
        sec
        adc shell_value
        cmp view_drawn,x
        rts
.endif
