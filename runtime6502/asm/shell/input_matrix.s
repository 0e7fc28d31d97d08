; Both joysticks and the whole keyboard, for a game that names keys or has a second player.
;
; The controls are bits of INPUT_BYTES bytes: the first joystick, the second, then the keys that the game names.
; The compiler supplies `input_sample`, which copies them to the rules' variables, and four tables that say for
; each of INPUT_KEYS keys where it is (key_columns, key_rows) and what it sets (key_bytes, key_bits).

INPUT_PAUSE     = $40           ; Below it are the simulation's bits: up, down, left, right, fire, give up.
INPUT_PLAIN     = 8             ; Two more columns: the first again, but only without SHIFT, and only with it.
INPUT_SHIFTED   = 9

.segment "DATA"
input_rows:     .byte 0         ; The rows that no joystick is pulling down.
input_columns:  .res INPUT_SHIFTED + 1, 0       ; A bit is set for each key that is down.
input_now:      .res INPUT_BYTES, 0
input_more_held: .res INPUT_BYTES - 1, 0        ; As input_held and input_taps, for the bytes after the first.
input_more_taps: .res INPUT_BYTES - 1, 0

.segment "CODE"

; Reads the controls, once a frame.
; Out:      input_held = those that are down; those that have just gone down are added to input_taps
; Clobbers: A, X, Y
input_read:
        ldy CIA1_PORT_B
        sty input_rows
        lda #0
        ldx #INPUT_BYTES
@clear: sta input_now-1,x
        dex
        bne @clear
        sta CIA1_PORT_A         ; Every column at once: usually no key is down.
        dex
        cpy CIA1_PORT_B
        stx CIA1_PORT_A
        beq @sticks
        jsr input_scan
        lda CIA1_PORT_B         ; A joystick that moved during the scan has passed for keys.
        cmp input_rows
        bne @done

@sticks:
        lda input_rows
        eor #$ff
        and #$1f
        ora input_now+1
        sta input_now+1
        ldx #INPUT_BYTES - 1
@byte:  lda input_now,x
        eor input_more_held-1,x
        and input_now,x
        ora input_more_taps-1,x
        sta input_more_taps-1,x
        lda input_now,x
        sta input_more_held-1,x
        dex
        bne @byte

        lda CIA1_PORT_A
        eor #$ff
        and #$1f
        ora input_now
        tax
        eor input_held
        stx input_held
        and input_held
        ora input_taps
        sta input_taps
@done:  rts

; Reads the keyboard. A key in a row that the joystick in port 1 pulls down cannot be seen, and counts as up.
; Out:      input_now has the bits of the keys that are down; no column is selected
; Clobbers: A, X, Y
input_scan:
        ldx #7
        lda #$7f
@column:
        sta CIA1_PORT_A
        tay
        lda CIA1_PORT_B
        eor #$ff
        and input_rows
        sta input_columns,x
        tya
        sec
        ror
        dex
        bpl @column
        stx CIA1_PORT_A

        ldy input_columns
        inx
        lda input_columns+6     ; The right SHIFT is bit 4 of this column, and the left is bit 7 of column 1.
        and #$10
        bne @shift
        lda input_columns+1
        bmi @shift
        sty input_columns+INPUT_PLAIN
        stx input_columns+INPUT_SHIFTED
        bpl @keys
@shift: stx input_columns+INPUT_PLAIN
        sty input_columns+INPUT_SHIFTED

@keys:  ldx #INPUT_KEYS
@key:   ldy key_columns-1,x
        lda input_columns,y
        and key_rows-1,x
        beq @next
        ldy key_bytes-1,x
        lda input_now,y
        ora key_bits-1,x
        sta input_now,y
@next:  dex
        bne @key
        rts

; Takes one byte of the controls for a tick. A press between its steps is still in input_more_held.
; In:       X = which byte, from 1
; Out:      A = those that are down, or have been since the last tick
; Clobbers: Y
input_take:
        ldy input_more_taps-1,x
        lda #0
        sta input_more_taps-1,x
        tya
        ora input_more_held-1,x
        rts

; Drops the taps that no tick has taken.
; Clobbers: A, X, Y
input_forget:
        ldx #INPUT_BYTES - 1
@byte:  jsr input_take
        dex
        bne @byte
        rts
