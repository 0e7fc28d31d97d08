; The main loop: screens and levels, the clock, pause.

REQUEST_PLAY    = 1
REQUEST_SHOW    = 3
.if SHELL_SCREENS
SHELL_FIRST_REQUEST = REQUEST_SHOW
.else
SHELL_FIRST_REQUEST = REQUEST_PLAY
.endif
CLOCK_BEAT_MS   = 20

.segment "ZEROPAGE"
shell_screen:   .res 1          ; Its index; in the world $fe after `play` and $ff after `resume`.
shell_loaded:   .res 1          ; 1 once there is a world to resume.
clock_elapsed:  .res 1 + CLOCK_WIDE     ; Milliseconds since the last tick was due.

.segment "CODE"

; Follows a request, behind a blank screen, and runs on into the main loop.
; In:       A = a value of var_request, not 0
shell_change:
        sec
        sbc #REQUEST_SHOW
        sta shell_screen
        ldy #0
        sty frame_control
        ldx frame_count
@blank: cpx frame_count
        beq @blank
        sty shell_mode
.if PICTURES
        jsr picture_leave
        lda shell_screen
.endif
.if SHELL_SCREENS
        tax
        bmi @world
        lda text_screen_columns,x
        sta frame_columns
  .if ART_DISGUISES
        jsr art_unmask
  .endif
  .if WARDROBE_GROUPS
        jsr wardrobe_reset
  .endif
        lda #TEXT_SPACE
        jsr text_clear
  .if PICTURES
        jsr picture_enter
  .endif
  .if PAGE_SCREENS
        inc page_all
  .endif
        jsr shell_show
        lda #FRAME_25_ROWS
        bne shell_reveal
@world:
.endif
        and shell_loaded
        bne @enter
        jsr shell_seed
        lda #1
        sta shell_loaded
        jsr level_load
        jsr shell_follow
@enter:
.if LAYERS
        jsr draw_scene
.endif
.if ART_DISGUISES
        jsr art_disguise
.endif
.if VIEW_MARGINS
        lda #ART_VOID
        jsr text_clear
.endif
        lda #FRAME_TOP_COLUMNS
        sta frame_columns
.if DRAW_MARKS
        jsr draw_enter
.endif
.if GLIDE_ACTORS
        jsr glide_enter
.endif
        jsr view_enter
.if DRAW_UNROLLED
        jsr draw_unroll
.endif
shell_resume:
.if VIEW_STRIP && (SHELL_ROOMY || PAGE_STATUS)
        jsr status_print
.endif
        jsr shell_show
.if DRAW_SHADOW
        jsr draw_finish
.endif
        lda #FRAME_TOP_CONTROL
shell_reveal:
        sta frame_control
        lda #0
        sta clock_beats
        sta input_taps
.if INPUT_MATRIX
        jsr input_forget
.endif

; Beats that pass during a long tick stay in clock_beats, so the next ticks come sooner.
main_loop:
        sec
        lda clock_elapsed
        clock_subtract_low
.if CLOCK_WIDE
        tax
        lda clock_elapsed+1
        clock_subtract_high
.endif
        bcs @due
@wait:  lda clock_beats
        beq @wait
        dec clock_beats
        lda clock_elapsed
        adc #CLOCK_BEAT_MS      ; C is clear.
        sta clock_elapsed
        bcc main_loop
.if CLOCK_WIDE
        inc clock_elapsed+1
        bcs main_loop
@due:   sta clock_elapsed+1
        stx clock_elapsed
.else
@due:   sta clock_elapsed
.endif

.if INPUT_MATRIX
        jsr input_sample
.endif
        lda input_taps          ; A press between these two is still in input_held.
        ldx #0
        stx input_taps
.if SHELL_PAUSE
        cmp #INPUT_PAUSE
.endif
        ora input_held
.if SHELL_PAUSE
        and #INPUT_PAUSE-1
.endif
.if SHELL_SCREENS
        ldx shell_screen
        bmi @play
  .if USES_RANDOM
        ldy shell_loaded        ; Until a level has seeded the generator, each tick of a screen does.
        bne @seeded
        pha
        jsr shell_seed
        pla
@seeded:
  .endif
        jsr screen_tick
        jmp @ticked
@play:
.endif
.if SHELL_PAUSE
        bcc @tick
  .if PAGE_STATUS
        inc page_all
        jsr page_pause
  .else
        ldx #TEXT_PAUSE
        jsr text_print
  .endif
@paused:
        lda input_taps          ; Any control ends the pause.
        beq @paused
        bne shell_resume
.endif
@tick:  jsr tick
.if GLIDE_ACTORS
        inc glide_due
.endif
@ticked:
        jsr shell_follow
.if ART_ANIMATED
  .if PICTURES
        bit picture_shows       ; Some tiles are put away.
        bmi @still
  .endif
        jsr art_animate
@still:
.endif
        jsr shell_show
        jmp main_loop

; Seeds the generator from the moment.
; Clobbers: A
shell_seed:
        lda CIA1_TIMER
        sta random_state
        lda CIA1_TIMER+1
        ora #$80
        sta random_state+1
        lda frame_count
        sta random_state+2
        rts

; Saves or loads, and plays sounds, as the simulation asked. If it made a request, follows that and does not return.
; Clobbers: A, X, Y
shell_follow:
.if DISK_COUNT
        disk_load_order
        beq :+
        jsr disk_serve
:
.endif
.if MUSIC_TUNES
        jsr music_follow
.elseif SOUND_COUNT
        jsr sound_start
.endif
.if SHELL_REQUESTS
        lda var_request
        beq @none
        ldx #$ff
        txs
        jmp shell_change
.endif
@none:  rts

; Shows the state after a tick.
; Clobbers: A, X, Y
shell_show:
.if WARDROBE_GROUPS || WARDROBE_SPRITES
        bit shell_screen
        bpl :+
        jsr wardrobe_update
:
.endif
.if ART_INK && !DRAW_SHADOW
        jsr art_ink
.endif
.if SHELL_SCREENS
        ldx shell_screen
        bmi @world
  .if ART_INK && DRAW_SHADOW
        jsr art_ink
        ldx shell_screen
  .endif
  .if PAGE_SCREENS && TEXT_COUNT
        jsr text_print
        ldx shell_screen
        jmp page_screen
  .elseif PAGE_SCREENS
        jmp page_screen
  .elseif TEXT_COUNT
        jmp text_print
  .else
        rts
  .endif
@world:
.endif
.if LAYERS
        jsr draw_scene
.endif
.if DRAW_MARKS
  .if VIEW_STRIP
        jsr status_show
  .endif
        jmp draw_update
.else
        jsr view_aim
        jsr draw_ask
  .if VIEW_STRIP
        jsr status_show
  .endif
        jmp draw_finish
.endif
