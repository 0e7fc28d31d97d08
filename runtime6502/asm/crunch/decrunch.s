; Unpacks a backward ZX0 stream and starts the program. It runs in zero page, so that its pointers
; are operands of its own instructions and arrive with their first values.
;
; The stream is a series of runs. After a literal run, a 0 bit announces a match at the last offset;
; after a match, a literal run. A 1 bit announces a match at a new offset. Numbers are Elias gamma
; codes: while the next bit is 1, the one after it is shifted in. An offset is stored as a gamma code
; and 7 bits, which together make the offset plus BIAS. The output pointer has BIAS for its low byte,
; so the match pointer needs no more than an addition of high bytes, and Y indexes both.
;
; Given:    END           the address after the program's last byte; ENTRY is where it starts
;           STREAM_END    the address after the stream's last byte
;           LARGE         whether the program may reach BASIC, or have a run of over 32K
BIAS = 127
OUTPUT_PAGE = (END - 1 - BIAS) & $FF00
LAST_BYTE = <(END - 1 - BIAS)

new_offset:
        jsr gamma
        txa
        beq finish                      ; 256 ends the stream.
        lsr
        clc
        adc output + 1
        sta match + 1
        txa
        lsr
        jsr next_byte
        ror                             ; Its lowest bit is the first of the length.
        sta match
        ldx #1
        stx is_match
        jsr gamma_from_carry
        sec
        inx                             ; The length is stored less one.

; X and count_high = bytes to go; C is set for a match and clear for literals.
copy:   dex
match = * + 1
        lda OUTPUT_PAGE + BIAS + 1,y
        bcs @store
        jsr next_byte
output = * + 1
@store: sta OUTPUT_PAGE + BIAS,y
        tya
        bne @same_page
        dec output + 1
        dec match + 1
@same_page:
        dey
count:  txa
        bne copy
.if LARGE
        lda count_high
        beq @done
        dec count_high
        jmp copy
.else
        dec count_high
        bpl copy
        inc count_high
.endif
@done:  jsr next_bit
        bcs new_offset

; In:       X = 0; Y = LAST_BYTE
decrunch:
        jsr gamma
        inc is_match
is_match = * + 1                        ; Only its lowest bit counts.
        lda #1
        lsr
        bpl count                       ; Always.

finish: jmp ENTRY

; Reads a number.
; In:       X and count_high = 0; or at gamma_from_carry, X = 1 and C = the first bit
; Out:      X and count_high = the number
; Clobbers: A
gamma:  inx
gamma_next:
        jsr next_bit
gamma_from_carry:
        bcc return
        jsr next_bit
        txa
        rol
        tax
        rol count_high
        bcc gamma_next                  ; Always.

; Out:      C = the next bit
; Clobbers: A
next_bit:
        asl bits
        bne return
        jsr next_byte
        rol                             ; C is the marker that has just been shifted out.
        sta bits
return: rts

; Out:      A = the next byte; C is kept
next_byte:
        lda input
        bne @same_page
        dec input + 1
@same_page:
        dec input
input = * + 1
        lda STREAM_END
        rts

bits:   .byte $80                       ; Bits to come, then a 1 that marks their end.
count_high:
        .byte 0

.assert * <= $91, error, "the KERNAL writes to $91 when RESTORE is pressed"
