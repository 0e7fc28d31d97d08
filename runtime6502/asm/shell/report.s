; Macros with which rules that know exactly what they changed tell the display. They precede the compiled rules.
;
; Where unrolled.s has made its tables, the cells go on a list of their own. Elsewhere their chunks are marked.

; As many as the list holds on NTSC, in a game that has all else that the interrupt below the picture may do.
DRAW_MOST_REPORTS = 44

; In:       A = how many cells are about to be reported, or 255 for more
; Out:      C set if they are too many: report none, since the display will look at all
; Clobbers: A
.macro changed_reserve
        .local many, done
  .if DRAW_REPORTS
        clc
        adc draw_reported
        bcs many
        cmp #DRAW_MOST_REPORTS + 1
        bcc done
  .elseif DRAW_MARKS
        cmp #255
        bcs many
        lda grid_changed
        ora #1
        sta grid_changed
        bcc done
  .endif
many:   lda #$80
        sta grid_changed
        sec
done:
.endmacro

; In:       X, A = the cell's address, low and high
; Clobbers: A, Y
.macro changed_cell
  .if DRAW_REPORTS
        ldy draw_reported
        sta draw_report_highs,y
        txa
        sta draw_report_lows,y
        inc draw_reported
  .elseif DRAW_MARKS
        jsr draw_mark
  .endif
.endmacro
