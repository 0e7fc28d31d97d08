; The scan: runs the handler of each cell that is awake, in row-major order.
;
; Terms
;   grid     The world, a byte a cell, STRIDE bytes a row, with OUTSIDE all round it.
;   here     The cell whose rules run. Y is the low byte of its address, and (p_down),y and
;            so on are its neighbours. Those pointers change only from page to page.
;   chunk    Eight cells in a row, which share a byte of each map.
;   maps     A bit a cell: CUR for those still to run in this tick, NEXT for those to run in the
;            next. They change places each tick. A bit is only ever set for a cell that has rules.
;   band     256 chunks. X is the chunk within its band, and `patch_maps` aims the instructions
;            that reach the maps at that band. A small world has one band.
;   group    In a world of several bands (BANDED), eight chunks. Each map then has a summary,
;            with a byte a group and a bit a chunk.
;   PLAIN    A scan of every cell, with no maps: see codegen/src/sim/plain.rs.
;   MARKS    Whether writes tell the display where they were: see codegen/src/changes.rs.
;
; A handler gets A = the cell's byte, X = its chunk and Y as above. It keeps Y, and ends by jumping to
; `scan_next` or a `go_` routine with X intact, or to the same with `_reload` if it has used X.
;
; The compiler supplies the constants in capitals, `handlers`, the `go_` routines, and the macros
; `aim_pointers` and `patch_maps`.

        .segment "ZEROPAGE"
chunk:          .res 1
cur_map:        .res 2          ; each points at the byte of chunk 0
next_map:       .res 2
scan_page:      .res 1          ; of the cell that has the turn; $FF outside the scan
scan_limit:     .res 1          ; the first chunk (BANDED: group) past that page
scan_stop:      .res 1          ; the last chunk (BANDED: group of the band) that must be looked at
.if !BANDED
next_first:     .res 1          ; the chunks that NEXT's bits lie within; $FF and 0 if there are none
next_last:      .res 1
.else
scan_busy:      .res 1          ; zero only if NEXT is empty
group:          .res 1          ; GROUP_BIAS + the group within the band
band:           .res 1
cur_groups:     .res 2          ; (cur_groups),y is the summary of group Y
next_groups:    .res 2
.endif

        .segment "LOW"
        .align 256
without_lowest: .res 256        ; n less its lowest set bit
lowest_bit:     .res 256        ; the number of that bit
times_8:        .res 256
bit_here:       .res 256        ; 1 << (n & 7): the bit of the cell at address n
bit_left:       .res 256        ; the bits of its neighbours, or 0 if they lie in another chunk
bit_right:      .res 256

        .segment "BSS"
        .align 256
grid_margin:    .res MARGIN_PAGES * 256
GRID:           .res (GRID_PAGES + TAIL_PAGES) * 256
maps:           .res 2 * MAP_PAGES * 256
page_of:        .res 256        ; the grid's page for each chunk of the first band
page_end:       .res 256        ; and the first chunk of the next page, or 255
.if BANDED
group_of:       .res GROUP_OF_PAGES * 256       ; n / 8
bit_of:         .res 512        ; as bit_here, but longer
.endif

        .segment "CODE"

; Makes NEXT the map for this tick.
; Out:      A = its first page; Y = 0. X is kept.
.macro swap_maps
        lda next_map + 1
        ldy cur_map + 1
        sta cur_map + 1
        sty next_map + 1
        ldy #0
        sty scan_limit
.endmacro

; Tells the display that a cell is about to run.
; Clobbers: A
.macro note_changes
    .if MARKS
        lda grid_changed
        ora #1
        sta grid_changed
    .endif
.endmacro

.if PLAIN
; The compiler writes `scan`, which has the busiest handlers within it and calls this for the others.
; In:       Y = the low byte of a chunk's address, which is kept; X = the cell within the chunk
scan_call:
        sty chunk
        txa
        ora chunk
        tay
        run_handler handlers
scan_next_reload:
scan_next:
        ldy chunk
        rts

scan_end:
        lda #$ff
        sta scan_page
        rts

.elseif !BANDED
; The compiler's `go_` routines lie just before this, in the same page.
scan_next_reload:
        ldx chunk
scan_next:
cur_site_0:
        ldy maps + MAP_BIAS,x
        bne scan_cell
scan_skip:
cur_site_1:
        ldy maps + MAP_BIAS + 1,x
        bne scan_found_1
cur_site_2:
        ldy maps + MAP_BIAS + 2,x
        bne scan_found_2
cur_site_3:
        ldy maps + MAP_BIAS + 3,x
        bne scan_found_3
cur_site_4:
        ldy maps + MAP_BIAS + 4,x
        bne scan_found_4
cur_site_5:
        ldy maps + MAP_BIAS + 5,x
        bne scan_found_5
        txa
        clc
        adc #6
        tax
scan_from:
cur_site_6:
        ldy maps + MAP_BIAS,x
        bne scan_found
        cpx scan_stop
        bcc scan_skip
        txa                     ; the last cell that ran may have woken one up to a row further on
        sbc chunk
        cmp #MAP_BIAS
        bcc scan_skip
        lda scan_limit
        beq scan_end            ; none ran
        lda chunk
        adc #MAP_BIAS - 1       ; and the carry
        cmp next_last
        bcc scan_end
        sta next_last
scan_end:
        lda #$ff
        sta scan_page
        rts

scan_found_5:
        inx
scan_found_4:
        inx
scan_found_3:
        inx
scan_found_2:
        inx
scan_found_1:
        inx
scan_found:
        cpx scan_limit
        bcs scan_new_page
scan_chunk:
        stx chunk
scan_cell:
        run_first_cell cur_site_7

scan_first_page:
        note_changes
        txa                     ; the first cell that runs may schedule one up to a row further back
        sbc #MAP_BIAS           ; the carry is set
        bcs :+
        lda #0
:       sta next_first
        jmp scan_later_page
scan_new_page:
        lda scan_limit
        beq scan_first_page
scan_later_page:
        lda page_end,x
        sta scan_limit
        lda page_of,x
        sta scan_page
        aim_pointers
        jmp scan_chunk

; Runs a tick's scan.
; Clobbers: A, X, Y
scan:   ldx next_first
        cpx #$ff
        beq scan_end
        lda next_last
        sta scan_stop
        stx chunk
        swap_maps
        sty next_last
        dey
        sty next_first
        patch_maps
        jmp scan_from

.else
scan_band_start:
        ldy #GROUP_BIAS - 1
        bpl scan_skip           ; always

scan_found:
        cpy scan_limit
        bcs scan_new_page
        sty group
scan_group:                     ; A = the pending chunks of group Y
        tax
        lda without_lowest,x
        sta (cur_groups),y
        lda lowest_bit,x
        ora times_8 - GROUP_BIAS,y
        sta chunk
scan_next_reload:
        ldx chunk
scan_next:
cur_site_0:
        ldy maps + MAP_BIAS,x
        beq scan_chunk_done
        run_first_cell cur_site_1
scan_chunk_done:
        ldy group
        lda (cur_groups),y
        bne scan_group
scan_skip:
    .repeat 8
        iny
        lda (cur_groups),y
        bne scan_found
    .endrepeat
        cpy scan_stop
        bcc scan_skip
        bcs scan_next_band

scan_new_page:
        cpy #GROUP_BIAS + 32
        bcs scan_next_band
        sty scan_busy
        sty group
        pha
        lda scan_limit
        bne :+
        patch_maps              ; only a band with work in it is worth this
:       ldx times_8 - GROUP_BIAS,y
        lda group_of,x
        ora #3
        sec
        adc #GROUP_BIAS
        sta scan_limit
        lda page_of,x
        ldx band
        adc times_8,x
        sta scan_page
        aim_pointers
        pla
        jmp scan_group

scan_next_band:
        ldx band
        inx
        cpx #BANDS
        bcs scan_end
        lda cur_groups
        adc #32
        bcc scan_band
        inc cur_groups + 1
        inc next_groups + 1
scan_band:                      ; X = the band; A = the low byte of its summaries
        sta cur_groups
        sta next_groups
        stx band
.if SEAM_TRAPS
        txa
        clc
        adc #>seam_lows
        sta seam_site + 2
.endif
        lda #0
        sta scan_limit
        lda #GROUP_BIAS + 31
        cpx #BANDS - 1
        bcc :+
        lda #GROUP_BIAS + ((CHUNKS - 1) / 8 & 31)
:       sta scan_stop
        jmp scan_band_start

scan_end:
        lda #$ff
        sta scan_page
        rts

; Runs a tick's scan.
; Clobbers: A, X, Y
scan:   lda scan_busy
        beq scan_end
        note_changes
        swap_maps
        sty scan_busy
        clc
        adc #>SUMMARY_AT
        sta cur_groups + 1
        lda next_map + 1
        adc #>SUMMARY_AT
        sta next_groups + 1
        tya                     ; (groups),y starts a page, so that it seldom crosses one
        tax
        beq scan_band
        .assert <SUMMARY_AT = GROUP_BIAS, error, "the summaries are misplaced"
.endif

; Aims the neighbours' pointers at the grid's page A.
; Clobbers: A
aim:    aim_pointers
        rts

; Builds the tables.
; Clobbers: A, X, Y
scan_init:
        ldx #0
        stx grid_changed
@entry: txa
        asl
        asl
        asl
        sta times_8,x
        txa
    .repeat 5
        lsr
    .endrepeat
        clc
        adc #>GRID
        sta page_of,x
        txa
        ora #31
        tay
        iny
        beq :+
        tya
:       sta page_end,x
        dex
        stx chunk
        inx
        txa
        and chunk
        sta without_lowest,x
        txa
        ldy #$ff
        sec                     ; so that the search ends for 0 too
:       iny
        ror
        bcc :-
        tya
        sta lowest_bit,x
        inx
        bne @entry
        lda #1
@bit:   sta bit_here,x
        sta bit_left,x
        lsr bit_left,x
        asl
        sta bit_right,x
        adc #0                  ; the bit that fell out comes round
        inx
        bne @bit
.if BANDED
@group: lda bit_here,x
        sta bit_of,x
        sta bit_of + 256,x
        txa
        lsr
        lsr
        lsr
    .repeat GROUP_OF_PAGES, page
        sta group_of + page * 256,x
        clc
        adc #32
    .endrepeat
        inx
        bne @group
.endif
        rts
