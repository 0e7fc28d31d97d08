; The two raster interrupts of a frame: the split under the status line, and one below the picture.
;
; When the world scrolls vertically, its first row starts on a line from 64 to 71, and the lines before 71
; are masked by a graphics mode that shows black:
;
;   55-62   status line
;   62      split: the world's modes, masked
;   71-246  world
;
; Otherwise the status line is lines 51-58, and the world follows at once. Each further row of the strip moves the
; split and the world down by 8 lines.

FRAME_25_ROWS   = $1b
FRAME_24_ROWS   = $10           ; Plus the vertical scroll.
FRAME_MASK      = $60
FRAME_40_WIDE   = $08
FRAME_MULTICOLOUR = $10 * ART_MULTICOLOUR
FRAME_BOTTOM_LINE = 251
; What the interrupt below the picture may take, besides drawing the list.
FRAME_OTHER_CYCLES = 1200 + 200 * PAGE_STATUS + 30 * PICTURES + 800 * (GLIDE_ACTORS > 0)
FRAME_PLAYS     = MUSIC_TUNES && !DRAW_AHEAD    ; Whether irq_view, which then follows the split, plays the music.
CLOCK_MOST_BEATS = 25           ; Time that is further behind than this is given up.

.if VIEW_SCROLLS_Y
FRAME_SPLIT_LINE  = 62 + VIEW_STRIP_EXTRA_LINES
FRAME_TOP_CONTROL = FRAME_24_ROWS + 7
.else
FRAME_SPLIT_LINE  = 58 + VIEW_STRIP_EXTRA_LINES
FRAME_TOP_CONTROL = FRAME_25_ROWS
.endif
.if VIEW_STRIP
FRAME_TOP_COLUMNS = FRAME_40_WIDE * VIEW_WIDE_STRIP + FRAME_MULTICOLOUR * PAGE_STATUS_TILES
.else
FRAME_TOP_COLUMNS = FRAME_40_WIDE + FRAME_MULTICOLOUR
.endif

; Values for VIC_MEMORY.
FRAME_WORLD_MEMORY = (FRAME_MATRIX & $3c00) >> 6 | (FRAME_TILE_SETS & $3800) >> 10
FRAME_LAST_MEMORY  = FRAME_WORLD_MEMORY + 2 * (ART_SETS - 1)
.if ART_TEXT_SET
FRAME_FONT      = (FRAME_TEXT_SET & $3800) >> 10
.else
FRAME_FONT      = (FRAME_TILE_SETS & $3800) >> 10
.endif

.segment "ZEROPAGE"
clock_fraction: .res 1
frame_world_columns: .res 1     ; VIC_COLUMNS and VIC_CONTROL for the world in the next frame.
frame_world_control: .res 1
frame_masked_control: .res 1

.segment "CODE"

; The comments give the cycle of the line in which a write lands. It varies by 7 with the instruction that
; was interrupted, so nothing may keep interrupts off at the split.
irq_entry:
        pha
        txa
        pha
        tya
        pha
        bit VIC_RASTER
.if PICTURES
        bmi irq_lower
.else
        bmi irq_bottom
.endif
.if VIEW_STRIP
        bit shell_mode
        bpl @split
  .if VIEW_SCROLLS_X
        lda frame_world_columns
  .else
        lda #FRAME_40_WIDE + FRAME_MULTICOLOUR
  .endif
        sta VIC_COLUMNS         ; 39-47: before the border's comparison at 55.
  .if VIEW_SCROLLS_Y
        lda frame_masked_control
        sta VIC_CONTROL
  .endif
        frame_load_background
        lda frame_memory
  .if !VIEW_SCROLLS_Y
    .if DRAW_FLIPS
        eor draw_screen
    .else
        bit shell_mode          ; Waits 11 cycles.
    .endif
    .repeat 4
        nop
    .endrepeat
  .endif
        stx VIC_BACKGROUND      ; Masked, or in the side border.
        sta VIC_MEMORY
  .if VIEW_SCROLLS_Y
        ldy #FRAME_SPLIT_LINE + 1       ; Until this line is past, a scroll of 7 would start the world on it.
@idle:  cpy VIC_RASTER
        bcs @idle
        lda frame_world_control
        ora #FRAME_MASK
        sta VIC_CONTROL
        eor #FRAME_MASK
        ldx #11
        cmp #FRAME_24_ROWS + (70 & 7)
        bne @timed
        ldx #3                  ; The VIC takes 43 cycles of line 70 itself.
@timed: ldy #FRAME_SPLIT_LINE + 7
        jsr frame_unmask
  .endif
.endif
@split: cld                     ; The main program may be adding in decimal.
        lda #FRAME_BOTTOM_LINE
        sta VIC_RASTER
        sta VIC_IRQ_STATUS      ; Bit 0 is set.
.if PICTURES
        jsr picture_split
.endif
.if DRAW_AHEAD
  .if MUSIC_TUNES
        jsr music_update
  .endif
        jmp irq_leave
.else
        jmp irq_view
.endif

.if PICTURES
irq_lower:
        bit picture_shows
        bpl irq_bottom
        lda VIC_RASTER
        bpl irq_bottom
        cmp #FRAME_BOTTOM_LINE
        bcs irq_bottom
        jmp picture_interrupt
.endif

irq_bottom:
        cld
        lda #FRAME_SPLIT_LINE
        sta VIC_RASTER
        lda #1
        sta VIC_IRQ_STATUS
        inc frame_count
        lsr draw_busy
        lda frame_control
        sta VIC_CONTROL
        lda frame_columns
        sta VIC_COLUMNS
        frame_load_border
        stx VIC_BORDER
.if ART_MULTICOLOUR
        frame_load_shared_1
        stx VIC_SHARED_1
        frame_load_shared_2
        stx VIC_SHARED_2
.endif
        frame_load_background
.if ART_TEXT_SET
        lda #FRAME_WORLD_MEMORY & $f0 | FRAME_FONT
.else
        lda frame_memory
.endif
        bit shell_mode
        bpl @top
.if VIEW_STRIP
        ldx #0
        lda #(FRAME_STATUS_MATRIX & $3c00) >> 6 | FRAME_FONT
.else
        lda frame_memory
  .if DRAW_FLIPS
        eor draw_screen
  .endif
.endif
@top:   sta VIC_MEMORY
        stx VIC_BACKGROUND
.if PICTURES
        jsr picture_top
.endif
.if GLIDE_ACTORS
        jsr sprite_write
.endif
.if DRAW_MARKS || VIEW_SCROLLS && ART_SCALE = 2
        bit shell_mode
        bpl @read
  .if DRAW_MARKS
        bvc :+
        jsr draw_list
:
  .endif
; Cells that are half out of sight spill their colours into the status line.
  .if PAGE_STATUS && VIEW_SCROLLS && ART_SCALE = 2
        jsr page_mend_strip
  .endif
  .if VIEW_SCROLLS_X && VIEW_WIDE_STRIP && ART_SCALE = 2 && !PAGE_STATUS
        lda text_colour
        sta COLOUR_RAM+39
  .endif
  .if VIEW_SCROLLS_Y && ART_SCALE = 2 && !PAGE_STATUS
        lda view_at+1
        lsr
        bcc @read
        lda text_colour
        ldx #20
@colour:
        sta COLOUR_RAM-1,x
        sta COLOUR_RAM+19,x
        dex
        bne @colour
  .endif
.endif
@read:  jsr input_read
        sec
        lda clock_fraction
        adc clock_rate
        sta clock_fraction
        bcc @done
        lda clock_beats
        cmp #CLOCK_MOST_BEATS
        bcs @beat
        inc clock_beats
@beat:
.if MUSIC_TUNES
        inc music_due
.elseif SOUND_COUNT
        jsr sound_update
.endif
@done:
.if !DRAW_AHEAD
        jmp irq_leave
.endif

; Moves the view for the next frame, and runs a pass if one is wanted and none is under way.
irq_view:
        bit shell_mode
        bvc irq_viewed
.if VIEW_SCROLLS
        jsr view_glide
  .if GLIDE_ACTORS
        php
        jsr sprite_place
        plp
  .endif
        bcs irq_viewed          ; The next frame has a pass of its own, which this one must not hold up.
.elseif GLIDE_ACTORS
        clc
        jsr sprite_place
.endif
        ldx draw_busy
        bne irq_viewed
        lda draw_wanted
        beq irq_viewed
        stx draw_wanted
.if DRAW_MARKS
        sta draw_stale
.endif
        dec draw_busy
.if FRAME_PLAYS
        jsr music_update
.endif
        cli
        jsr draw_pass
        lda #0
        sta draw_busy
.if GLIDE_ACTORS
        jsr sprite_catch_up
.endif
.if FRAME_PLAYS
        jmp irq_leave
.endif
irq_viewed:
.if FRAME_PLAYS
        jsr music_update
.endif
irq_leave:
        pla
        tay
        pla
        tax
        pla
nmi_entry:
        rti

.if VIEW_SCROLLS_Y
; Writes VIC_CONTROL in the side border between two lines.
; In:       A = the value; Y = the line before those; X = the delay, in fives of cycles
; Clobbers: X
        .align 16               ; A loop that crossed a page would take longer.
frame_unmask:
        cpy VIC_RASTER
        bcs frame_unmask
@edge:  dex
        bne @edge
        sta VIC_CONTROL
        rts
.endif
