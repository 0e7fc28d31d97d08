; Fills the character sets, animates tiles, and follows ink_colour.
;
; art_frames holds units, each with all its frames: a character, or the four of a 16-pixel tile that shares none.
; ART_SETS character sets take turns. A unit whose frames come round with them is copied only at start-up; the
; others, which come first, are copied into the next set at each step.

.segment "ZEROPAGE"
art_units:      .res 1          ; How many art_step copies.
.if ART_COPIED
art_stepped_in: .res 1          ; The frame of the last step.
.endif
.if ART_FRAME_TICKS > 1
art_ticks:      .res 1
.endif

.if ART_INK
.segment "DATA"
art_ink_now:    .byte $ff
.endif

.segment "CODE"

.macro art_copy_unit
        ldy #ART_UNIT_BYTES-1
:       lda (shell_from),y
        sta (shell_to),y
        dey
        bpl :-
.endmacro

; Fills the character sets, and shows the one with the first frame of everything.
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
.if ART_SETS > 2
        dec CPU_PORT            ; The first sets lie under the chips.
.endif
  .repeat ART_SETS
        jsr art_step
  .endrepeat
.if ART_SETS > 2
        inc CPU_PORT
.endif
.if ART_COPIED
        lda #<ART_COPIED
        sta art_units
.endif
        rts

; Out:      A = VIC_MEMORY for the next character set
art_next_set:
        lda frame_memory
        cmp #FRAME_LAST_MEMORY
        bcc :+
        lda #FRAME_WORLD_MEMORY - 3
:       adc #2
        rts

.if ART_ANIMATED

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
  .if ART_COPIED
@shown: lda frame_count         ; Until the frame of the last step is over, the set before may still show.
        cmp art_stepped_in
        beq @shown
        jsr art_step
        lda frame_count
        sta art_stepped_in
  .else
        jsr art_next_set
        sta frame_memory
  .endif
        rts

.endif

; Copies each unit's next frame to the next character set, and shows that set.
; Clobbers: A, X, Y
art_step:
        lda #<art_frames
        sta shell_from
        lda #>art_frames
        sta shell_from+1
        jsr art_next_set
        pha
.if GLIDE_ACTORS
        ora #$10                ; As if the screen lay where it does in other games.
.endif
.assert <((FRAME_WORLD_MEMORY | $10) << 2) = >FRAME_TILE_SETS, error, "shifts lead from VIC_MEMORY to the set's page"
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
.if ART_SETS > 2 && ART_COPIED
        jsr art_copy_under_chips
.else
        art_copy_unit
.endif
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

.if ART_SETS > 2 && (ART_COPIED || WARDROBE_GROUPS)

; Copies a unit with the chips out of the way. Interrupts need them, so it waits for 11 lines in which none is due.
; Clobbers: A, Y
art_copy_under_chips:
        lda CPU_PORT
        lsr
        bcc @copy               ; At start-up they are out of the way already.
@wait:  jsr @due
        bcs @wait
        sei
        jsr @due                ; An interrupt may have come between.
        bcc @clear
        cli
        bcs @wait
@clear: dec CPU_PORT
        jsr @copy
        inc CPU_PORT
        cli
        rts
@copy:  art_copy_unit
        rts
@due:   lda VIC_RASTER
        cmp #FRAME_BOTTOM_LINE - 12
        bcs :+
        adc #255 - FRAME_SPLIT_LINE
        cmp #256 - 13
:       rts

.endif

; Has art_ink colour the table afresh.
.macro art_forget_ink
  .if ART_INK
        lda #$ff
        sta art_ink_now
  .endif
.endmacro

.if ART_INK

; If ink_colour has changed, gives it to the bytes marked in art_colours and has all cells drawn again.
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
@byte:  lda art_colours,x
        bpl @next
        and #$f0 + 8 * ART_MULTICOLOUR
        ora shell_value
        sta art_colours,x
@next:
  .repeat ART_COLOUR_STEP
        inx
  .endrepeat
        cpx #<ART_COLOURS
        bne @byte
        jmp view_redraw
@done:  rts

.endif
