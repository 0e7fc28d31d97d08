; The step from one cell to the next, which scan.s and the compiler's `go_` routines each hold a copy of.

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
