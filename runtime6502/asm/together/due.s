; A step by running the rules, which serves any rule: it visits the cells that are due, in scan order.
; See step.s for terms.
;
; Terms
;   due      A cell is due if a cell that it reads has changed since its last visit, or if it was restless then.
;            Where the table of counts.s watches over a cell, that decides the first; for others, `due_written` does.
;   restless Its rules did or read something besides the cells near it: a variable, a random number, a walk.
;   entry    A byte for each byte of the grid. It is 0 unless the cell is due; between `due_decide` and `due_write`
;            it is the cell's next byte, exclusive-or OUTSIDE.
;   quarter  64 bytes of the grid. `due_chunks` has a byte for each, with a bit for each chunk that has an entry.
;
; The compiler supplies `together_rules`, which sets `due_next` and `due_restless` for the cell here, and:
;   due_has_rules, due_unwatched     By cell: not 0 if it has rules here; the same, if no table watches over it.
;   due_kinds                        By cell: equal for those that unwatched cells cannot tell apart.
;   due_reader_low, due_reader_high  The DUE_READERS distances from a cell to unwatched ones that may read it.

        .segment "ZEROPAGE"
due_entries:    .res 2          ; the start of the page of entries
due_quarter:    .res 2          ; a byte of due_chunks

        .segment "BSS"
        .align 256
due_plane:      .res GRID_PAGES * 256
due_chunks:     .res GRID_PAGES * 4
due_all:        .res 1          ; not 0 if every cell is due, whatever its entry
due_some:       .res 1          ; 0 if no cell has an entry
due_changes:    .res 2          ; how many cells this step changes
due_page:       .res 1          ; from the grid's first
due_first:      .res 1          ; the low byte of the quarter's first cell
due_pending:    .res 1          ; its chunks that are yet to be visited
due_reader:     .res 1

        .segment "RODATA"
due_bits:       .byte 1, 2, 4, 8, 16, 32, 64, 128

        .segment "CODE"

; Calls a routine for each cell that has an entry, with `here` there and the entry in A. The routine keeps Y.
; With `forget`, it clears `due_chunks` on the way.
.macro due_visit routine, forget
        .local found, quarter, chunk, over, more, next
        lda #<due_chunks
        sta due_quarter
        lda #>due_chunks
        sta due_quarter + 1
        lda #0
        sta due_entries
        sta due_first
        sta due_page
        lda #>due_plane
        sta due_entries + 1
quarter:
        ldy #0
        lda (due_quarter),y
        bne found
next:   inc due_quarter
        bne :+
        inc due_quarter + 1
:       lda due_first
        clc
        adc #64
        sta due_first
        bcc quarter
        inc due_entries + 1
        inc due_page
        lda due_page
        cmp #GRID_PAGES
        bne quarter
        rts
found:  sta due_pending
    .if forget
        tya
        sta (due_quarter),y
    .endif
        lda due_page
        clc
        adc #>GRID
        jsr aim
        ldy due_first
chunk:  lsr due_pending
        bcc over
    .repeat 8
        lda (due_entries),y
        beq :+
        jsr routine
:       iny
    .endrepeat
more:   lda due_pending
        bne chunk
        jmp next
over:   tya
        adc #8
        tay
        jmp more
.endmacro

; Runs the rules of the cells that are due, and leaves what each becomes in its entry.
; Clobbers: A, X, Y
due_decide:
        ldy #0
        sty due_changes
        sty due_changes + 1
        lda due_all
        beq @listed
        sty due_all
        sty together_at
        lda #>due_plane
        sta together_at + 1
        ldx #GRID_PAGES
        lda #$ff
        sta due_some
@entries:
        sta (together_at),y
        iny
        bne @entries
        inc together_at + 1
        dex
        bne @entries
    .if GRID_PAGES > 64
@many:  sta due_chunks,x
        inx
        bne @many
    .endif
@chunks:
        sta due_chunks + (GRID_PAGES * 4 - 1) / 256 * 256,x
        inx
        cpx #<(GRID_PAGES * 4)
        bne @chunks
@listed:
        lda due_some
        bne @visit
        rts
@visit: sty due_some
        due_visit due_decide_here, 1

due_decide_here:
        lda (p_here),y
        tax
        lda due_has_rules,x
        beq @rest
        stx due_next
        lda #OUTSIDE
        sta due_restless
        jsr together_rules
        lda due_next
        cmp #OUTSIDE
        bne :+
        lda #EDGE
:       cmp (p_here),y
        bne @changes
        ldx due_restless
        cpx #OUTSIDE
        bne @keep
        lda #0
@rest:  sta (due_entries),y
        rts
@changes:
        inc due_changes
        bne @keep
        inc due_changes + 1
@keep:  eor #OUTSIDE
        sta (due_entries),y
        sta due_some
        lda due_page

; Notes that a cell has an entry.
; In:       A = its page, from the grid's first; Y = its low byte, which is kept
; Clobbers: A, X
due_flag:
        sta together_at
        tya
        lsr
        lsr
        lsr
        and #7
        tax
        tya
        asl
        rol together_at
        asl
        rol together_at
        lda due_bits,x
        ldx together_at
.if GRID_PAGES > 64
        bcc @low
        ora due_chunks + 256,x
        sta due_chunks + 256,x
        rts
.endif
@low:   ora due_chunks,x
        sta due_chunks,x
        rts

; Writes what `due_decide` has decided.
; Clobbers: A, X, Y
due_write:
        lda due_changes
        ora due_changes + 1
        bne @some
        rts
@some:
.if DUE_READERS
        lda due_changes
        cmp #<DUE_MANY
        lda due_changes + 1
        sbc #>DUE_MANY
        bcc due_write_each
        jsr due_everywhere      ; which costs less than finding the readers of so many
.endif
due_write_each:
        due_visit due_write_here, 0

due_write_here:
        eor #OUTSIDE
        cmp (p_here),y
        beq due_done
        sta put_value
        lda #0                  ; whether the new cell is due is for the write to say
        sta (due_entries),y
        sty spot
        lda p_here + 1
        sta spot + 1
        jmp put

; Makes every cell due.
; Clobbers: A
due_everywhere:
        lda #1
        sta due_all
due_done:
        rts

.if DUE_READERS
; Makes the unwatched readers of a cell that has been written due.
; In:       spot = the cell; X, Y = its old and new bytes
; Clobbers: A, X, Y
due_written:
        lda due_all
        bne due_done
.if TOGETHER_COUNTS
        lda due_kinds,x
        cmp due_kinds,y
        beq due_done
.endif
        ldx #DUE_READERS - 1
@reader:
        stx due_reader
        lda spot
        clc
        adc due_reader_low,x
        sta together_at
        lda spot + 1
        adc due_reader_high,x
        sta together_at + 1
        ldy #0
        lda (together_at),y
.if WRAPS
        cmp #OUTSIDE
        bne :+
        ldx #together_at
        jsr seam_cross
:
.endif
        tax
        lda due_unwatched,x
        beq @next
        lda together_at + 1
        clc
        adc #>(due_plane - GRID)
        sta together_at + 1
        lda (together_at),y
        bne @next
        txa                     ; if the writing is yet to come here, this changes nothing
        eor #OUTSIDE
        sta (together_at),y
        sta due_some
        ldy together_at
        lda together_at + 1
        sec
        sbc #>due_plane
        jsr due_flag
@next:  ldx due_reader
        dex
        bpl @reader
        rts
.endif
