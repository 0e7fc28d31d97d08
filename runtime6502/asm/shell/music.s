; Starts, paces and stops tunes, and shares the voices between them and the effects. X is 7 times the voice.
;
;   lent    A voice is lent while the tune may not write to it. With no tune, all are.
;
; Each tune has three routines, in tables whose first entry is for no tune: one starts it, one plays a beat, and one
; takes a voice back. Music and effects play in the split's interrupt, which leaves them the height of the picture.

MUSIC_NO_REQUEST = $ff
MUSIC_ANY_VOICE = $40           ; In music_lends: each effect keeps to its own voice,
MUSIC_NO_VOICE  = $80           ; or none is played.
MUSIC_REGISTERS = 32
MUSIC_SETTLING  = 2             ; Beats after which an envelope starts without the SID's delay.

.segment "ZEROPAGE"
music_pointer:  .res 2          ; Scratch for the interrupt.
music_due:      .res 1          ; Beats that have not been played yet.

.segment "BSS"
music_chosen:   .res 1          ; The tune that the rules last asked for.
music_request:  .res 1          ; The main program sets it, and the interrupt takes it.
music_playing:  .res 1          ; 0 once it has ended.
music_lent:     .res MUSIC_REGISTERS    ; For each of the SID's registers: 1 if it is lent.
.if MUSIC_SHADOWS
music_shadow:   .res MUSIC_REGISTERS    ; What a tune from a file last wrote, or would have.
.endif

.segment "CODE"

; Clobbers: A, X, Y
music_init:
        ldx #MUSIC_REGISTERS
        lda #1
@lent:  sta music_lent-1,x
        dex
        bne @lent
        stx music_chosen
        stx music_playing
        dex
        stx music_request
        jmp music_unpack

; Passes on the music that the rules have asked for, and then the effects. A tune that is playing goes on.
; Clobbers: A, X, Y
music_follow:
        music_load_wanted
        cmp music_chosen
        bne @start
        music_load_asked
        beq @done
        ldx music_playing
        bne @done
@start: sta music_chosen
        sta music_request
@done:
.if SOUND_COUNT
        jmp sound_start
.else
        rts
.endif

.if SOUND_COUNT
; In:       X = an effect's own voice
; Out:      X = the voice that it is to play on; N set if there is none
; Clobbers: A
music_choose_voice:
        txa
        ldx music_request
        bpl :+
        ldx music_playing
:       pha
        lda music_lends,x
        tax
        pla
        cpx #MUSIC_ANY_VOICE
        bne :+
        tax
:       txa
        rts
.endif

; Plays the beats that are due.
; Clobbers: A, X, Y
music_update:
        ldx music_due
        beq @done
.if VIEW_SCROLLS
; On NTSC a pass that scrolls has few cycles to spare, so the music may fall a beat behind until it is over.
        ldy clock_rate
        iny
        beq @beat
        lda draw_busy
        beq @beat
        dex
        beq @done
@beat:
.endif
        dec music_due
        jsr music_beat
.if SOUND_COUNT
        jsr sound_update
.endif
        jmp music_update
@done:  rts

music_beat:
        ldy music_request
        bpl music_change
.if SOUND_COUNT
        jsr music_share
.endif
        lda music_playing
        beq music_nothing
music_play:
        jmp $0000
music_nothing:
        rts

; Silences the tune that was playing, and starts another.
; In:       Y = the tune, from 1, or 0 for none
music_change:
        sty music_playing
        lda #MUSIC_NO_REQUEST
        sta music_request
        lda music_starts_low,y
        sta @start+1
        lda music_starts_high,y
        sta @start+2
        lda music_plays_low,y
        sta music_play+1
        lda music_plays_high,y
        sta music_play+2
.if SOUND_COUNT
        lda music_returns_low,y
        sta music_return+1
        lda music_returns_high,y
        sta music_return+2
.endif
.if MUSIC_SHADOWS
        ldx #MUSIC_REGISTERS
        lda #0
@clear: sta music_shadow-1,x
        dex
        bne @clear
        lda #15
        sta music_shadow + SID_VOLUME - SID_PITCH
.endif
        ldx #14
@voice:
.if SOUND_COUNT
        ldy music_playing
        lda music_lends,y
        bpl @keep
        lda #0                  ; This tune stops any effect.
        sta voice_beats,x
        sta voice_priority,x
@keep:  lda voice_beats,x
        beq @free
        lda music_lent,x
        bne @next               ; An effect has it, and plays on.
        jsr music_borrow
        jmp @next
@free:
.endif
        jsr music_lend
        lda music_playing
        beq @next
        lda #0                  ; A tune may count on a SID that has been reset.
        sta SID_PITCH,x
        sta SID_PITCH+1,x
        sta SID_WIDTH_HIGH,x
        sta SID_SUSTAIN,x
        jsr music_mark
@next:  jsr music_next_voice
        bpl @voice
        lda #0
        sta SID_ROUTING
        lda #15
        sta SID_VOLUME
@start: jmp $0000

.if SOUND_COUNT
; Lends each voice on which an effect has begun, and offers the tune each on which one has ended.
; Clobbers: A, X, Y
music_share:
        ldx #14
@voice: lda music_lent,x
        bne @lent
        lda voice_beats,x
        beq @next
        jsr music_borrow
        jmp @next
@lent:  lda voice_beats,x
        bne @next
        lda music_playing
        beq @next
        jsr music_return
        bcc @next
        lda #0
        jsr music_mark
@next:  jsr music_next_voice
        bpl @voice
        rts

; Out:      C set if the tune has taken voice X back
; Clobbers: A, Y
music_return:
        jmp $0000

; Lends voice X, and has its effect wait until the tune's envelope has settled.
; Clobbers: A
music_borrow:
  .repeat MUSIC_SETTLING
        inc voice_beats,x
  .endrepeat
.endif

; Silences voice X, and leaves it as effects expect it.
; Clobbers: A
music_lend:
        lda #0
        sta SID_CONTROL,x
        sta SID_ATTACK,x
        sta SID_WIDTH_LOW,x
        lda #$f0
        sta SID_SUSTAIN,x
        lda #8
        sta SID_WIDTH_HIGH,x
        lda #1

; In:       A = 0 if voice X is the tune's, or 1 if it is lent
music_mark:
        sta music_lent,x
.if MUSIC_SHADOWS
        sta music_lent+1,x
        sta music_lent+2,x
        sta music_lent+3,x
        sta music_lent+4,x
        sta music_lent+5,x
        sta music_lent+6,x
.endif
        rts

; Out:      X = the voice before; N set if there is none
; Clobbers: A
music_next_voice:
        txa
        sec
        sbc #7
        tax
        rts

.if MUSIC_SHADOWS
; The music_return of a tune from a file. A note that is dying away would be struck late, so it waits for the next.
music_return_to_file:
        lda music_shadow+4,x
        lsr
        bcc @take
        lda music_shadow+6,x
        cmp #$10
        bcc @done
@take:  txa
        tay
        lda music_shadow+4,x
        sta SID_CONTROL,x
        lda #7
        sta music_pointer
@copy:  lda music_shadow,y
        sta SID_PITCH,y
        iny
        dec music_pointer
        bne @copy
        sec
@done:  rts

; Gives the SID the tune's filter and volume, but keeps a lent voice out of the filter, and audible.
; Clobbers: A, X
music_filter:
        lda music_shadow + SID_VOLUME - SID_PITCH
        ldx music_lent+14
        beq :+
        and #$7f
:       sta SID_VOLUME
        txa
        asl
        ora music_lent+7
        asl
        ora music_lent
        eor #$ff
        and music_shadow + SID_ROUTING - SID_PITCH
        sta SID_ROUTING
        lda music_shadow + SID_CUTOFF - SID_PITCH
        sta SID_CUTOFF
        lda music_shadow + SID_CUTOFF + 1 - SID_PITCH
        sta SID_CUTOFF+1
        rts
.endif
