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
;
; A handler gets A = the cell's byte, X = its chunk and Y as above. It keeps Y, and ends by jumping to
; `scan_next` or a `go_` routine with X intact, or to the same with `_reload` if it has used X.
;
; The compiler supplies the constants in capitals, `handlers`, `aim`, `patch_maps` and the `go_` routines.

        .segment "ZEROPAGE"
chunk:          .res 1
cur_map:        .res 2          ; each points at the byte of chunk 0
next_map:       .res 2
scan_page:      .res 1          ; of the cell that has the turn; $FF outside the scan
scan_limit:     .res 1          ; the first chunk (BANDED: group) past that page
scan_busy:      .res 1          ; zero only if NEXT is empty
.if BANDED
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
.if BANDED
group_of:       .res GROUP_OF_PAGES * 256       ; n / 8
bit_of:         .res 512        ; as bit_here, but longer
.endif

        .segment "CODE"

; Builds the tables.
; Clobbers: A, X, Y
scan_init:
        ldx #0
@entry: txa
        asl
        asl
        asl
        sta times_8,x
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

; Y = the pending bits of chunk X, not zero: takes the first of those cells and runs its handler.
; Cycles: 32, or 42 with WIDE_CODES
.macro run_first_cell site
        .local jump
        lda without_lowest,y
site:   sta maps + MAP_BIAS,x
        lda lowest_bit,y
        ora times_8,x
        tay
        lda (p_here),y
.if WIDE_CODES
        tax
        lda handlers,x
        sta jump + 1
        lda handlers + 256,x
        sta jump + 2
        txa
        ldx chunk
jump:   jmp $ffff
.else
        sta jump + 1            ; bytes are even, and `handlers` starts a page
jump:   jmp (handlers)
.endif
.endmacro

; Runs a tick's scan.
; Clobbers: A, X, Y
scan:   ldy scan_busy
        beq scan_end
        ldx cur_map + 1
        lda next_map + 1
        sta cur_map + 1
        stx next_map + 1
        ldy #0
        sty scan_busy
        sty scan_limit

.if !BANDED
        jsr patch_maps
        ldx #$ff
        bne scan_skip

scan_next_reload:
        ldx chunk
scan_next:
cur_site_0:
        ldy maps + MAP_BIAS,x
        bne scan_cell
scan_skip:
        inx
cur_site_1:
        ldy maps + MAP_BIAS,x
        bne scan_found
        inx
cur_site_2:
        ldy maps + MAP_BIAS,x
        bne scan_found
        inx
cur_site_3:
        ldy maps + MAP_BIAS,x
        bne scan_found
        inx
cur_site_4:
        ldy maps + MAP_BIAS,x
        bne scan_found
        inx
cur_site_5:
        ldy maps + MAP_BIAS,x
        bne scan_found
        inx
cur_site_6:
        ldy maps + MAP_BIAS,x
        bne scan_found
        cpx #CHUNKS - 1         ; the map has room to run past its end
        bcc scan_skip
scan_end:
        lda #$ff
        sta scan_page
        rts

scan_new_page:
        txa
        ora #31
        sta scan_busy
        adc #0                  ; the carry is set
        bne :+
        lda #$ff
:       sta scan_limit
        txa
        lsr
        lsr
        lsr
        lsr
        lsr
        clc
        adc #>GRID
        sta scan_page
        jsr aim
scan_found:
        cpx scan_limit
        bcs scan_new_page
        stx chunk
scan_cell:
        run_first_cell cur_site_7

.else
        sty band
        sta cur_groups + 1
        stx next_groups + 1
        lda #<(SUMMARY_AT - GROUP_BIAS)
        sta cur_groups
        sta next_groups
        lda #>(SUMMARY_AT - GROUP_BIAS)
        bne scan_band           ; always: the summary lies behind at least a page of map

scan_end:
        lda #$ff
        sta scan_page
        rts

scan_next_band:
        inc band
        lda band
        cmp #BANDS
        bcs scan_end
        lda cur_groups
        adc #32
        sta cur_groups
        sta next_groups
        lda #0
        sta scan_limit
        rol
scan_band:                      ; A = pages by which the summaries move on
        tax
        clc
        adc cur_groups + 1
        sta cur_groups + 1
        txa
        adc next_groups + 1
        sta next_groups + 1
        ldy #GROUP_BIAS - 1
        jmp scan_skip

scan_new_page:
        cpy #GROUP_BIAS + 32
        bcs scan_next_band
        sty scan_busy
        lda scan_limit
        bne :+
        jsr patch_maps          ; only a band with work in it is worth this
:       tya
        sec
        sbc #GROUP_BIAS
        tax
        ora #3
        adc #GROUP_BIAS         ; and the carry
        sta scan_limit
        txa
        lsr
        lsr
        ldx band
        ora times_8,x
        clc
        adc #>GRID
        sta scan_page
        jsr aim
        lda (cur_groups),y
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
        cpy #GROUP_BIAS + 31
        bcc scan_skip
        jmp scan_next_band
.endif
