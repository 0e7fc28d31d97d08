; The step from one cell to the next, which scan.s and the compiler's `go_` routines each hold a copy of.

; Y = the pending bits of chunk X, not zero: takes the first of those cells and runs its handler.
; Cycles: 32, or 42 with WIDE_CODES
.macro run_first_cell site
        lda without_lowest,y
site:   sta maps + MAP_BIAS,x
        lda lowest_bit,y
.if SEAM_TRAPS                  ; see seam.s
    .if BANDED
seam_site:
    .endif
        ora seam_lows,x
.else
        ora times_8,x
.endif
        tay
        run_handler handlers
.endmacro

; Runs the handler that a table has for the cell here.
.macro run_handler table
        .local jump
        lda (p_here),y
.if WIDE_CODES
        tax
        lda table,x
        sta jump + 1
        lda table + 256,x
        sta jump + 2
        txa
        ldx chunk
jump:   jmp $ffff
.else
        sta jump + 1            ; bytes are even, and the table starts a page
jump:   jmp (table)
.endif
.endmacro
