; Changes tiles by rewriting their characters, so all cells change at once and no tile that is put away takes one.
;
;   group   The tiles that one set of conditions chooses.
;   outfit  One choice for a group: a count, and for so many bytes of the grid the byte and its colour. Then units
;           (see art.s), each its number of frames, its character and its frames. Then 0.
;
; The compiler supplies wardrobe_update and, by group, the addresses of two tables: the low and the high bytes of
; its outfits' addresses.

.if WARDROBE_GROUPS

.segment "DATA"
wardrobe_worn:                  ; By group.
  .repeat WARDROBE_GROUPS
        .byte 0
  .endrepeat

.segment "BSS"
wardrobe_set:   .res 1
wardrobe_unit:  .res 2          ; Its first frame.

.segment "CODE"

; Puts on the plain tiles, for a screen.
; Clobbers: A, X, Y
wardrobe_reset:
        ldx #WARDROBE_GROUPS - 1
@group: txa
        pha
        lda #0
        jsr wardrobe_wear
        pla
        tax
        dex
        cpx #$ff
        bne @group
wardrobe_done:
        rts

; Puts on an outfit, unless it is on.
; In:       A = its number; X = the group
; Clobbers: A, X, Y
wardrobe_wear:
        cmp wardrobe_worn,x
        beq wardrobe_done
        sta wardrobe_worn,x
        tay
        lda wardrobe_lows_low,x
        sta shell_to
        lda wardrobe_lows_high,x
        sta shell_to+1
        lda (shell_to),y
        sta shell_from
        lda wardrobe_highs_low,x
        sta shell_to
        lda wardrobe_highs_high,x
        sta shell_to+1
        lda (shell_to),y
        sta shell_from+1

        jsr wardrobe_fetch
        sta shell_count
        sty shell_value         ; Not 0 once a colour has changed.
@colour:
        jsr wardrobe_fetch
        tax
        jsr wardrobe_fetch
        eor art_colours,x
        and #$ff - ART_CHANGING
        beq @kept
        sta shell_value
        eor art_colours,x
        sta art_colours,x
@kept:  dec shell_count
        bne @colour
        lda shell_value
        beq @unit
        art_forget_ink
        jsr view_redraw

@unit:  jsr wardrobe_fetch
        beq wardrobe_done
        sta shell_value         ; Its frames, which come round with the sets.
        jsr wardrobe_fetch
        sty shell_to+1
  .repeat 3
        asl
        rol shell_to+1
  .endrepeat
        sta shell_to
        lda shell_to+1
        adc #>FRAME_TILE_SETS   ; C is clear.
        sta shell_to+1
        lda shell_from
        sta wardrobe_unit
        lda shell_from+1
        sta wardrobe_unit+1
        lda #ART_SETS
        sta wardrobe_set
@round: lda wardrobe_unit
        sta shell_from
        lda wardrobe_unit+1
        sta shell_from+1
        lda shell_value
        sta shell_count
@frame:
  .if ART_SETS > 2
        jsr art_copy_under_chips
  .else
        art_copy_unit
  .endif
        lda #ART_UNIT_BYTES
        jsr wardrobe_skip
        lda shell_to+1
        clc
        adc #8
        sta shell_to+1
        dec wardrobe_set
        beq @unit
        dec shell_count
        bne @frame
        beq @round

; Out:      A and Z = the outfit's next byte; Y = 0
wardrobe_fetch:
        ldy #0
        lda (shell_from),y
        pha
        lda #1
        jsr wardrobe_skip
        pla
        rts

; In:       A = how many bytes
wardrobe_skip:
        clc
        adc shell_from
        sta shell_from
        bcc :+
        inc shell_from+1
:       rts

.endif
