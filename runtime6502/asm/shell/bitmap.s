; Shows a screen's picture, with its text below.
;
; The bitmap changes places with what lies at PICTURE_BITMAP, where tiles may be, for as long as it shows. Between
; picture and text is a row that is black in every mode, so the interrupt that changes modes needs no timing.
;
; Nothing else uses the first 4 KB of that place, so at start-up one picture's first pages move there for good.
;
; A picture is the six bytes of picture_header; each row's 40 bytes for the screen and 40 for colour RAM; the bitmap.

.if PICTURES

PICTURE_MODE    = $20
PICTURE_MEMORY  = FRAME_WORLD_MEMORY & $f0 | (PICTURE_BITMAP & $2000) >> 10
.if ART_TEXT_SET
PICTURE_TEXT_MEMORY = FRAME_WORLD_MEMORY & $f0 | FRAME_FONT
.else
PICTURE_TEXT_MEMORY = FRAME_LAST_MEMORY
.endif

.segment "DATA"
picture_shows:  .byte 0         ; Bit 7.
picture_header:
picture_rows:   .byte 0
picture_staying: .byte 0        ; Pages of the bitmap that are in their place already, and those that follow.
picture_pages:  .byte 0
picture_line:   .byte 0         ; Where the text's modes begin; 0 if the picture fills the screen.
picture_columns: .byte 0        ; VIC_COLUMNS
picture_background: .byte 0
picture_bits:   .word 0

.segment "CODE"

; Moves those pages, and gives the rest of the bitmap's place a content before the tiles take their part of it.
; In:       interrupts are off, and nothing has been written to BSS
; Clobbers: A, X, Y
picture_init:
        dec CPU_PORT
        ldy #0
        sty shell_to
        ldx #>PICTURE_BITMAP
@page:  stx shell_to+1
@byte:  lda picture_moved,y
        cpx #>PICTURE_BITMAP + PICTURE_MOVED_PAGES
        bcc @store
        lda #0
@store: sta (shell_to),y
        iny
        bne @byte
        inx
        cpx #>PICTURE_BITMAP + PICTURE_MOVED_PAGES
        bcs :+
        inc @byte+2
:       cpx #>PICTURE_BITMAP + $20
        bne @page
        inc CPU_PORT
        rts

; Puts up the picture of shell_screen, if it has one. The screen is blank.
; Clobbers: A, X, Y
picture_enter:
        ldx shell_screen
        lda pictures_high,x
        beq picture_done
        sta shell_from+1
        lda pictures_low,x
        sta shell_from
        ldy #5
@field: lda (shell_from),y
        sta picture_header,y
        dey
        bpl @field
        lda #6
        jsr @skip
        ldx #0
        stx shell_to
        stx shell_count         ; The row's page, from the screen's first.
@row:   lda #>FRAME_MATRIX
        jsr @copy
        lda #>COLOUR_RAM
        jsr @copy
        lda shell_to
        clc
        adc #40
        sta shell_to
        bcc :+
        inc shell_count
:       inx
        cpx picture_rows
        bne @row
        lda shell_from
        sta picture_bits
        lda shell_from+1
        sta picture_bits+1
        dec picture_shows
        jmp picture_swap

@copy:  ora shell_count
        sta shell_to+1
        ldy #39
@cell:  lda (shell_from),y
        sta (shell_to),y
        dey
        bpl @cell
        lda #40
@skip:  clc
        adc shell_from
        sta shell_from
        bcc picture_done
        inc shell_from+1
picture_done:
        rts

; Takes down the picture, if one shows. The screen is blank.
; Clobbers: A, X, Y
picture_leave:
        lda picture_shows
        beq picture_done
        inc picture_shows
picture_swap:
        lda picture_bits
        sta shell_from
        lda picture_bits+1
        sta shell_from+1
        lda #>PICTURE_BITMAP
        ora picture_staying
        sta shell_to+1
        lda picture_pages
        beq picture_done
        sta shell_count
        ldy #0
        sty shell_to
@next:  sei                     ; Interrupts need the chips, and wait for less than two lines.
        dec CPU_PORT
  .repeat 4
        lda (shell_to),y
        tax
        lda (shell_from),y
        sta (shell_to),y
        txa
        sta (shell_from),y
        iny
  .endrepeat
        inc CPU_PORT
        cli
        tya
        bne @next
        inc shell_from+1
        inc shell_to+1
        dec shell_count
        bne @next
        rts

; The interrupt below the picture calls this, once it has set a screen's modes. In the upper half of the screen, the
; split itself moves to the picture's line.
; Clobbers: A
picture_top:
        bit picture_shows
        bpl picture_done
        lda frame_control
        ora #PICTURE_MODE
        sta VIC_CONTROL
        lda picture_columns
        sta VIC_COLUMNS
        lda #PICTURE_MEMORY
        sta VIC_MEMORY
        lda picture_background
        sta VIC_BACKGROUND
        lda picture_line
        beq picture_done
        bmi picture_done
        sta VIC_RASTER
        rts

; The split calls this, once it has asked for the interrupt below the picture.
; Clobbers: A
picture_split:
        bit picture_shows
        bpl picture_done
        lda picture_line
        beq picture_done
        bpl picture_text
        sta VIC_RASTER
        rts

picture_text:
        lda #0
        sta VIC_BACKGROUND
        lda VIC_CONTROL
        and #$7f - PICTURE_MODE
        sta VIC_CONTROL
        lda frame_columns
        sta VIC_COLUMNS
        lda #PICTURE_TEXT_MEMORY
        sta VIC_MEMORY
        rts

; The third interrupt of a frame, for a line in the lower half.
picture_interrupt:
        jsr picture_text
        lda #FRAME_BOTTOM_LINE
        sta VIC_RASTER
        sta VIC_IRQ_STATUS      ; Bit 0 is set.
        jmp irq_leave

.endif
