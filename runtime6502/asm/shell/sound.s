; Sound effects. A sound is a run of steps, and has one of the three voices; X is 7 times the voice.

.if SOUND_COUNT

SOUND_QUIET     = $80           ; A byte of sound_flags whose sound has not been asked for.

.segment "ZEROPAGE"
sound_pitch_high: .res 1        ; Scratch for the interrupt.

.segment "CODE"

; Clobbers: A, X, Y
sound_init:
        ldx #SOUND_COUNT
        lda #SOUND_QUIET
@flag:  sta sound_flags-1,x
        dex
        bne @flag
        ldx #14
@voice: lda #8
        sta SID_WIDTH_HIGH,x
        sta SID_CONTROL,x       ; The test bit, which frees a noise generator that another program has jammed.
        lda #$f0                ; No attack, decay or release: a longer one would delay the next sound.
        sta SID_SUSTAIN,x
        jsr sound_next_voice
        bpl @voice
        lda #15
        sta SID_VOLUME
        rts

; Starts each sound that was asked for, unless its voice has one of higher priority.
; Clobbers: A, X, Y
sound_start:
        ldy #SOUND_COUNT
@sound: lda sound_flags-1,y
        bmi @next
        lda #SOUND_QUIET
        sta sound_flags-1,y
        ldx sound_voices-1,y
  .if MUSIC_TUNES
        jsr music_choose_voice
        bmi @next
  .endif
        lda sound_priorities-1,y
        cmp voice_priority,x
        bcc @next
        pha
        lda #0
        sta voice_beats,x
        pla
        sta voice_priority,x
        lda sound_firsts-1,y
        sta voice_step,x
        lda sound_firsts,y
        sta voice_end,x
        inc voice_beats,x
@next:  dey
        bne @sound
        rts

; Plays one beat.
; Clobbers: A, X, Y
; Cycles:   35 for a silent voice, about 110 for one that plays, or 240 on NTSC
sound_update:
        ldx #14
@voice: lda voice_beats,x
        beq @next
        ldy voice_step,x
        dec voice_beats,x
        bne @slide
        tya
        eor voice_end,x
        bne @step
        sta SID_CONTROL,x
        sta voice_priority,x
        beq @next
@step:  inc voice_step,x
        lda sound_beats,y
        sta voice_beats,x
        lda sound_controls,y
        sta SID_CONTROL,x
  .if SOUND_ENVELOPES
        lda sound_attacks,y     ; After the gate: a slow release before it would delay the attack.
        sta SID_ATTACK,x
        lda sound_sustains,y
        sta SID_SUSTAIN,x
  .endif
        lda sound_pitches_low,y
        sta voice_pitch,x
        lda sound_pitches_high,y
        jmp @pitch
@slide: clc
        lda voice_pitch,x
        adc sound_slides_low-1,y
        sta voice_pitch,x
        lda voice_pitch+1,x
        adc sound_slides_high-1,y
@pitch: sta voice_pitch+1,x
        sta sound_pitch_high
        lda voice_pitch,x
        ldy clock_rate
        iny
        beq @write
        ldy #9                  ; NTSC's clock is faster by about 9 parts in 256.
@lower: clc
        sbc voice_pitch+1,x
        bcs :+
        dec sound_pitch_high
:       dey
        bne @lower
@write: sta SID_PITCH,x
        lda sound_pitch_high
        sta SID_PITCH+1,x
@next:  jsr sound_next_voice
        bpl @voice
        rts

; Out:      X = the voice before; N set if there is none
sound_next_voice:
        txa
        sec
        sbc #7
        tax
        rts

.endif
