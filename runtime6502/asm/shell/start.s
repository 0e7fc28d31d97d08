; Takes over the machine. RAM and the chips' registers may hold anything.
;
; The interrupt below the picture sets the VIC's modes, memory and colours, before the display comes on.

.segment "CODE"

; In:       called from BASIC
; Out:      never returns: it runs on into main.s
start:
        sei
        cld
        ldx #$ff
        txs
.if DISK_COUNT
        jsr bus_init
.endif
        lda #<nmi_entry         ; RESTORE does nothing. The vectors are in place before the ROM goes.
        sta NMI_VECTOR
        lda #>nmi_entry
        sta NMI_VECTOR+1
        lda #<irq_entry
        sta IRQ_VECTOR
        lda #>irq_entry
        sta IRQ_VECTOR+1
        lda #CPU_RAM_AND_CHIPS
        sta CPU_PORT
        lda #$2f
        sta CPU_DIRECTIONS
        sta CIA2_DIRECTIONS_A
        lda #$7f
        sta CIA1_INTERRUPTS
        sta CIA2_INTERRUPTS
        stx CIA1_DIRECTIONS_A
        stx CIA1_TIMER
        stx CIA1_TIMER+1
        lda CIA1_INTERRUPTS
        lda #0
        sta CIA1_DIRECTIONS_B
        sta CIA1_CONTROL_B      ; The timer would otherwise drive the row of RUN/STOP.
        sta CIA2_PORT_A
        sta VIC_SPRITES
        sta VIC_FAST            ; On a C128.
        ldy #SID_VOLUME - SID_PITCH
@hush:  sta SID_PITCH,y         ; Gates, filter and volume.
        dey
        bpl @hush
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
        cmp #8
        bcc @ntsc
        tya                     ; 255: every frame has a beat.
        bcs @rate
@ntsc:  lda #213
@rate:  sta clock_rate
        stx VIC_CONTROL         ; The display goes off.

.macro start_art
        jsr art_init
  .if GLIDE_ACTORS
        jsr sprite_init
  .endif
.endmacro

.if PICTURES                    ; Then BSS lies over what these copy.
        jsr picture_init
        start_art
        lda #0                  ; As status_init expects it.
        sta shell_to
.endif
.if SOUND_COUNT
        jsr sound_init
.endif
.if MUSIC_TUNES
        jsr music_init
.endif
.if SHELL_ROOMY && TEXT_DIGITS
        jsr status_init
.endif
.if PAGE_SCREENS || PAGE_STATUS || VIEW_STRIP_ROWS > 1
        jsr page_init
.endif
.if !PICTURES
        start_art
.endif
        jsr sim_init
        cli
.if DISK_COUNT
        lda #DISK_LOAD
        jsr disk_serve
.endif
        lda #SHELL_FIRST_REQUEST
