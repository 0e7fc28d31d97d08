; Takes over the machine. RAM may hold anything; of the KERNAL it needs only the port directions set at reset.

.segment "CODE"

; In:       called from BASIC
; Out:      never returns: it runs on into main.s
start:
        sei
        cld
        ldx #$ff
        txs
        lda #<nmi_entry         ; RESTORE does nothing. The vectors are in place before the ROM goes.
        sta NMI_VECTOR
        lda #>nmi_entry
        sta NMI_VECTOR+1
        lda #<irq_entry
        sta IRQ_VECTOR
        lda #>irq_entry
        sta IRQ_VECTOR+1
        lda #$35
        sta CPU_PORT
        lda #$7f
        sta CIA1_INTERRUPTS
        lda CIA1_INTERRUPTS
        lda #0
        sta VIC_SPRITES
        sta CIA2_PORT_A
@clear: sta $00,x
        dex
        cpx #CPU_PORT
        bne @clear
        stx CIA1_CONTROL        ; The timer runs freely, as a source of seeds.
        stx VIC_IRQ_ENABLE

; The low bytes of the lines from 256 on, ORed, are $3f on PAL and $07 on NTSC.
@top:   bit VIC_CONTROL
        bmi @top
@bottom:
        bit VIC_CONTROL
        bpl @bottom
@line:  ora VIC_RASTER
        bit VIC_CONTROL
        bmi @line
        and #$f8
        ora #213                ; 255 on PAL.
        sta clock_rate
        stx VIC_CONTROL         ; The display goes off.

.if SOUND_COUNT
        jsr sound_init
.endif
        jsr art_init
        jsr sim_init
        cli
        lda #SHELL_FIRST_REQUEST
