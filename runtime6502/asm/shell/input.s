; Joystick 2 and the keyboard.

INPUT_PAUSE     = $40           ; Below it are the simulation's bits: up, down, left, right, fire, give up.
KEY_COUNT       = 6 + SHELL_PAUSE

.segment "ZEROPAGE"
input_keys:     .res 1

.segment "RODATA"
;                     W    S    A    D    space RUN/STOP
key_columns:    .byte $fd, $fd, $fd, $fb, $7f, $7f
.if SHELL_PAUSE
                .byte $df       ; P
.endif
key_rows:       .byte $02, $20, $04, $04, $10, $80
.if SHELL_PAUSE
                .byte $02
.endif

.segment "CODE"

; Reads the controls, once a frame.
; Out:      input_held = those that are down; those that have just gone down are added to input_taps
; Clobbers: A, X
; Cycles:   at most 260
input_read:
        ldx #KEY_COUNT
@key:   lda key_columns-1,x
        sta CIA1_PORT_A
        lda CIA1_PORT_B
        and key_rows-1,x
        cmp #1
        rol input_keys          ; Like the joystick's, a bit is clear when its key is down.
        dex
        bne @key
        dex
        stx CIA1_PORT_A
        lda CIA1_PORT_A
        ora #$e0                ; Only five lines are the joystick's.
        cpx CIA1_PORT_B         ; A joystick that pulls a row down would pass for several keys.
        bne @joystick
        and input_keys
@joystick:
        eor #$ff
        and #(1 << KEY_COUNT) - 1
        tax
        eor input_held
        stx input_held
        and input_held
        ora input_taps
        sta input_taps
        rts
