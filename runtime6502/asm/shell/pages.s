; Prints pages: screens and status areas whose lines lie anywhere, and come and go.
;
; The compiler supplies a routine for each page, which prints the rows that have changed. It builds each line in a
; buffer, since where the line lies depends on its width. The lines are laid on a blank row, which is then copied
; whole, so nothing flickers. A string is its length in bytes, and those bytes.

PAGE_CLEAR      = $80           ; As a colour: what lies under this character stays.
PAGE_ZEROS      = 0             ; What leading zeros show as.
PAGE_SPACES     = 1
PAGE_NO_PADDING = $80
PAGE_ANY        = PAGE_SCREENS || PAGE_STATUS

.segment "CODE"

.if PAGE_ANY || VIEW_STRIP_ROWS > 1
; Clobbers: A, X
page_init:
  .if VIEW_STRIP_ROWS > 1 || PAGE_STATUS
        lda #TEXT_SPACE
        ldx #40 * VIEW_STRIP_ROWS
@blank: sta FRAME_STATUS_MATRIX-1,x
    .if PAGE_STATUS
        sta page_strip_colours-1,x
    .endif
        dex
        bne @blank
  .endif
  .if PAGE_ANY
        jsr page_begin
page_done:
        lda #0
        sta page_all
  .endif
        rts
.endif

.if PAGE_ANY

.segment "BSS"
page_all:       .res 1          ; Not 0 if the next page prints all its rows.
page_width:     .res 1          ; Of the line so far.
page_colour:    .res 1
page_characters: .res 40
page_colours:   .res 40
page_row_characters: .res 40
page_row_colours: .res 40
  .if PAGE_STATUS
page_strip_colours: .res 40 * VIEW_STRIP_ROWS   ; For mending what cells spill into the strip.
  .endif
  .if PAGE_PLACES
page_value:     .res 3
page_rest:      .res 2
  .endif

.segment "CODE"

; Begins a blank row, and its first line.
; Clobbers: A, X
page_begin:
        ldx #40
        lda #TEXT_SPACE
@blank: sta page_row_characters-1,x
        sta page_row_colours-1,x        ; A space has no pixel to show its colour.
        dex
        bne @blank
        stx page_width
        rts

; Adds a string of characters to the line.
; In:       A, X = its address, low and high
; Clobbers: A, X, Y
page_text:
        jsr page_open
@next:  cpy shell_count
        beq page_close
        iny
        lda (shell_from),y
        sta page_characters,x
        lda page_colour
        sta page_colours,x
        inx
        bne @next
page_close:
        stx page_width
        rts

; Out:      shell_from, shell_count = the string; Y = 0; X = page_width
page_open:
        sta shell_from
        stx shell_from+1
        ldy #0
        lda (shell_from),y
        sta shell_count
        ldx page_width
        rts

  .if PAGE_TILES
; The same for a string in which each character is followed by its colour. Bit 7 of that means the ink's.
page_tiles:
        jsr page_open
    .if PAGE_INK
        page_load_ink
        lda page_inks,x
        sta shell_value
        ldx page_width
    .endif
@next:  cpy shell_count
        beq page_close
        iny
        lda (shell_from),y
        sta page_characters,x
        iny
        lda (shell_from),y
    .if PAGE_INK
        bpl @own
        and #8 * ART_MULTICOLOUR
        ora shell_value
@own:
    .endif
        sta page_colours,x
        inx
        bne @next
  .endif

  .if PAGE_PLACES
; In:       A, X, Y = the next number, from its lowest byte
page_take:
        sta page_value
        stx page_value+1
        sty page_value+2
        rts

; Adds the last digits of that number to the line.
; In:       X = how many; A = PAGE_ZEROS, PAGE_SPACES or PAGE_NO_PADDING
; Clobbers: A, X, Y
page_number:
        stx shell_count
        sta shell_value
        ldx #PAGE_PLACES - 1
@place: ldy #0
        sec
@less:  lda page_value
        sbc page_powers_0,x
        sta page_rest
        lda page_value+1
        sbc page_powers_1,x
        sta page_rest+1
        lda page_value+2
        sbc page_powers_2,x
        bcc @digit
        sta page_value+2
        lda page_rest+1
        sta page_value+1
        lda page_rest
        sta page_value
        iny
        bcs @less
@digit: cpx shell_count
        bcs @next
        txa
        beq @show
        tya
        bne @show
        lda shell_value
        bmi @next
        beq @show
        lda #TEXT_SPACE
        bcc @put                ; Always.
@show:  lda #PAGE_ZEROS
        sta shell_value
        lda page_digits,y
@put:   ldy page_width
        sta page_characters,y
        lda page_colour
        sta page_colours,y
        inc page_width
@next:  dex
        bpl @place
        rts
  .endif

  .if PAGE_LETTERS
; Adds a letter of some initials to the line.
; In:       A, X = the initials, low and high; Y = the letter's lowest bit
; Clobbers: A, X, Y
page_letter:
        stx shell_value
@shift: dey
        bmi @letter
        lsr shell_value
        ror
        jmp @shift
@letter:
        and #31
        tax
        lda page_alphabet,x
        ldx page_width
        sta page_characters,x
        lda page_colour
        sta page_colours,x
        inc page_width
        rts
  .endif

; These lay the line on the row, and begin the next.
; In:       A = the column at which it starts, the one after its end, or twice its middle
; Clobbers: A, X, Y
page_place_until:
        sec
        sbc page_width
        bcs page_place_from     ; Always.
page_place_centred:
        lda #40
page_place_around:
        sec
        sbc page_width
        lsr
page_place_from:
        clc
        adc page_width
        tax
        ldy page_width
        beq @done
@next:  dex
        lda page_colours-1,y
        bmi @clear
        sta page_row_colours,x
        lda page_characters-1,y
        sta page_row_characters,x
@clear: dey
        bne @next
        sty page_width
@done:  rts

  .if PAGE_SCREENS
; Shows the row, and begins the next.
; In:       X = its number
; Clobbers: A, X, Y
page_to_screen:
        lda #<FRAME_MATRIX
        ldy #>FRAME_MATRIX
@down:  dex
        bmi @found
        clc
        adc #40
        bcc @down
        iny
        bcs @down
@found: sta shell_to
        sta shell_from
        sty shell_to+1
        tya
        sec
        sbc #>(FRAME_MATRIX - COLOUR_RAM)
        sta shell_from+1
        ldy #39
@next:  lda page_row_characters,y
        sta (shell_to),y
        lda page_row_colours,y
        sta (shell_from),y
        dey
        bpl @next
        jmp page_begin
  .endif

  .if PAGE_STATUS
; Shows the row in the strip, and begins the next.
; In:       X = 40 times its number
; Clobbers: A, X, Y
page_to_strip:
        ldy #0
@next:  lda page_row_characters,y
        sta FRAME_STATUS_MATRIX,x
        lda page_row_colours,y
        sta page_strip_colours,x
        sta COLOUR_RAM,x
        inx
        iny
        cpy #40
        bne @next
        jmp page_begin

; Prints the whole status area.
; Clobbers: A, X, Y
status_print:
        inc page_all
        jmp status_show

    .if ART_SCALE = 2 && VIEW_SCROLLS
PAGE_LAST_ROW   = 40 * (VIEW_STRIP_ROWS - 1)

; Cells that are half out of sight spill their colours into the strip. The interrupt below the picture calls this.
; Clobbers: A, X
; Cycles:   at most 490
page_mend_strip:
        lda page_strip_colours + PAGE_LAST_ROW + 39
        sta COLOUR_RAM + PAGE_LAST_ROW + 39
      .if VIEW_SCROLLS_Y
        lda view_at+1
        lsr
        bcc @done
        ldx #20
@next:  lda page_strip_colours + PAGE_LAST_ROW + 19,x
        sta COLOUR_RAM + PAGE_LAST_ROW + 19,x
        lda page_strip_colours + PAGE_LAST_ROW - 1,x
        sta COLOUR_RAM + PAGE_LAST_ROW - 1,x
        dex
        bne @next
        .if VIEW_STRIP_ROWS > 1
        lda page_strip_colours + PAGE_LAST_ROW - 1
        sta COLOUR_RAM + PAGE_LAST_ROW - 1
        .endif
      .endif
@done:  rts
    .endif
  .endif

.endif
