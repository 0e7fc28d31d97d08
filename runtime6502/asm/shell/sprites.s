; Shows a cast as hardware sprites. See glide.s for terms.
;
; The split works out the next frame's places, just after the view has moved, and the interrupt below the picture
; writes them. A new cast is taken for the very frame in which the cells of its tick show.
;
; The VIC takes cycles for a sprite from the line before its first, and the split has none to spare. So a sprite
; keeps below the world's first line: it is held there if it would be a little higher, and else hidden.

VIC_SPRITE_PLACES = $d000
VIC_SPRITE_HIGHS  = $d010
VIC_SPRITE_TALL   = $d017
VIC_SPRITE_BEHIND = $d01b
VIC_SPRITE_WIDE_PIXELS = $d01c
VIC_SPRITE_BROAD  = $d01d
VIC_SPRITE_SHARED = $d025
VIC_SPRITE_COLOURS = $d027
SPRITE_POINTERS = FRAME_MATRIX + $3f8

; Values of sprite_state, which is otherwise 0.
SPRITE_MADE     = $40           ; The main program has made a cast.
SPRITE_TAKEN    = $80           ; The next frame shows it.

.if VIEW_STRIP
SPRITE_FIRST_LINE = FRAME_SPLIT_LINE + 1 + 8 * VIEW_SCROLLS_Y   ; The world's.
.else
SPRITE_FIRST_LINE = 51
.endif
; Places are worked out from this many characters before the view, and with this many pixels added to each way.
SPRITE_BEFORE   = 4
SPRITE_BIAS     = 16

.segment "BSS"
sprite_state:   .res 1
sprite_ready:   .res 1          ; Not 0 once the list holds the cells of the newest cast's tick.
; For each entry of both casts. The main program writes these,
sprite_ways_x:  .res GLIDE_FOUND        ; in sixteens.
sprite_ways_y:  .res GLIDE_FOUND
sprite_rates:   .res GLIDE_FOUND
sprite_rises:   .res GLIDE_FOUND
sprite_firsts:  .res GLIDE_FOUND
sprite_cycles:  .res GLIDE_FOUND
sprite_colours: .res GLIDE_FOUND        ; Bit 7 is set for wide pixels.
; and interrupts all the rest.
sprite_xs:      .res GLIDE_FOUND
sprite_ys:      .res GLIDE_FOUND
sprite_frames:  .res GLIDE_FOUND
sprite_cast:    .res 1          ; The first entry of the cast that shows.
sprite_late:    .res 1
sprite_shown:   .res 1          ; A bit for each sprite.
sprite_highs:   .res 1
sprite_wides:   .res 1
sprite_view:    .res 2          ; By axis: the character from which places are worked out, and the fine scroll.
sprite_fine:    .res 2
sprite_part:    .res 1          ; Sixteenths of a cell that the sprite at hand has still to go.
        .align 256
sprite_memory_end:

.segment "RODATA"
; By way and part: the pixels to add.
sprite_shifts:
  .repeat 3, way
    .repeat 16, part
        .byte SPRITE_BIAS + (way - 1) * (part * ART_SCALE / 2)
    .endrepeat
  .endrepeat

.segment "CODE"

; Copies the frames to where the VIC sees them. Interrupts are off.
; Clobbers: A, X
sprite_init:
        ldx #0
        stx VIC_SPRITE_TALL
        stx VIC_SPRITE_BEHIND
        stx VIC_SPRITE_BROAD
        dec CPU_PORT
@byte:
  .repeat SPRITE_PAGES, page
        lda sprite_art + 256 * page,x
        sta SPRITE_FRAMES + 256 * page,x
  .endrepeat
        inx
        bne @byte
        inc CPU_PORT
        rts

; Looks up all that interrupts need of an entry of the newest cast.
; In:       X = the entry, which is kept
; Clobbers: A, Y
sprite_dress:
        lda glide_ways_x,x
        jsr @sixteens
        sta sprite_ways_x,x
        lda glide_ways_y,x
        jsr @sixteens
        sta sprite_ways_y,x
.if WARDROBE_SPRITES
        lda glide_poses,x
        and #$fc
        tay
        lda glide_poses,x
        eor glide_worn,y
        tay
.else
        ldy glide_poses,x
.endif
        lda glide_firsts,y
        sta sprite_firsts,x
        lda glide_cycles,y
        sta sprite_cycles,x
        tya
        and #$fc
        tay
        lda glide_rates,y
        sta sprite_rates,x
        lda glide_rises,y
        sta sprite_rises,x
        lda glide_colours,y
.if GLIDE_INK
        sta sprite_colours,x
        and #GLIDE_INKED
        beq @done
        glide_load_ink
  .if ART_MULTICOLOUR
        lda glide_nearest_ink,y
  .else
        tya
  .endif
        eor sprite_colours,x
        and #$0f
        eor sprite_colours,x
.endif
        sta sprite_colours,x
@done:  rts
@sixteens:
        asl
        asl
        asl
        asl
        rts

; Does what sprite_place has put off, at the end of a pass.
; Clobbers: A, X, Y
sprite_catch_up:
        sei
        lsr sprite_late
        bcs sprite_place
        rts

; Moves the sprites on by a frame. It is part of the split, but waits for a pass that the beam is about to overtake.
; In:       C set if no pass can start in this frame
; Clobbers: A, X, Y
; Cycles:   about 120, and 210 for each sprite
sprite_place:
        lda draw_busy
        beq @now
        lda #1
        sta sprite_late
        rts
@now:   bit sprite_state
        bvc @place
        lda draw_wanted
        beq @listed
        bcs @place
        lda draw_updating       ; A pass is about to start. It draws the new tick if the update has begun.
        bne @take
@listed:
        lda draw_updating
        bne @place
        lda sprite_ready
        beq @place
@take:  asl sprite_state
        lda glide_newest
        sta sprite_cast

@place: ldx #1
@axis:  sec
        lda view_at,x
        sbc view_inset,x
        sec
        sbc #SPRITE_BEFORE
        sta sprite_view,x
        dex
        bpl @axis
.if VIEW_SCROLLS_X
        lda frame_world_columns
        and #7
        sta sprite_fine
.endif
.if VIEW_SCROLLS_Y
        lda frame_world_control
        and #7
.else
        lda #7
.endif
        clc
        adc #<(SPRITE_FIRST_LINE - 8 - 8 * SPRITE_BEFORE - SPRITE_BIAS)
        sta sprite_fine+1
        lda sprite_cast
        ora #GLIDE_SPRITES - 1
        tax
@sprite:
        lda glide_poses,x
        beq @unused
        sec
        lda glide_lefts,x
        sbc sprite_rates,x
        bcc @wait
        cmp glide_ends,x
        bcs @moved
@wait:  lda glide_ends,x
@moved: sta glide_lefts,x
        lsr
        lsr
        lsr
        lsr
        sta sprite_part
        ora sprite_cycles,x
        tay
        lda glide_cycle_frames,y
        clc
        adc sprite_firsts,x
        sta sprite_frames,x

        lda sprite_part
        ora sprite_ways_y,x
        tay
        lda glide_ys,x
  .if ART_SCALE = 2
        asl
  .endif
        sec
        sbc sprite_view+1
        cmp #32
        bcs @unused
        asl
        asl
        asl
        adc sprite_shifts,y
        bcs @unused
        adc sprite_fine+1
        bcs @unused
        sec
        sbc sprite_rises,x
        bcc @unused
.if VIEW_STRIP
        cmp #SPRITE_FIRST_LINE
        bcs @low
        cmp #SPRITE_FIRST_LINE - SPRITE_MOST_HELD
        bcc @unused
        lda #SPRITE_FIRST_LINE
.endif
        bcs @low
@unused:
        clc
        bcc @next
@low:   sta sprite_ys,x

        lda sprite_part
        ora sprite_ways_x,x
        tay
        lda sprite_shifts,y
        clc
        adc sprite_fine
        sta sprite_part
        lda glide_xs,x
  .if ART_SCALE = 2
        asl
  .endif
        sec
        sbc sprite_view
        cmp #48
        bcs @unused
        ldy #0
        asl
        asl
        asl
        bcc :+
        iny
        clc
:       adc sprite_part
        bcc :+
        iny
:       sec
        sbc #8 * SPRITE_BEFORE + SPRITE_BIAS + (24 - 8 * ART_SCALE) / 2 - 24
        bcs :+
        dey
        bmi @unused
:       sta sprite_xs,x
        cpy #1
        rol sprite_highs
        sec
        bcs @counted
@next:  rol sprite_highs
        clc
@counted:
        rol sprite_shown
        txa
        dex
        and #GLIDE_SPRITES - 1
        beq @done
        jmp @sprite
@done:  rts

; Gives the VIC the sprites of the next frame. It is part of the interrupt below the picture.
; Clobbers: A, X, Y
; Cycles:   about 400
sprite_write:
.if ART_TEXT_SET = 8
        lda art_text_set + $7ff ; The screen follows the font, and a cell that is half out of sight spills into it.
        sta FRAME_TEXT_SET + $7ff
.endif
        lda #0
        bit shell_mode
        bpl @switch
        bit sprite_state
        bpl :+
        sta sprite_state
:       sprite_load_shared_1
        stx VIC_SPRITE_SHARED
        sprite_load_shared_2
        stx VIC_SPRITE_SHARED+1
        ldx sprite_cast
  .repeat GLIDE_SPRITES, index
        lda sprite_xs + 7 - index,x
        sta VIC_SPRITE_PLACES + 14 - 2 * index
        lda sprite_ys + 7 - index,x
        sta VIC_SPRITE_PLACES + 15 - 2 * index
        lda sprite_frames + 7 - index,x
        sta SPRITE_POINTERS + 7 - index
        lda sprite_colours + 7 - index,x
        sta VIC_SPRITE_COLOURS + 7 - index
        asl
        rol sprite_wides
  .endrepeat
        lda sprite_wides
        sta VIC_SPRITE_WIDE_PIXELS
        lda sprite_highs
        sta VIC_SPRITE_HIGHS
        lda sprite_shown
@switch:
        sta VIC_SPRITES
        rts
