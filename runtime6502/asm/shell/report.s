; Macros with which rules that know exactly what they changed tell the display. They precede the compiled rules.

; In:       A = how many cells are about to be reported, or 255 for more
; Out:      C set if they are too many: report none, since the display will look at all
; Clobbers: A
.macro changed_reserve
        sec
        ror grid_changed
        sec
.endmacro

; In:       X, A = the cell's address, low and high
; Clobbers: A, Y
.macro changed_cell
.endmacro
