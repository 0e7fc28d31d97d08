; A cell's column and row, from its address. See scan.s for terms.
;
; The low byte of the address, divided by STRIDE, gives some rows and a remainder. Its page begins at some row
; and column. The two add up, with one row more if the columns pass STRIDE.

USES_COLUMN = USES_COLUMN_HERE || USES_COLUMN_OF_SPOT
USES_ROW = USES_ROW_HERE || USES_ROW_OF_SPOT

.if USES_COLUMN || USES_ROW
        .segment "BSS"
        .align 256
low_column:     .res 256        ; n mod STRIDE
low_row:        .res 256        ; n / STRIDE

        .segment "RODATA"
; By page of the grid.
page_row_end = * - >GRID        ; added to a low column, it carries if that lies in the page's next row
    .repeat GRID_PAGES, page
        .byte ((page * 256 / STRIDE + 1) * STRIDE - page * 256 < 256) * <-((page * 256 / STRIDE + 1) * STRIDE)
    .endrepeat
    .if USES_ROW && STRIDE < 256
page_row_limit = * - >GRID      ; the least such low column
        .repeat GRID_PAGES, page
        .byte (page * 256 / STRIDE + 1) * STRIDE - page * 256
        .endrepeat
    .endif
    .if USES_ROW
page_row = * - >GRID
        .repeat GRID_PAGES, page
        .byte <(page * 256 / STRIDE)
        .endrepeat
    .endif
    .if USES_ROW && GRID_ROWS > 256
page_row_high = * - >GRID
        .repeat GRID_PAGES, page
        .byte >(page * 256 / STRIDE)
        .endrepeat
    .endif
    .if USES_COLUMN && STRIDE > 256
page_column = * - >GRID
        .repeat GRID_PAGES, page
        .byte <(page * 256 - page * 256 / STRIDE * STRIDE)
        .endrepeat
page_column_high = * - >GRID
        .repeat GRID_PAGES, page
        .byte >(page * 256 - page * 256 / STRIDE * STRIDE)
        .endrepeat
    .endif
.endif

.if USES_ROW_STARTS
        .segment "BSS"
row_starts:     .res 256        ; the address of each of the first 256 rows, low and high
row_pages:      .res 256
.endif

        .segment "CODE"

; In:       A = the low column; X = the page
; Out:      A = the column; X = its high byte, if STRIDE is over 256
.macro find_column
        clc
        adc page_row_end,x
    .if STRIDE <= 256
        bcs :+
        adc #<STRIDE
:       rts
    .else
        bcc :+
        ldx #0
        rts
:       sec
        sbc page_row_end,x
        clc
        adc page_column,x
        pha
        lda page_column_high,x
        adc #0
        tax
        pla
        rts
    .endif
.endmacro

; In:       A = the low column; X = the page
; Out:      C = whether the columns pass STRIDE
.macro pass_stride
    .if STRIDE < 256
        cmp page_row_limit,x
    .else
        clc
        adc page_row_end,x
    .endif
.endmacro

; In:       A = the low row; X = the page; C = whether the columns passed STRIDE
; Out:      A = the row; X = its high byte, if there are over 256 rows
.macro find_row
        adc page_row,x
    .if GRID_ROWS > 256
        pha
        lda page_row_high,x
        adc #0
        tax
        pla
    .endif
        rts
.endmacro

; These four keep Y.
; Cycles:   22 or 23 for the column here and 25 for the row, with RTS; more in a world over 256 cells wide or high
.if USES_COLUMN_HERE
column_here:
        ldx p_here + 1
        lda low_column,y
        find_column
.endif

.if USES_ROW_HERE
row_here:
        ldx p_here + 1
        lda low_column,y
        pass_stride
        lda low_row,y
        find_row
.endif

.if USES_COLUMN_OF_SPOT
column_of_spot:
        ldx spot
        lda low_column,x
        ldx spot + 1
        find_column
.endif

.if USES_ROW_OF_SPOT
row_of_spot:
        ldx spot
        lda low_column,x
        ldx spot + 1
        pass_stride
        ldx spot
        lda low_row,x
        ldx spot + 1
        find_row
.endif

; Builds the tables. The compiler calls it only if there are any.
; Clobbers: A, X, Y
.if USES_COLUMN || USES_ROW || USES_ROW_STARTS
coordinates_init:
        ldx #0
    .if USES_COLUMN || USES_ROW
        ldy #$ff
@row:   iny
        lda #0
@low:   sta low_column,x
        pha
        tya
        sta low_row,x
        pla
        inx
        beq @lows_done
        clc
        adc #1
      .if STRIDE < 256
        cmp #STRIDE
        bcs @row
      .endif
        bcc @low                ; always
@lows_done:
    .endif
    .if USES_ROW_STARTS
        txa
        ldy #>GRID
@start: sta row_starts,x
        tya
        sta row_pages,x
        lda row_starts,x
        clc
        adc #<STRIDE
        pha
        tya
        adc #>STRIDE
        tay
        pla
        inx
        bne @start
    .endif
        rts
.endif
