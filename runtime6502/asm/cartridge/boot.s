; The first page of a Magic Desk cartridge. The KERNAL's reset jumps here before it has set anything up.
;
; Given:    PAGES         the pages that follow this one, across the banks
;           FIRST_PAGE    where they go
;           ENTRY         where the program starts

BANK_REGISTER   = $de00
CARTRIDGE_OFF   = $80
MOVER           = $0200
NMI_HOOK        = $0318
LAST_DEVICE     = $ba
source          = $02
target          = $04
bank            = $06

.segment "CODE"
        .word start, start
        .byte $c3, $c2, $cd, $38, $30   ; "CBM80"

start:  sei
        cld
        ldy #moved_end - mover
@copy:  lda mover-1,y
        sta MOVER-1,y
        dey
        bne @copy
        lda #<(MOVER + ignore - mover)
        sta NMI_HOOK
        lda #>MOVER
        sta NMI_HOOK+1
        sty LAST_DEVICE
        sty source
        sty target
        sty bank
        lda #$81
        sta source+1
        lda #FIRST_PAGE
        sta target+1
        ldx #PAGES
        jmp MOVER

; Runs from RAM, since it changes the bank. A write goes to the RAM under the cartridge.
; In:       X = the number of pages; Y = 0
mover:  lda (source),y
        sta (target),y
        iny
        bne mover
        inc target+1
        inc source+1
        lda source+1
        cmp #$a0
        bcc @next
        lda #$80
        sta source+1
        inc bank
        lda bank
        sta BANK_REGISTER
@next:  dex
        bne mover
        lda #CARTRIDGE_OFF
        sta BANK_REGISTER
        jmp ENTRY
ignore: rti                             ; RESTORE.
moved_end:
