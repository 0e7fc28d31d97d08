; Draws the list that update.s makes. It runs in the interrupt below the picture, and is done before the beam returns.

.if DRAW_MARKS

.segment "CODE"

; Clobbers: A, X, Y
; Cycles:   at most DRAW_ENTRY_CYCLES an entry, and 60
draw_list:
        bit draw_updating
        bmi @done
.if GLIDE_ACTORS
        bit sprite_state        ; The list waits for the sprites of its tick.
        bvs @done
.endif
        ldx #0
        lda draw_stale          ; A pass draws it all, or has done.
        ora draw_wanted
        bne @empty
        cpx draw_count
        beq @empty
.if ART_SCALE = 2
@entry: stx draw_rows
        lda draw_lows,x
        sta draw_top
        sta draw_top_colours
        lda draw_highs,x
        sta draw_top+1
        sec
        sbc #>(FRAME_MATRIX - COLOUR_RAM)
        sta draw_top_colours+1
        lda draw_bytes,x
        tax
        ldy #0
        lda art_of_byte,x
        sta (draw_top),y
        iny
        art_next_quarter 2, art_top_rights
        sta (draw_top),y
        ldy #41
        art_next_quarter 1, art_bottom_rights
        sta (draw_top),y
        dey
        art_next_quarter 2, art_bottom_lefts
        sta (draw_top),y
        lda art_colours,x
        sta (draw_top_colours),y
        iny
        sta (draw_top_colours),y
        ldy #1
        sta (draw_top_colours),y
        dey
        sta (draw_top_colours),y
        ldx draw_rows
.else
        stx draw_top
        stx draw_top_colours
@entry: lda draw_highs,x
        sta draw_top+1
  .if DRAW_COLOURS
        sec
        sbc #>(FRAME_MATRIX - COLOUR_RAM)
        sta draw_top_colours+1
        ldy draw_bytes,x
        lda art_colours,y
        ldy draw_lows,x
        sta (draw_top_colours),y
  .else
        ldy draw_lows,x
  .endif
        lda draw_bytes,x
        sta (draw_top),y
.endif
        inx
        cpx draw_count
        bne @entry
        ldx #0
@empty: stx draw_count
        stx draw_queued
@done:  rts

.endif

.if DRAW_REPORTS

.segment "BSS"
draw_report_lows:  .res DRAW_MOST_REPORTS
draw_report_highs: .res DRAW_MOST_REPORTS
.assert DRAW_MOST_REPORTS <= DRAW_NTSC_ENTRIES, error, "the list must hold all reports"

.segment "DATA"
draw_reported:  .byte 0

.segment "CODE"

; Begins the list, which is empty, with the cells that report.s has noted.
; Clobbers: A, X, Y
draw_take_reports:
        ldx draw_reported
        stx draw_count
        beq @done
        lda #0
        sta draw_reported
        sta shell_from
        sta shell_to
        sta draw_place
        clc
@cell:  lda draw_report_highs-1,x
        sta shell_from+1
        adc #>(draw_places - SCENE)
        sta shell_to+1
        adc #SCENE_PAGES
        sta draw_place+1
        ldy draw_report_lows-1,x
        lda (shell_from),y
        sta draw_bytes-1,x
        lda (shell_to),y
        sta draw_lows-1,x
        lda (draw_place),y
        sta draw_highs-1,x
        dex
        bne @cell
@done:  rts

.elseif DRAW_MARKS && DRAW_TOLD_CELLS

; Marks a cell's chunk.
; In:       X, A = the cell's address, low and high
; Clobbers: A, Y
draw_mark:
        sec
        sbc #>SCENE
        sta shell_value
        txa
  .repeat 3
        lsr shell_value
        ror
  .endrepeat
        sta shell_to
        lda shell_value
        clc
        adc #>changed
        sta shell_to+1
        ldy #0
        lda #SCENE_OUTSIDE ^ 1
        sta (shell_to),y
        rts

.endif
