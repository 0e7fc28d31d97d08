; Prints screens and status lines. A text is a list of orders, each a byte and what follows it:
;
;   0                   The end.
;   1-40                That many characters.
;   TEXT_TILE_ROW+n     n tiles: each one's byte in the grid; then its four characters if tiles share them, or else
;                       its copy's first if text has its own set.
;   TEXT_NUMBER+n       The last n digits of a variable: its size in bytes, and its address less one.
;   TEXT_NAME           The level's name: its room.
;   TEXT_GAP_BEFORE     Spaces for half of that room, if the name leaves any; TEXT_GAP_AFTER for the rest.
;   $f8-$ff             A new line, of whose address this is the high byte: the low byte, and the colour.

TEXT_TILE_ROW   = $40
TEXT_NUMBER     = $80
TEXT_NAME       = $c0
TEXT_GAP_BEFORE = $c1
TEXT_GAP_AFTER  = $c2
TEXT_NEW_LINE   = $f8

.segment "ZEROPAGE"
text_colours:   .res 2          ; The line's place in colour RAM; shell_to is its place on the screen.
.if !SHELL_ROOMY
text_digits:    .res TEXT_DIGITS        ; Zeros, except while a number is printed.
.endif

.if STATUS_NOTES
.segment "BSS"
text_numbers:   .res 1          ; How many numbers of the text have been printed, and the column after each.
text_columns:   .res STATUS_NOTES
.endif

.segment "CODE"

.if SHELL_SCREENS || VIEW_MARGINS

; Fills the screen with a character, in black.
; In:       A = the character
; Clobbers: A, X, Y
text_clear:
        ldx #250
@next:
  .repeat 4, quarter
        sta FRAME_MATRIX-1 + 250 * quarter,x
  .endrepeat
  .if VIEW_MARGINS
        tay
        lda #0
    .repeat 4, quarter
        sta COLOUR_RAM-1 + 250 * quarter,x
    .endrepeat
        tya
  .endif
        dex
        bne @next
        rts

.endif

.if TEXT_COUNT

; In:       X = the text's index: screens, then messages, then the pause text
; Clobbers: A, X, Y
text_print:
  .if STATUS_NOTES
        lda #0
        sta text_numbers
  .endif
        lda text_starts_low,x
        sta text_source+1
        lda text_starts_high,x
        sta text_source+2
@order: jsr text_fetch
        beq text_done
        jsr text_obey
        jmp @order

; Out:      A, N and Z = the text's next byte
text_fetch:
        inc text_source+1
        bne text_source
        inc text_source+2
text_source:
        lda a:$0000
text_done:
        rts

; Writes a character, and moves on.
; In:       A = the character; Y = its column, from the start of the line
; Clobbers: A
text_put:
        sta (shell_to),y
        lda text_colour
        sta (text_colours),y
        iny
        rts

; In:       A = an order; Y = the column
text_obey:
        tax
        and #$3f
        sta shell_count
        cpx #TEXT_NEW_LINE
        bcs text_new_line
  .if TEXT_NAMES
        cpx #TEXT_NAME
        bcs text_name
  .endif
  .if TEXT_DIGITS
        txa
        bmi text_number
  .endif
  .if TEXT_TILES
        cpx #TEXT_TILE_ROW
        bcs text_tiles
  .endif
@next:  jsr text_fetch
        jsr text_put
        dex
        bne @next
        rts

text_new_line:
        stx shell_to+1
        and #3
        ora #>COLOUR_RAM
        sta text_colours+1
        jsr text_fetch
        sta shell_to
        sta text_colours
        jsr text_fetch
        sta text_colour
        ldy #0
        rts

  .if TEXT_TILES
text_tiles:
        jsr text_fetch
        tax
        lda art_colours,x
        sta text_colour
    .if ART_TEXT_SET && !ART_SHARED
        jsr text_fetch
        tax
    .elseif ART_SCALE = 2 && !ART_SHARED
        lda art_of_byte,x
        tax
    .endif
    .if ART_SCALE = 2
        jsr @half
        jsr @half
    .else
        txa
        jsr text_put
    .endif
        dec shell_count
        bne text_tiles
        rts
    .if ART_SCALE = 2
@half:  jsr @quarter
        tya
        pha
        clc
        adc #40-1
        tay
        jsr @quarter
        pla
        tay
        rts
@quarter:
      .if ART_SHARED
        jsr text_fetch
      .else
        txa
        inx
      .endif
        jmp text_put
    .endif
  .endif

  .if TEXT_DIGITS
text_number:
        jsr text_fetch
        sta shell_from
        jsr text_fetch
        sta @read+1
        jsr text_fetch
        sta @read+2
    .if SHELL_ROOMY
        ldx shell_count
        lda text_colour
@colour:
        sta (text_colours),y
        iny
        dex
        bne @colour
        stx status_value+1
        stx status_value+2
        tya
        pha
      .if STATUS_NOTES
        ldx text_numbers
        cpx #STATUS_NOTES
        bcs :+
        sta text_columns,x
        inc text_numbers
:
      .endif
        ldx shell_from
@read:  lda a:$0000,x
        sta status_value-1,x
        dex
        bne @read
        ldx status_value+1
        ldy status_value+2
        jsr TEXT_DECIMAL
        pla
        tay
        pha
        jsr status_digits
        pla
        tay
        rts
    .else
; Doubles the digits for each bit of the number, from the top, and adds the bit.
@byte:  ldx shell_from
@read:  lda a:$0000,x
        sec
        rol
        sta shell_value
@bit:   ldx shell_count
@digit: lda text_digits-1,x
        rol
        cmp #10
        bcc @store
        sbc #10
@store: sta text_digits-1,x
        dex
        bne @digit
        asl shell_value
        bne @bit
        dec shell_from
        bne @byte
@print: lda text_digits,x
    .if ART_SCALE = 2
        clc
        adc #TEXT_ZERO
    .else
        stx shell_value
        tax
        lda text_digit_characters,x
        ldx shell_value
    .endif
        jsr text_put
        lda #0
        sta text_digits,x
        inx
        cpx shell_count
        bne @print
        rts
    .endif
  .endif

  .if TEXT_NAMES
; A name is its length and its characters. shell_count is 0 for the name, 1 and 2 for the gaps.
text_name:
        text_load_level
        lda text_names_low - TEXT_FIRST_LEVEL,x
        sta shell_from
        lda text_names_high - TEXT_FIRST_LEVEL,x
        sta shell_from+1
        jsr text_fetch
        sta shell_value
        ldx #0
        sec
        sbc (shell_from,x)      ; The room that is left.
        bcs @fits
        txa
@fits:  dec shell_count
        bmi @name
        beq @halve
        clc
        adc #1
@halve: lsr
        tax
@space: dex
        bmi @done
        lda #TEXT_SPACE
        jsr text_put
        bne @space
@name:  eor #$ff
        sec
        adc shell_value
        sta shell_count
@letter:
        dec shell_count
        bmi @done
        inc shell_from
        bne @read
        inc shell_from+1
@read:  lda (shell_from,x)
        jsr text_put
        bne @letter
@done:  rts
  .endif

.endif
