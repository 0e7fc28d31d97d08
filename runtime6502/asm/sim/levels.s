; Fills the grid with a level. See scan.s for terms.
;
; A packed map is the number of kinds of cell in it, their bytes with the commonest first, and then
; for each cell as many 1 bits as its place in that list, and a 0.
;
; The compiler supplies `level_read`, which sets the level's variables, `level_map` and the camera,
; and `level_width` and `level_height`, which set `level_columns` and `level_rows`.

        .segment "ZEROPAGE"
level_map:      .res 2

; Nothing else runs while a map is unpacked.
level_row = spot
level_cell = probe
level_byte = put_value
level_bits = next_map           ; level_clear sets both of these afresh
level_columns = cur_map
level_rows = p_here

        .segment "CODE"

; Makes every cell OUTSIDE, with nothing awake.
; Clobbers: A, X, Y
level_clear:
        lda #>grid_margin
        sta spot + 1
        ldy #0
        sty spot
        lda #OUTSIDE
        ldx #MARGIN_PAGES + GRID_PAGES + TAIL_PAGES
        jsr @fill
        tya
        ldx #2 * MAP_PAGES      ; they follow the grid
@fill:  sta (spot),y
        iny
        bne @fill
        inc spot + 1
        dex
        bne @fill
        rts

; Counts a 16-bit number down, from at least 1.
; Out:      Z set when it reaches 0
.macro count_down number
.if WIDE_LEVELS
        lda number
        bne :+
        dec number + 1
:       dec number
        bne :+
        lda number + 1
:
.else
        dec number
.endif
.endmacro

.if HAS_LEVELS
; Loads the level that the variables name, and runs `start`.
; Clobbers: A, X, Y
level_load:
        jsr level_clear
        jsr level_read
        lda #<GRID
        sta level_row
        lda #>GRID
        sta level_row + 1
    .if PACKED_MAPS
        ldy #0
        lda (level_map),y
        sec
        adc level_map
        sta level_bits
        tya
        adc level_map + 1
        sta level_bits + 1
        sty level_byte          ; no bit is waiting
    .endif
        level_height
@row:   lda level_row
        sta level_cell
        clc
        adc #<STRIDE
        sta level_row
        lda level_row + 1
        sta level_cell + 1
        adc #>STRIDE
        sta level_row + 1
        level_width
        ldx #0
@cell:
    .if PACKED_MAPS
        ldy #0
@bit:   iny
        asl level_byte
        bne @have_bit
        lda (level_bits,x)
        inc level_bits
        bne :+
        inc level_bits + 1
:       sec                     ; a 1 behind the bits marks their end
        rol
        sta level_byte
@have_bit:
        bcs @bit
        lda (level_map),y
    .else
        lda #BLANK
    .endif
        sta (level_cell,x)
        inc level_cell
        bne :+
        inc level_cell + 1
:       count_down level_columns
        bne @cell
        count_down level_rows
        bne @row
        jsr level_wake
        jmp rules_start
.endif

; Readies the scan for what is in the grid.
; Clobbers: A, X, Y
level_wake:
.if LAYERS
        jsr draw_scene_enter
.endif
        lda #<(MAP_BIAS * !BANDED)
        sta cur_map
        sta next_map
        lda #>maps
        sta cur_map + 1
        lda #>maps + MAP_PAGES
        sta next_map + 1
        ldy #0
        sty p_here
        sty visits
        sty scan_low
.if BANDED
        sty scan_busy
.else
        sty next_last
        dey
        sty next_first
.endif
        lda #>GRID
        jsr aim
        jsr scan_end
        jmp rules_wake
