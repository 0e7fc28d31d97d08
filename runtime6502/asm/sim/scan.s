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
;   group    In a world of several bands (BANDED), four chunks. Each map then begins with a summary,
;            which has a byte for each page of memory and a bit for each group in that page.
;   BUSY     So many cells are awake that the compiler spends bytes to save each a few cycles.
;   PLAIN    A scan of every cell, with no maps: see codegen/src/sim/plain.rs.
;   MARKS    Whether writes tell the display where they were: see codegen/src/changes.rs.
;
; A handler gets A = the cell's byte, X = its chunk and Y as above. It keeps Y, and ends by jumping to
; `scan_next` or a `go_` routine with X intact, or to the same with `_reload` if it has used X. Those take X
; from `chunk`, where the scan has put it, or in a BUSY game the handler.
;
; The compiler supplies the constants in capitals, `handlers`, the `go_` routines, and the macros
; `aim_pointers` and `patch_maps`.

        .segment "ZEROPAGE"
chunk:          .res 1
cur_map:        .res 2          ; each points at the byte of chunk 0, or if BANDED at the summary
next_map:       .res 2
scan_page:      .res 1          ; of the cell that has the turn; $FF outside the scan
scan_limit:     .res 1          ; the first chunk past that page; if BANDED, the first page past the band
.if !BANDED
scan_stop:      .res 1          ; the scan goes on while X is below this
next_first:     .res 1          ; no bit of NEXT lies before this chunk; $FF if there are none
next_last:      .res 1          ; the next tick's scan_stop
.else
scan_busy:      .res 1          ; zero only if NEXT is empty
band:           .res 1
cur_groups:     .res 2          ; (cur_groups),y is the summary's byte for page Y - GROUP_BIAS of the band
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
page_chunks:    .res 256        ; by page of memory: its first chunk, within its band
lowest_group:   .res 256        ; the first chunk of the group that n's lowest bit stands for
page_of:        .res PAGE_OF_PAGES * 256        ; n / 32
group_bit:      .res 512        ; the summary's bit for chunk n
.else
page_of:        .res 256        ; the grid's page for each chunk
page_end:       .res 256        ; and the first chunk of the next page, or 255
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
; The loop over empty chunks looks at so many in a round, after so many that it looks at only once.
SCAN_NEAR = 4 * BUSY
SCAN_ROUND = 10 - SCAN_NEAR
; How far X must still go from the last cell that ran, which may have marked one a row further on.
SCAN_LEAD = (MAP_BIAS > SCAN_NEAR) * (MAP_BIAS - SCAN_NEAR)

; Takes the first cell of the chunk so far from X, if it has one.
.macro look site, ahead, found
site:   ldy maps + MAP_BIAS + ahead,x
        bne found
.endmacro

; The compiler's `go_` routines lie just before this, in the same page, and the last runs on into it.
scan_next:
        look cur_site_0, 0, scan_cell
scan_skip:
        look cur_site_1, 1, scan_found - 1
        look cur_site_2, 2, scan_found - 2
        look cur_site_3, 3, scan_found - 3
        look cur_site_4, 4, scan_found - 4
    .if BUSY
        stx chunk
scan_round:
    .else
scan_round = scan_skip
    .endif
        look cur_site_5, 5, scan_found - 5
        look cur_site_6, 6, scan_found - 6
        look cur_site_7, 7, scan_found - 7
        look cur_site_8, 8, scan_found - 8
        look cur_site_9, 9, scan_found - 9
        look cur_site_10, 10, scan_found - 10
        txa
        clc
        adc #SCAN_ROUND
        tax
        cpx scan_stop
        bcc scan_round
        bcs scan_stopped

    .repeat 10
        inx
    .endrepeat
scan_found:
        cpx scan_limit
        bcs scan_new_page
scan_chunk:
    .if !BUSY
        stx chunk
    .endif
scan_cell:
        run_first_cell cur_site_11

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

scan_stopped:
    .if SCAN_LEAD > SCAN_ROUND
        sbc chunk               ; the carry is set
        cmp #SCAN_LEAD
        bcc scan_round
    .endif
        lda scan_limit
        beq scan_end            ; none ran
        lda chunk
        adc #<(SCAN_LEAD - 1)   ; and the carry
        cmp next_last
        bcc scan_end
        sta next_last
scan_end:
        lda #$ff
        sta scan_page
        rts

scan_first_page:
        note_changes
        txa                     ; the first cell that runs may schedule one up to a row further back
        sec
        sbc #MAP_BIAS
        bcs :+
        lda #0
:       sta next_first
        jmp scan_later_page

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
        look cur_site_12, 0, scan_first_page
        jmp scan_skip

.else
scan_next:
cur_site_0:
        ldy maps + MAP_BIAS,x
        bne scan_cell
        txa
        and #<~3
        tax
scan_skip:                      ; X = the first chunk of a group, which is empty
cur_site_1:
        ldy maps + MAP_BIAS + 1,x
        bne scan_found_1
cur_site_2:
        ldy maps + MAP_BIAS + 2,x
        bne scan_found_2
cur_site_3:
        ldy maps + MAP_BIAS + 3,x
        bne scan_found_3
        ldy scan_page
        lda (cur_map),y
        bne scan_group
scan_pages:
    .repeat 4
        iny
        lda (cur_map),y
        bne scan_new_page
    .endrepeat
        cpy #>GRID + GRID_PAGES - 1
        bcc scan_pages
scan_end:
        lda #$ff
        sta scan_page
        rts

scan_found_3:
        inx
scan_found_2:
        inx
scan_found_1:
        inx
scan_chunk:
        stx chunk
scan_cell:
        run_first_cell cur_site_4

scan_new_page:                  ; A = the pending groups of page Y
        tax
        cpy scan_limit
        bcs scan_new_band
scan_in_band:
        sty scan_page
        tya
        aim_pointers
        txa
scan_group:
        tax
        lda without_lowest,x
        sta (cur_map),y
        lda lowest_group,x
        ora page_chunks,y
        tax
cur_site_5:
        ldy maps + MAP_BIAS,x
        bne scan_chunk
        jmp scan_skip

scan_new_band:
        sty scan_busy
        tya
        sbc #>GRID              ; the carry is set
    .repeat 3
        lsr
    .endrepeat
        sta band
        jsr aim_band
        jmp scan_in_band

; These step X to the chunk beside it, which may lie in another band.
; Clobbers: A
chunk_left:
        dex
        cpx #$ff
        bne band_aimed
        dec band
        bcs aim_band            ; always
chunk_right:
        inx
        bne band_aimed
        inc band

; Aims all that depends on `band`.
; Clobbers: A
aim_band:
        lda band
    .repeat 3
        asl
    .endrepeat
        clc
        adc #>GRID - GROUP_BIAS
        sta cur_groups
        sta next_groups
        adc #GROUP_BIAS + 8
        sta scan_limit
    .if SEAM_TRAPS
        lda band
        clc
        adc #>seam_lows
        sta seam_site + 2
    .endif
        patch_maps
band_aimed:
        rts

; Runs a tick's scan.
; Clobbers: A, X, Y
scan:   lda scan_busy
        beq scan_idle
        note_changes
        swap_maps
        sty scan_busy
        sta cur_groups + 1
        lda next_map + 1
        sta next_groups + 1
        ldy #>GRID - 1
        jmp scan_pages
scan_idle:
        rts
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
.if BANDED
        txa
        sec
        sbc #>GRID
    .repeat 5
        asl
    .endrepeat
        sta page_chunks,x
.endif
        txa
    .repeat 5
        lsr
    .endrepeat
.if BANDED
    .repeat PAGE_OF_PAGES, page
        sta page_of + page * 256,x
        clc
        adc #8
    .endrepeat
.else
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
.endif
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
@group: lda lowest_bit,x
        asl
        asl
        sta lowest_group,x
        txa
        lsr
        lsr
        tay
        lda bit_here,y
        sta group_bit,x
        sta group_bit + 256,x
        inx
        bne @group
.endif
        rts
