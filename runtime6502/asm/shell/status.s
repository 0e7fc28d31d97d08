; Keeps the status line up to date, and turns numbers into digits by tables that are made at start-up.
;
; The compiler supplies status_show, which compares each number of the line with the value that it last had. With
; no memory to spare there is none of this: the whole line is printed after every tick.

.segment "CODE"

.if VIEW_STRIP && !PAGE_STATUS

; Prints the whole line.
; Clobbers: A, X, Y
  .if !SHELL_ROOMY
status_show:
  .endif
status_print:
  .if TEXT_MESSAGES
        lda var_message
    .if SHELL_ROOMY
        sta status_message
    .endif
        clc
        adc #SHELL_SCREENS
        tax
  .else
        ldx #SHELL_SCREENS
  .endif
  .if SHELL_ROOMY
        jsr text_print
    .if STATUS_LEVELS
        lda var_level
        sta status_level
    .endif
        jmp status_show
  .else
        jmp text_print
  .endif

.endif

.if SHELL_ROOMY && TEXT_DIGITS

STATUS_PAIRS    = (TEXT_DIGITS + 1) / 2

.segment "BSS"
        .align 256
; For each byte of a number and each pair of digits, from the lowest: what that byte adds to them, in decimal.
status_tables:  .res 256 * STATUS_PAIRS * TEXT_BYTES

.segment "ZEROPAGE"
status_pairs:   .res STATUS_PAIRS
status_value:   .res 4

.segment "CODE"

; Fills the tables by counting. After 256 steps, the sum is the next byte's step.
; In:       zero page is clear
; Clobbers: A, X, Y
status_init:
        inc status_value
        lda #>status_tables
        ldy #0
@byte:  sta shell_value
        sed
@entry: lda shell_value
        sta shell_to+1
        ldx #256 - STATUS_PAIRS
        clc
@pair:  lda z:<(status_pairs + STATUS_PAIRS),x
        sta (shell_to),y
        adc z:<(status_value + STATUS_PAIRS),x
        sta z:<(status_pairs + STATUS_PAIRS),x
        inc shell_to+1
        inx
        bne @pair
        iny
        bne @entry
        cld
        ldx #STATUS_PAIRS - 1
@step:  lda status_pairs,x
        sta status_value,x
        sty status_pairs,x
        dex
        bpl @step
        lda shell_to+1
        cmp #>status_tables + STATUS_PAIRS * TEXT_BYTES
        bne @byte
        rts

; In:       A, X, Y = a number of one, two or three bytes, from the lowest
; Out:      status_pairs
; Clobbers: A, X, Y
status_decimal_1:
  .if TEXT_BYTES > 1
        ldx #0
status_decimal_2:
  .endif
  .if TEXT_BYTES > 2
        ldy #0
status_decimal_3:
        sta status_value
        sed
        clc
    .repeat STATUS_PAIRS, pair
        lda status_tables + 256 * (STATUS_PAIRS + pair),x
        adc status_tables + 256 * (2 * STATUS_PAIRS + pair),y
        sta status_pairs + pair
    .endrepeat
        ldy status_value
  .else
        tay
        sed
  .endif
        clc
  .repeat STATUS_PAIRS, pair
        lda status_tables + 256 * pair,y
    .if TEXT_BYTES > 2
        adc status_pairs + pair
    .elseif TEXT_BYTES > 1
        adc status_tables + 256 * (STATUS_PAIRS + pair),x
    .endif
        sta status_pairs + pair
  .endrepeat
        cld
        rts

; Writes the last digits of status_pairs in the status line, or at status_digits in the line at shell_to.
; In:       X, or at status_digits shell_count = how many; Y = the column after the last
; Clobbers: A, X, Y
status_number:
        stx shell_count
        lda #<FRAME_STATUS_MATRIX
        sta shell_to
        lda #>FRAME_STATUS_MATRIX
        sta shell_to+1
status_digits:
  .repeat TEXT_DIGITS, digit
        lda status_pairs + digit / 2
    .if digit & 1
        lsr
        lsr
        lsr
        lsr
    .else
        and #$0f
    .endif
        tax
        lda text_digit_characters,x
        dey
        sta (shell_to),y
    .if digit < TEXT_DIGITS - 1
        dec shell_count
        beq status_written
    .endif
  .endrepeat
status_written:
        rts

.endif
