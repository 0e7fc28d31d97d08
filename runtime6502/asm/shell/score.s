; Plays the tunes that are written as notes. X is 7 times the voice. codegen/src/music/score.rs makes the tables.
;
;   order   A voice's list of phrases: the high and low byte of each, and its lowest note. A high byte of 0 is
;           followed by the address from which the order goes on.
;   phrase  Bytes that give a note above the lowest, a sign, a length or an instrument. The last two stay in force.
;   step    What an instrument plays for one beat: a wave, and a note above the one struck or of its own.
;
; A note is read MUSIC_SETTLING beats before it sounds. Meanwhile the envelope is at its fastest, since the SID
; would otherwise delay the attack by up to 33 ms.

MUSIC_REST      = $5f
MUSIC_HOLD      = $60
MUSIC_END       = $61           ; Of the phrase; the next sign ends the tune.
MUSIC_INSTRUMENT = $c0          ; Plus its number. From $80 up to here: a length's whole beats, and then its 256ths.
MUSIC_SILENT    = $ff           ; In music_event.

; Each group is repeated for the other two voices, as far apart as in the SID.
.segment "BSS"
music_state:
music_order:    .res 2
music_phrase:   .res 2
music_lowest:   .res 1
music_length:   .res 2
                .res 14
music_left:     .res 2          ; Of this event, in 256ths of a beat.
music_delay:    .res 1          ; Beats until music_event sounds,
music_event:    .res 1          ; which is an index into the pitches,
music_next_instrument: .res 1
music_instrument: .res 1
music_note:     .res 1
                .res 14
music_step:     .res 1
music_gate:     .res 1
music_width:    .res 2
music_sweep:    .res 2          ; Added to the width at each beat,
music_sweep_left: .res 1        ; until it turns round.
                .res 14
music_bend:     .res 2          ; The vibrato's part of the pitch.
music_bend_pace: .res 2
music_bend_left: .res 1
music_bend_wait: .res 1         ; Negative if there is no vibrato.
                .res 1 + 14
music_tuning:   .res 1          ; Where this machine's pitches begin in the table.
music_state_end:

.segment "CODE"

.macro music_add sum, part
        clc
        lda sum,x
        adc part,x
        sta sum,x
        lda sum+1,x
        adc part+1,x
        sta sum+1,x
.endmacro

.macro music_negate word
        sec
        lda #0
        sbc word,x
        sta word,x
        lda #0
        sbc word+1,x
        sta word+1,x
.endmacro

; In:       Y = the place in music_orders of the tune's last voice
; Clobbers: A, X, Y
music_start_score:
        ldx #music_state_end - music_state
        lda #0
@clear: sta music_state-1,x
        dex
        bne @clear
        ldx clock_rate
        inx
        beq @pal
        lda #MUSIC_PITCHES
        sta music_tuning
@pal:   ldx #14
@voice: lda music_orders_low,y
        sta music_order,x
        lda music_orders_high,y
        sta music_order+1,x
        lda #<music_no_phrase
        sta music_phrase,x
        lda #>music_no_phrase
        sta music_phrase+1,x
        inc music_left+1,x
        dec music_bend_wait,x
        dec music_event,x
        dey
        jsr music_next_voice
        bpl @voice
        rts

music_no_phrase:
        .byte MUSIC_END

.if SOUND_COUNT
; The music_return of these tunes. A note that is held is struck again; one that dies away would come late.
music_return_to_score:
        lda #0
        sta music_gate,x
        lda music_delay,x
        bne @done
        ldy music_next_instrument,x
        lda music_sustains,y
        cmp #$10
        bcc @done
        inc music_delay,x
@done:  sec
        rts
.endif

; Plays one beat.
; Clobbers: A, X, Y
music_play_score:
        ldx #14
@voice: lda music_delay,x
        beq @count
        dec music_delay,x
        bne @count
        jsr music_strike
@count: dec music_left+1,x
        bne @sound
        jsr music_read
@sound: lda music_step,x
        beq @next               ; It has had no note yet.
.if SOUND_COUNT
        lda music_lent,x
        bne @next
.endif
        lda music_sweep_left,x
        beq @bend
        music_add music_width, music_sweep
        sta SID_WIDTH_HIGH,x
        lda music_width,x
        sta SID_WIDTH_LOW,x
        dec music_sweep_left,x
        bne @bend
        music_negate music_sweep
        ldy music_instrument,x
        lda music_sweep_beats,y
        sta music_sweep_left,x

@bend:  lda music_bend_wait,x
        bmi @step
        beq @bending
        dec music_bend_wait,x
        bpl @step
@bending:
        music_add music_bend, music_bend_pace
        dec music_bend_left,x
        bne @step
        music_negate music_bend_pace
        ldy music_instrument,x
        lda music_bend_beats,y
        sta music_bend_left,x

@step:  ldy music_step,x
        lda music_step_nexts,y
        sta music_step,x
        lda music_step_waves,y
        ora music_gate,x
        sta SID_CONTROL,x
        clc
        lda music_step_notes,y
        bmi @own
        adc music_note,x
        bcc @pitch
@own:   and #$7f
        adc music_tuning
@pitch: tay
        lda music_pitches_low,y
        adc music_bend,x        ; C is clear.
        sta SID_PITCH,x
        lda music_pitches_high,y
        adc music_bend+1,x
        sta SID_PITCH+1,x
@next:  txa
        sec
        sbc #7
        tax
        bpl @voice
        rts

; Begins voice X's note, or its rest.
; Clobbers: A, Y
music_strike:
.if SOUND_COUNT
        lda music_lent,x
        bne @done
.endif
        lda #0
        sta music_gate,x
        ldy music_event,x
        cpy #MUSIC_SILENT
        bne @note
@done:  rts
@note:  inc music_gate,x
        sta music_bend,x
        sta music_bend+1,x
        tya
        sta music_note,x
        ldy music_next_instrument,x
        lda music_first_waves,y
        sta SID_CONTROL,x       ; Before the envelope: a slow release would delay the attack.
        lda music_attacks,y
        sta SID_ATTACK,x
        lda music_sustains,y
        sta SID_SUSTAIN,x
        tya
        sta music_instrument,x
        lda music_first_steps,y
        sta music_step,x
        lda music_widths_low,y
        sta music_width,x
        sta SID_WIDTH_LOW,x
        lda music_widths_high,y
        sta music_width+1,x
        sta SID_WIDTH_HIGH,x
        lda music_sweeps_low,y
        sta music_sweep,x
        lda music_sweeps_high,y
        sta music_sweep+1,x
        lda music_sweep_beats,y
        sta music_sweep_left,x
        lda music_bend_waits,y
        sta music_bend_wait,x
        bmi @done

; The vibrato starts in the middle of its swing, at a pace of music_bend_depths 4096ths of the pitch.
        lda music_bend_beats,y
        lsr
        adc #0
        sta music_bend_left,x
        lda music_bend_depths,y
        lsr
        sta music_pointer
        ldy music_note,x
        lda music_pitches_high,y
        sta music_pointer+1
        lda #0
        ldy #8
@times: bcc :+
        clc
        adc music_pointer+1
:       ror
        ror music_pointer
        dey
        bne @times
.repeat 4
        lsr
        ror music_pointer
.endrepeat
        sta music_bend_pace+1,x
        lda music_pointer
        sta music_bend_pace,x
        rts

; Reads voice X's next event.
; Clobbers: A, Y
music_read:
        lda music_phrase,x
        ldy music_phrase+1,x
@phrase:
        sta music_pointer
        sty music_pointer+1
        ldy #$ff
@byte:  iny
        lda (music_pointer),y
        bpl @event
        cmp #MUSIC_INSTRUMENT
        and #$3f
        bcc @length
        sta music_next_instrument,x
        bcs @byte
@length:
        sta music_length+1,x
        iny
        lda (music_pointer),y
        sta music_length,x
        bcc @byte

@event: cmp #MUSIC_HOLD
        beq @timed
        bcs @end
        cmp #MUSIC_REST
        bcc @note
        lda #MUSIC_SILENT
        sta music_event,x
        bne @delay
@note:  adc music_lowest,x
        sta music_event,x
        lda music_lent,x
        bne @delay
        sta music_gate,x
        sta SID_ATTACK,x
        sta SID_SUSTAIN,x
@delay: lda #MUSIC_SETTLING
        sta music_delay,x
@timed: tya
        sec
        adc music_pointer
        sta music_phrase,x
        lda music_pointer+1
        adc #0
        sta music_phrase+1,x
        music_add music_left, music_length
        rts

@end:   cmp #MUSIC_END
        beq @order
        lda #0
        sta music_playing
        rts
@order: lda music_order,x
        ldy music_order+1,x
@entry: sta music_pointer
        sty music_pointer+1
        clc
        adc #3
        sta music_order,x
        tya
        adc #0
        sta music_order+1,x
        ldy #2
        lda (music_pointer),y
        adc music_tuning        ; C is clear.
        sta music_lowest,x
        dey
        lda (music_pointer),y
        pha
        dey
        lda (music_pointer),y
        beq @jump
        tay
        pla
        jmp @phrase
@jump:  ldy #2
        lda (music_pointer),y
        tay
        pla
        jmp @entry
