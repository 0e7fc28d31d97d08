; The start of a crunched program: it moves the decruncher out of the way and enters it.
;
; The packed stream is read from its end, and the program is written from its end, over the stream.
; The writing must never overtake the reading, so the stream has to begin a few bytes below the
; program, where the BASIC line is. Those bytes, its head, are kept after the decruncher instead.
; One loop copies both to zero page, which the decruncher needs, and to just below the rest of the
; stream, which the head needs.
;
; Given:    stream        the packed stream without its head
;           moved         the decruncher and the head; MOVED_SIZE bytes
;           DECRUNCHER    where the decruncher runs; DECRUNCH is its entry
start:  sei                             ; The KERNAL's interrupt uses zero page.
        cld
.if LARGE
        dec $01                         ; Matches are read from the RAM under BASIC.
.endif
        ldx #MOVED_SIZE
@copy:  lda moved - 1,x
        sta z:DECRUNCHER - 1,x
        sta stream - MOVED_SIZE - 1,x
        dex
        bne @copy
        ldy #LAST_BYTE
        jmp DECRUNCH

.assert DECRUNCHER + MOVED_SIZE <= $100, error, "the copy would wrap round to the processor's port"
.assert moved + MOVED_SIZE <= $A000, error, "the loader would lie under BASIC"
