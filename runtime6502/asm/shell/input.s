; The joystick in port 2, and the keys that stand in for it. A game that names keys or has a second player gets
; input_matrix.s in place of this file.

INPUT_PAUSE     = $40           ; Below it are the simulation's bits: up, down, left, right, fire, give up.
KEY_COUNT       = 6 + SHELL_PAUSE

.segment "ZEROPAGE"
input_keys:     .res 1          ; Like the joystick's, a bit is clear when its key is down.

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
input_read:
        ldx #0
        stx CIA1_PORT_A         ; Every column at once: usually no key is down.
        dex
        stx input_keys
        cpx CIA1_PORT_B
        beq @joystick

        ldx #KEY_COUNT
@key:   lda key_columns-1,x
        sta CIA1_PORT_A
        lda CIA1_PORT_B
        and key_rows-1,x
        cmp #1
        rol input_keys
        dex
        bne @key

        lda #$fe                ; The two cursor keys: down is bit 7, and right is bit 2.
        sta CIA1_PORT_A
        lda CIA1_PORT_B
        ldx #$bd                ; The columns of both SHIFT keys.
        stx CIA1_PORT_A
        asl
        ora #$f7
        bcs :+
        and #$fd
:       tax
        lda CIA1_PORT_B
        ora #$6f
        cmp #$ff
        txa
        bcs :+
        ror                     ; With SHIFT, right is left and down is up.
:       and input_keys
        sta input_keys
        ldx #$ff

@joystick:
        stx CIA1_PORT_A
        lda CIA1_PORT_A
        ora #$e0                ; Only five lines are the joystick's.
        cpx CIA1_PORT_B         ; A joystick that pulls a row down would pass for several keys.
        bne :+
        and input_keys
:       eor #$ff
        and #(1 << KEY_COUNT) - 1
        tax
        eor input_held
        stx input_held
        and input_held
        ora input_taps
        sta input_taps
        rts
