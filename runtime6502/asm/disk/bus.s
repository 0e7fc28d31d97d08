; The serial bus, a byte at a time. Every wait has an end, which the KERNAL's have not.
;
; Each of the three lines is high unless somebody pulls it. The talker pulls CLOCK, and lets go when it has a byte.
; The listener pulls DATA, and lets go when it is ready. Eight bits follow on DATA, low first, each good while CLOCK
; is high, and the listener pulls DATA again. A pause of over 200 microseconds before the bits marks the last byte.
; While the C64 pulls ATTENTION, it talks and all devices listen.

; Set in CIA2_PORT_A, these pull a line. Read from it, bit 6 is CLOCK and bit 7 is DATA.
BUS_ATTENTION   = $08
BUS_CLOCK       = $10
BUS_DATA        = $20

BUS_LISTEN      = $20           ; Plus the device.
BUS_UNLISTEN    = $3f
BUS_TALK        = $40
BUS_UNTALK      = $5f

BUS_PATIENCE    = 14            ; In 0.72 seconds: how long a byte may take.

; Bits of bus_status.
BUS_LAST        = $40
BUS_SILENT      = $80           ; Nobody listened, or nobody talked.

.segment "DATA"
bus_device:     .byte 8

.segment "BSS"
bus_status:     .res 1
bus_held:       .res 1          ; What stays set in the port: the VIC's bank, and at times BUS_ATTENTION.
bus_byte:       .res 1
bus_bits:       .res 1
bus_patience:   .res 2
bus_stack:      .res 1

.segment "CODE"

; Notes the drive that the game was loaded from. Call it while zero page is still the KERNAL's.
; Clobbers: A
bus_init:
        lda $ba
        cmp #8
        bcc @done
        cmp #16
        bcs @done
        sta bus_device
@done:  rts

; Begins a job that bus_abort can end. Call it first thing in the job's routine. Interrupts and sprites must be off.
; Clobbers: A, X
bus_begin:
        tsx
        inx
        inx
        stx bus_stack
        lda #$3f
        sta CIA2_DIRECTIONS_A
        lda CIA2_PORT_A
        and #$07
        sta bus_held
        rts

; Counts 256 looks at a line, and ends the job when there have been too many.
bus_tire:
        dec bus_patience
        bne bus_done
        dec bus_patience+1
        bne bus_done
bus_absent:
        lda #DISK_ABSENT

; Returns from the job, from any depth.
; In:       A = its outcome, which is kept
bus_abort:
        ldx bus_stack
        txs
        pha
        lda #0
        jsr bus_end_attention
        pla
bus_done:
        rts

; In:       A = a secondary address
bus_listen:
        ldy #BUS_LISTEN
        jsr bus_address
        lda #BUS_CLOCK

; In:       A = the lines to pull from now on
bus_end_attention:
        pha
        lda bus_held
        and #$07
        sta bus_held
        pla

; In:       A = the lines to pull
bus_pull:
        ora bus_held
        sta CIA2_PORT_A
        rts

; Has the device talk, and waits until it has taken the clock.
; In:       A = a secondary address
bus_talk:
        ldy #BUS_TALK
        jsr bus_address
        lda #BUS_CLOCK | BUS_DATA
        jsr bus_pull
        lda #BUS_CLOCK | BUS_DATA
        jsr bus_end_attention
        lda #BUS_DATA
        jsr bus_pull

; These wait for a line. bus_clock_high gives DATA's level of that moment in N.
; Clobbers: Y
bus_clock_low:
        bit CIA2_PORT_A
        bvc @done
        dey
        bne bus_clock_low
        jsr bus_tire
        jmp bus_clock_low
@done:  rts
bus_clock_high:
        bit CIA2_PORT_A
        bvs @done
        dey
        bne bus_clock_high
        jsr bus_tire
        jmp bus_clock_high
@done:  rts
bus_data_high:
        bit CIA2_PORT_A
        bmi @done
        dey
        bne bus_data_high
        jsr bus_tire
        jmp bus_data_high
@done:  rts

bus_untalk:
        lda #BUS_UNTALK
        bne bus_dismiss
bus_unlisten:
        lda #BUS_UNLISTEN
bus_dismiss:
        jsr bus_call
        lda #BUS_CLOCK
        jsr bus_end_attention
        jsr bus_pause
        lda #0
        beq bus_pull

; In:       Y = BUS_LISTEN or BUS_TALK; A = a secondary address
bus_address:
        pha
        tya
        ora bus_device
        jsr bus_call
        pla
        jmp bus_command

; Calls for attention, which devices have a millisecond to give, and sends a command.
; In:       A = the command
bus_call:
        pha
        jsr bus_pause
        lda bus_held
        ora #BUS_ATTENTION
        sta bus_held
        lda #BUS_CLOCK
        jsr bus_pull
        lda #0
        sta bus_status
        ldy #120
        jsr bus_delay
        pla
bus_command:
        clc
        jsr bus_send
        bit bus_status
        bpl bus_pause
        jmp bus_absent

; Waits 100 microseconds, or for bus_delay 9 times Y. It looks at the lines meanwhile, because only then does
; VICE's virtual drive run.
; Clobbers: Y
bus_pause:
        ldy #11
bus_delay:
        bit CIA2_PORT_A
        dey
        bne bus_delay
        rts

; Sends a byte, unless the listener has gone.
; In:       A = the byte; C set if it is the last
; Clobbers: A, Y
bus_send:
        jsr bus_next_byte
        bit bus_status
        bmi @gone
        bit CIA2_PORT_A
        bmi @gone
        lda #0
        jsr bus_pull
        jsr bus_data_high
        bcc @bit
        jsr @answer             ; The listener shows that it has noticed the pause.
        jsr bus_data_high
@bit:   lda #BUS_CLOCK
        jsr bus_pull
        ldy #3
        jsr bus_delay
        lda #BUS_CLOCK
        lsr bus_byte
        bcs @level
        ora #BUS_DATA
@level: jsr bus_pull
        ldy #3
        jsr bus_delay
        and #$ff - BUS_CLOCK
        sta CIA2_PORT_A
        ldy #3
        jsr bus_delay
        dec bus_bits
        bne @bit
        lda #BUS_CLOCK
        jsr bus_pull
        ldy #3                  ; Our own last bit takes a moment to leave the line.
        jsr bus_delay
@answer:
        ldy #0                  ; It has nearly three milliseconds to pull DATA.
@look:  bit CIA2_PORT_A
        bpl @done
        dey
        bne @look
@gone:  lda #BUS_SILENT
        sta bus_status
@done:  rts

; Takes a byte, and notes in bus_status if it is the last or does not come.
; Out:      A = the byte
; Clobbers: Y
bus_receive:
        jsr bus_next_byte
        jsr bus_clock_high
        lda #0
        jsr bus_pull
        ldy #24
        jsr @started
        bvc @bit
        lda #BUS_DATA
        jsr bus_pull
        jsr bus_pause
        lda #BUS_LAST
        sta bus_status
        tya
        jsr bus_pull
        jsr @started
        bvc @bit
        asl bus_status
        rts
@bit:   jsr bus_clock_high
        clc
        bpl @level
        sec
@level: ror bus_byte
        jsr bus_clock_low
        dec bus_bits
        bne @bit
        lda #BUS_DATA
        jsr bus_pull
        lda bus_byte
        rts

; Looks up to Y times, 11 cycles apart, for the talker to pull CLOCK. V is clear if it has.
@started:
        bit CIA2_PORT_A
        bvc @done
        dey
        bne @started
@done:  rts

; In:       A = what bus_byte is to hold
; Clobbers: A, Y; not C
bus_next_byte:
        sta bus_byte
        lda #8
        sta bus_bits
        lda #BUS_PATIENCE
        sta bus_patience+1
        jsr bus_pause
        sty bus_patience
        rts
