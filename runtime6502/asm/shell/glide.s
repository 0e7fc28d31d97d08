; Finds the cells that glide, after each tick. codegen/src/picture/actors.rs does the same natively.
;
;   actor   A way to look and move, numbered in fours from 4. A pose is an actor plus its facing: right, down, left, up.
;   stage   The cells in which actors are looked for: the view at the end of its last glide, and a margin.
;   entry   An actor in a cell. The first sixteen are two casts, and the others those that this tick found.
;   cast    The eight entries that have the sprites. Interrupts show one while the main program makes the other.
;   way     Along an axis, where an entry has come from: 0 the cell before, 1 nowhere, 2 the cell after.
;
; The rules know nothing of this. A sprite's cell holds what lies under it only while the screen is brought up to date.

GLIDE_SPRITES   = 8
GLIDE_FOUND     = 2 * GLIDE_SPRITES     ; The first entry that is in no cast.
GLIDE_ENTRIES   = GLIDE_FOUND + GLIDE_MOST_FOUND
GLIDE_AGAIN     = 1             ; In glide_was: make an entry even if the cell has not changed.

.segment "BSS"
        .align 256
glide_was:      .res 256 * SCENE_PAGES  ; Each cell's actor when it was last on the stage.
GLIDE_TO_WAS    = >(glide_was - SCENE)

glide_xs:       .res GLIDE_ENTRIES      ; The low bytes of the cell's column and row, and its address.
glide_ys:       .res GLIDE_ENTRIES
glide_lows:     .res GLIDE_ENTRIES
glide_highs:    .res GLIDE_ENTRIES
glide_poses:    .res GLIDE_ENTRIES      ; 0 in a cast: the sprite is not used.
glide_ways_x:   .res GLIDE_ENTRIES
glide_ways_y:   .res GLIDE_ENTRIES
glide_lefts:    .res GLIDE_ENTRIES      ; 256ths of a cell that it has still to go, now and at the next tick.
glide_ends:     .res GLIDE_ENTRIES
glide_keys:     .res GLIDE_ENTRIES      ; At first not 0 if it is new in its cell; then its claim to a sprite.
glide_bytes:    .res GLIDE_FOUND        ; What its cell really holds.

glide_gone_xs:  .res GLIDE_MOST_GONE    ; The cells that an actor has left.
glide_gone_ys:  .res GLIDE_MOST_GONE
glide_gone_actors: .res GLIDE_MOST_GONE
glide_gone:     .res 1          ; How many those are,
glide_found:    .res 1          ; and the entry after the last.
glide_first:    .res 4          ; The stage's first cell, as a pair of aim_wide.s,
glide_size:     .res 2          ; and by axis its size.
glide_goal:     .res 4          ; What view_goal was for that stage.
glide_x:        .res 1          ; The cell and the actor at hand.
glide_y:        .res 1
glide_at:       .res 2
glide_actor:    .res 1
glide_ms:       .res 2          ; The tick_ms that glide_rates are for.
glide_due:      .res 1          ; Not 0 if the world has changed since the last cast was made.
glide_newest:   .res 1          ; That cast's first entry.
; What sprites.s keeps follows, and is cleared with all this.
GLIDE_PAGES     = (sprite_memory_end - glide_was) / 256

.segment "CODE"

; Forgets all actors, before a world comes on the screen.
; Clobbers: A, X, Y
glide_enter:
        lda #>glide_was
        sta shell_to+1
        lda #0
        sta shell_to
        tay
        ldx #GLIDE_PAGES
@clear: sta (shell_to),y
        iny
        bne @clear
        inc shell_to+1
        dex
        bne @clear
        inc glide_due

; Works out glide_rates, so that each actor takes its number of ticks to cross a cell.
; Clobbers: A, X, Y
glide_pace:
        glide_load_ms_low
        sta glide_ms
        glide_load_ms_high
        sta glide_ms+1
        ldx #<(255 * CLOCK_BEAT_MS - 1)
        ldy #>(255 * CLOCK_BEAT_MS - 1)
        lda clock_rate
        cmp #255
        beq :+
        ldx #<(255 * GLIDE_NTSC_FRAME_MS - 1)
        ldy #>(255 * GLIDE_NTSC_FRAME_MS - 1)
:       lda #0
        sta shell_value
@count: inc shell_value         ; Divides, rounding up.
        lda shell_value
        cmp #255
        beq @actors
        txa
        sec
        sbc glide_ms
        tax
        tya
        sbc glide_ms+1
        tay
        bcs @count
@actors:
        ldx #4 * GLIDE_ACTORS
@actor: ldy #0
        lda shell_value
        sec
        sbc #1
@share: iny
        sbc glide_ticks,x
        bcs @share
        tya
        sta glide_rates,x
        dex
        dex
        dex
        dex
        bne @actor
        rts

; Makes the next cast if one is due, and puts in its cells what lies under them.
; Clobbers: A, X, Y
glide_hide:
        lda glide_due
        beq @hide
        jsr glide_step
@hide:  ldx glide_newest
@entry: jsr glide_point
        beq @next
        lda (shell_from),y
        sta glide_bytes,x
        tay
        lda glide_unders,y
        ldy #0
        sta (shell_from),y
@next:  inx
        txa
        and #GLIDE_SPRITES - 1
        bne @entry
        rts

; Undoes glide_hide.
; Clobbers: A, X, Y
glide_restore:
        ldx glide_newest
@entry: jsr glide_point
        beq @next
        lda glide_bytes,x
        sta (shell_from),y
@next:  inx
        txa
        and #GLIDE_SPRITES - 1
        bne @entry

; If the view has jumped by 128 characters, the cast is out of sight, but its low bytes could put it in sight again.
        ldx #1
@axis:  sec
        lda view_goal,x
        sbc glide_goal,x
        tay
        lda view_goal+2,x
        sbc glide_goal+2,x
        cpy #$80
        adc #0
        bne @dismiss
        dex
        bpl @axis
        rts
@dismiss:
        ldx glide_newest
        ldy #GLIDE_SPRITES
        lda #0
@pose:  sta glide_poses,x
        inx
        dey
        bne @pose
        rts

; In:       X = an entry of a cast
; Out:      shell_from = its cell; Y = 0; Z set if it is not used
glide_point:
        lda glide_lows,x
        sta shell_from
        lda glide_highs,x
        sta shell_from+1
        ldy #0
        lda glide_poses,x
        rts

; Makes the next cast.
; Clobbers: A, X, Y
glide_step:
        lda sprite_state        ; The one before the last may still show.
        bne glide_step
        sta sprite_ready
        sta glide_due
        sta glide_gone
        lda #GLIDE_FOUND
        sta glide_found
.if GLIDE_PACE_VARIES
        glide_load_ms_low
        cmp glide_ms
        bne @pace
        glide_load_ms_high
        cmp glide_ms+1
        beq @paced
@pace:  jsr glide_pace
@paced:
.endif
        jsr glide_find_stage
        jsr glide_search
        jsr glide_choose
        lda #SPRITE_MADE
        sta sprite_state
        lda grid_changed
        ora #GLIDE_CHANGED
        sta grid_changed
        rts

; Out:      glide_first, glide_size; shell_from = the address of the first cell
; Clobbers: A, X, Y
glide_find_stage:
        ldx #1
@axis:  lda view_goal,x
        sta glide_goal,x
        lda view_goal+2,x
        sta glide_goal+2,x
        sec
        lda view_high,x
        sbc view_goal,x
        tay
        lda view_high+2,x
        sbc view_goal+2,x
        jsr @margin
        sta shell_count
        lda view_drawn,x
  .if ART_SCALE = 2
        asl
  .endif
        cmp view_window,x
        bcc :+
        lda view_window,x
:       clc
        adc shell_count
        sta shell_count
        lda #0                  ; There is none at the top, where a sprite cannot slide under the status line.
        cpx #1
        beq @before
        sec
        lda view_goal
        sbc view_low
        tay
        lda view_goal+2
        sbc view_low+2
        jsr @margin
@before:
        sta shell_value
        sec
        lda view_goal,x
        sbc shell_value
        sta glide_first,x
        lda view_goal+2,x
        sbc #0
        sta glide_first+2,x
        clc
        lda shell_count
        adc shell_value
  .if ART_SCALE = 2
        lsr glide_first+2,x
        ror glide_first,x
        adc #1
        lsr
  .endif
        sta glide_size,x
        dex
        bpl @axis
  .if ART_SCALE = 2
        lda view_goal+1         ; Nor is a row on the stage that is half under it.
        lsr
        bcc @placed
        dec glide_size+1
        inc glide_first+1
        bne @placed
        inc glide_first+3
@placed:
  .endif
        lda glide_first
        sta shell_from
        clc
        lda glide_first+2
        adc #>SCENE
        sta shell_from+1
        lda #<SCENE_STRIDE
        sta shell_to
        lda #>SCENE_STRIDE
        sta shell_to+1
        lda glide_first+1
        sta glide_y
@bit:   lsr glide_first+3
        ror glide_first+1
        bcc @double
        clc
        lda shell_from
        adc shell_to
        sta shell_from
        lda shell_from+1
        adc shell_to+1
        sta shell_from+1
@double:
        asl shell_to
        rol shell_to+1
        lda glide_first+1
        ora glide_first+3
        bne @bit
        rts

; In:       Y, A = the characters that the view could still move, low and high
; Out:      A = as many of them as the margin has
@margin:
        bne @whole
        tya
        cmp glide_margins,x
        bcc @less
@whole: lda glide_margins,x
@less:  rts

; Compares the stage with glide_was, each row from the right.
; In:       what glide_find_stage gives; glide_y = the first row
; Clobbers: A, X, Y
glide_search:
        lda shell_from
        sta @cell+1
        sta shell_to
        lda shell_from+1
        sta @cell+2
        clc
        adc #GLIDE_TO_WAS
        sta shell_to+1
        ldy glide_size
        dey
@cell:  ldx a:$0000,y
        lda glide_actors,x
        cmp (shell_to),y
        beq @next
        jsr glide_note
@next:  dey
        bpl @cell
        clc
        lda shell_from
        adc #<SCENE_STRIDE
        sta shell_from
        lda shell_from+1
        adc #>SCENE_STRIDE
        sta shell_from+1
        inc glide_y
        dec glide_size+1
        bne glide_search
        rts

; Notes who has left a cell, and who is there.
; In:       A = its actor, or 0; Y = its distance from shell_from and shell_to
; Clobbers: A, X
glide_note:
        sta glide_actor
        tya
        clc
        adc glide_first
        sta glide_x
        lda (shell_to),y
        and #$fc
        sta shell_value
        beq @here
        cmp glide_actor
        beq @here
        ldx glide_gone
        cpx #GLIDE_MOST_GONE
        bcs @here
        inc glide_gone
        sta glide_gone_actors,x
        lda glide_x
        sta glide_gone_xs,x
        lda glide_y
        sta glide_gone_ys,x
@here:  lda glide_actor
        sta (shell_to),y
        beq @done
        tax
        ora glide_stays,x
        sta (shell_to),y
        tya
        clc
        adc shell_from
        sta glide_at
        lda shell_from+1
        adc #0
        sta glide_at+1
        jsr glide_add
        bcs @done
        lda shell_value
        eor glide_actor
        sta glide_keys,x
@done:  rts

; Makes an entry for the cell and the actor at hand, which has not moved.
; Out:      X = the entry; C set if there is no room
; Clobbers: A
glide_add:
        ldx glide_found
        cpx #GLIDE_ENTRIES
        bcs @full
        inc glide_found
        lda glide_x
        sta glide_xs,x
        lda glide_y
        sta glide_ys,x
        lda glide_at
        sta glide_lows,x
        lda glide_at+1
        sta glide_highs,x
        lda glide_actor
        sta glide_poses,x
        lda #1
        sta glide_ways_x,x
        sta glide_ways_y,x
        lsr
        sta glide_keys,x
        clc
@full:  rts
