; Fills the character sets, animates tiles, and follows ink_colour.
;
; art_frames holds units, each with all its frames: a tile, or as many glyphs as a tile has characters.
; The animated ones come first.

ART_UNIT_BYTES  = 8 * ART_SCALE * ART_SCALE

.segment "ZEROPAGE"
art_units:      .res 1          ; How many art_step copies.
.if ART_FRAME_TICKS > 1
art_ticks:      .res 1
.endif

.segment "DATA"
; For each unit, its frames from the one that shows to the last. Two steps lead from 2 to the first frame.
art_frames_left: .res ART_UNITS, 2
.if ART_INK
art_ink_now:    .byte $ff
.endif

.segment "CODE"

; Puts the first frame of everything in both character sets.
; Clobbers: A, X, Y
art_init:
.if ART_TEXT_SET
        ldx #0
@font:
  .repeat ART_TEXT_SET, page
        lda art_text_set + 256 * page,x
        sta FRAME_TEXT_SET + 256 * page,x
  .endrepeat
        inx
        bne @font
.endif
        lda #FRAME_WORLD_MEMORY
        sta frame_memory
        lda #<ART_UNITS
        sta art_units
        jsr art_step
        jsr art_step
        lda #<ART_ANIMATED
        sta art_units
        rts

; Called after each tick; steps when it is time.
; Clobbers: A, X, Y
art_animate:
.if ART_FRAME_TICKS > 1
        inc art_ticks
        lda art_ticks
        eor #ART_FRAME_TICKS
        beq @step
        rts
@step:  sta art_ticks
.endif

; Copies each unit's next frame to the hidden character set, and shows that set.
; Clobbers: A, X, Y
; Cycles:   16 a byte, 35 a frame and 50 a unit
art_step:
        lda #<art_frames
        sta shell_from
        lda #>art_frames
        sta shell_from+1
        lda frame_memory
        eor #2
        pha
.assert <(FRAME_WORLD_MEMORY << 2) = >FRAME_TILE_SETS, error, "shifts lead from VIC_MEMORY to the set's page"
.if ART_SCALE = 2
        asl
        asl
        sta shell_to+1
        ldx #0
        stx shell_to
@unit:
.else
        lsr
        sta shell_value
        ldx #0
@unit:  lda shell_value
        sta shell_to+1
        lda art_characters,x
  .repeat 3
        asl
        rol shell_to+1
  .endrepeat
        sta shell_to
.endif
        lda art_frame_counts,x
        sta shell_count
        dec art_frames_left,x
        bne @frame
        sta art_frames_left,x
@frame: lda shell_count
        cmp art_frames_left,x
        bne @skip
        ldy #ART_UNIT_BYTES-1
@byte:  lda (shell_from),y
        sta (shell_to),y
        dey
        bpl @byte
@skip:  clc
        lda shell_from
        adc #ART_UNIT_BYTES
        sta shell_from
        bcc @skipped
        inc shell_from+1
@skipped:
        dec shell_count
        bne @frame
.if ART_SCALE = 2
        clc
        lda shell_to
        adc #ART_UNIT_BYTES
        sta shell_to
        bcc @next
        inc shell_to+1
.endif
@next:  inx
        cpx art_units
        bne @unit
        pla
        sta frame_memory
        rts

.if ART_INK

; If ink_colour has changed, gives it to the characters marked in art_colours and has all cells drawn again.
; Clobbers: A, X
art_ink:
        art_load_ink
        cpx art_ink_now
        beq @done
        stx art_ink_now
  .if ART_MULTICOLOUR
        lda art_nearest_ink,x
        sta shell_value
  .else
        stx shell_value
  .endif
        ldx #0
@character:
        lda art_colours,x
        bpl @next
        and #$f0 + 8 * ART_MULTICOLOUR
        ora shell_value
        sta art_colours,x
@next:  inx
        cpx #<ART_COLOURS
        bne @character
        jmp view_redraw
@done:  rts

.endif
