; The shell: its terms, its memory and the chips' registers.
;
;   strip   The top of the screen, which holds the status line.
;   split   The interrupt under the status line, which changes to the world's modes.
;   pass    One drawing of the visible cells. It runs at the end of an interrupt, which others may interrupt.
;   beat    20 ms: each PAL frame, and five of six NTSC frames.
;   axis    X is 0 for the horizontal and 1 for the vertical.
;
; The main program ticks, prints, aims the view and lists what changed.
; Interrupts scroll, draw, read the controls and play sounds.

CPU_DIRECTIONS  = $00
CPU_PORT        = $01
CPU_RAM_AND_CHIPS = $35
NMI_VECTOR      = $fffa
IRQ_VECTOR      = $fffe

VIC_CONTROL     = $d011         ; Mode, display on, 25 rows, vertical scroll.
VIC_RASTER      = $d012
VIC_SPRITES     = $d015
VIC_COLUMNS     = $d016         ; Multicolour, 40 columns, horizontal scroll.
VIC_MEMORY      = $d018
VIC_IRQ_STATUS  = $d019
VIC_IRQ_ENABLE  = $d01a
VIC_BORDER      = $d020
VIC_BACKGROUND  = $d021
VIC_SHARED_1    = $d022
VIC_SHARED_2    = $d023
VIC_FAST        = $d030
COLOUR_RAM      = $d800

SID_PITCH       = $d400         ; These six repeat every 7 bytes, for each voice.
SID_WIDTH_LOW   = $d402
SID_WIDTH_HIGH  = $d403
SID_CONTROL     = $d404
SID_ATTACK      = $d405
SID_SUSTAIN     = $d406
SID_CUTOFF      = $d415
SID_ROUTING     = $d417
SID_VOLUME      = $d418

CIA1_PORT_A     = $dc00         ; Joystick 2, and the keyboard's columns.
CIA1_PORT_B     = $dc01         ; The keyboard's rows, and joystick 1.
CIA1_DIRECTIONS_A = $dc02
CIA1_DIRECTIONS_B = $dc03
CIA1_TIMER      = $dc04
CIA1_INTERRUPTS = $dc0d
CIA1_CONTROL    = $dc0e
CIA1_CONTROL_B  = $dc0f
CIA2_PORT_A     = $dd00         ; Chooses the VIC's bank.
CIA2_DIRECTIONS_A = $dd02
CIA2_INTERRUPTS = $dd0d

; What the VIC sees lies at the addresses FRAME_TILE_SETS and so on, which codegen/src/c64.rs gives. Cells that are
; half out of sight, and chunks at the edge, reach a few bytes to each side of FRAME_MATRIX.
.segment "HIGH"
frame_video:    .res $fff8 - $e000
.assert frame_video = $e000, error, "the shell must have HIGH to itself"

; Bits of shell_mode.
SHELL_SPLITS    = $80           ; The world is on the screen.
SHELL_DRAWS     = $40           ; Interrupts may move the view and draw.

; Values of draw_wanted.
DRAW_CHANGES    = $80
DRAW_ALL        = $c0

.segment "ZEROPAGE"

; All of the shell's zero page that both the main program and interrupts use. It starts as zeros.
shell_shared:
shell_mode:     .res 1          ; These five are written only by the main program.
frame_control:  .res 1          ; VIC_CONTROL and VIC_COLUMNS for the top of the screen.
frame_columns:  .res 1
frame_memory:   .res 1          ; VIC_MEMORY for the world.
text_colour:    .res 1
frame_count:    .res 1          ; These two are written only by interrupts.
input_held:     .res 1
input_taps:     .res 1          ; These three are set by one side and taken by the other.
clock_beats:    .res 1
draw_wanted:    .res 1
clock_rate:     .res 1          ; Beats in 256 frames, less one. Set at start-up.
view_target:    .res 2          ; By axis, in characters. Written only by the main program.
view_at:        .res 2          ; The main program writes these four only while SHELL_DRAWS is clear.
view_heading:   .res 2          ; By axis: its sign is the way in which the view is moving.
view_speed:     .res 1          ; 256ths of a character a frame.
view_cells:     .res 2          ; The address of the top left cell.
.if DRAW_FLIPS
draw_screen:    .res 1          ; Turns frame_memory to the screen that is to show: see unrolled.s.
.endif
.if DRAW_MARKS
draw_updating:  .res 1          ; $ff while the main program makes the list; the grid then holds a whole tick.
draw_count:     .res 1          ; The list's length,
draw_queued:    .res 1          ; and how many updates have added to it.
draw_stale:     .res 1          ; Not 0 if a pass has drawn all that is on it.
.endif
.if SOUND_COUNT
voice_beats:    .res 1          ; Left of this step. While it is 0, interrupts leave the voice alone.
voice_step:     .res 1          ; The next step.
voice_end:      .res 1
voice_priority: .res 1
voice_pitch:    .res 2
                .res 1 + 7 + 6  ; The other two voices, as far apart as in the SID.
.endif
shell_shared_end:

grid_changed:   .res 1          ; The simulation's word to the display: see codegen/src/changes.rs.

; Scratch for the main program.
shell_from:     .res 2
shell_to:       .res 2
shell_count:    .res 1
shell_value:    .res 1
