; Random numbers, and the arithmetic that is too long to write out where it is used.

        .segment "ZEROPAGE"
random_state:   .res 3          ; x low, x high, c: the language reference gives the generator
.if USES_MULTIPLY || USES_DIVIDE || USES_DIVIDE_SHORT || USES_RANDOM_BELOW
maths_a:        .res 3
maths_b:        .res 3
maths_c:        .res 3
.endif

        .segment "CODE"

.if USES_RANDOM || USES_RANDOM_BELOW
; Draws a byte.
; Out:      A, with N and Z
; Cycles:   44
random: lda random_state + 1
        lsr
        lda random_state
        ror
        eor random_state + 1    ; the high byte of x ^= x << 7; the carry holds its low byte's one bit
        sta random_state + 1
        ror                     ; that bit, and x >> 9
        eor random_state
        sta random_state
        eor random_state + 1    ; x ^= x << 8
        sta random_state + 1
        inc random_state + 2
        eor random_state + 2
        rts
.endif

.if USES_RANDOM_BELOW
; Draws a number below A.
; Out:      A = byte * A / 256
; Clobbers: X
random_below:
        sta maths_a
        jsr random
        sta maths_b
        lda #0
        ldx #8
@bit:   lsr maths_b
        bcc :+
        clc
        adc maths_a
:       ror
        dex
        bne @bit
        rts
.endif

.if USES_MULTIPLY
; maths_c = maths_a * maths_b. It is quickest when maths_b is the smaller.
; Clobbers: A, maths_a, maths_b
multiply:
        lda #0
        sta maths_c
        sta maths_c + 1
        sta maths_c + 2
@bit:   lsr maths_b + 2
        ror maths_b + 1
        ror maths_b
        bcc :+
        clc
    .repeat 3, at
        lda maths_c + at
        adc maths_a + at
        sta maths_c + at
    .endrepeat
:       asl maths_a
        rol maths_a + 1
        rol maths_a + 2
        lda maths_b
        ora maths_b + 1
        ora maths_b + 2
        bne @bit
        rts
.endif

.if USES_DIVIDE
; maths_a = maths_a / maths_b, and maths_c = the remainder. Both are 0 if maths_b is.
; Clobbers: A, X
divide: lda #0
        sta maths_c
        sta maths_c + 1
        sta maths_c + 2
        ldx #24
        lda maths_b
        ora maths_b + 1
        ora maths_b + 2
        bne @bit
        sta maths_a
        sta maths_a + 1
        sta maths_a + 2
        rts
@bit:   asl maths_a
        rol maths_a + 1
        rol maths_a + 2
        rol maths_c             ; it cannot overflow, being no more than the bits shifted in so far
        rol maths_c + 1
        rol maths_c + 2
        lda maths_c
        cmp maths_b
        lda maths_c + 1
        sbc maths_b + 1
        lda maths_c + 2
        sbc maths_b + 2
        bcc :+
    .repeat 3, at
        lda maths_c + at
        sbc maths_b + at
        sta maths_c + at
    .endrepeat
        inc maths_a
:       dex
        bne @bit
        rts
.endif

.if USES_DIVIDE_SHORT
; As `divide`, of two bytes by one, in a third of the time. The remainder is one byte.
; Clobbers: A, X
divide_short:
        lda maths_b
        beq @by_0
        lda #0
        ldx #16
@bit:   asl maths_a
        rol maths_a + 1
        rol
        bcs @fits
        cmp maths_b
        bcc @next
@fits:  sbc maths_b
        inc maths_a
@next:  dex
        bne @bit
        beq @done
@by_0:  sta maths_a
        sta maths_a + 1
@done:  sta maths_c
        rts
.endif
