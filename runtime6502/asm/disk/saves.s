; Saving and loading: which of the two files to use, and what one holds. docs/shipping.md has the format.
;
; The files take turns, so that a save never touches the newest good one. A file's values pass through disk_values,
; and reach the variables only when all of it has proved sound.
;
; Given, for each of the DISK_COUNT variables: disk_tag_0 to _2, disk_address_low and _high, and disk_kinds.
; The last is an index into disk_ranges, where a kind has 3 bytes of lowest, 3 of highest, and its size in bytes.

DISK_LOAD       = 1
DISK_SAVE       = 2

; Outcomes, as the variable `disk` holds them.
DISK_OK         = 0
DISK_EMPTY      = 1
DISK_DAMAGED    = 2
DISK_ABSENT     = 3
DISK_PROTECTED  = 4
DISK_FULL       = 5

DISK_FORMAT     = 1
DISK_FIRST_FILE = $31           ; The last letter of its name: "1", and for the other "2".
DISK_OTHER_FILE = 3             ; Turns either into the other.

.segment "BSS"
disk_values:    .res 3 * DISK_COUNT     ; All low bytes, then all middle ones, then all high ones.
disk_record:    .res 6          ; A tag and a value.
disk_header:    .res 4          ; Format, version, serial number, count of records.
disk_index:     .res 1
disk_newest:    .res 1          ; The serial number of the newest good file,
disk_spare:     .res 1          ; and the other file.
disk_outcome:   .res 1

.segment "CODE"

; Does what a rule has ordered, behind a blank screen, and tells the rules how it went.
; In:       A = DISK_LOAD or DISK_SAVE
; Clobbers: A, X, Y
disk_serve:
        disk_store_order
        ldx frame_count
@frame: cpx frame_count
        beq @frame
        lda VIC_SPRITES         ; They would upset the bus's timing.
        pha
        lda #0
        sta VIC_IRQ_ENABLE
        sta VIC_CONTROL
        sta VIC_SPRITES
        sta SID_CONTROL
        sta SID_CONTROL+7
        sta SID_CONTROL+14
        jsr disk_follow
        disk_store_outcome
        pla
        sta VIC_SPRITES
        lda #0
        disk_store_order
        sta clock_beats
        lda #1
        sta VIC_IRQ_STATUS
        sta VIC_IRQ_ENABLE
disk_served:
        rts

; Out:      A = the outcome
disk_follow:
        lda #DISK_EMPTY
        sta disk_outcome
        lda #0
        sta disk_newest
        lda #DISK_FIRST_FILE
        sta disk_spare
        jsr disk_consider
        bcs @done
        lda #DISK_FIRST_FILE ^ DISK_OTHER_FILE
        jsr disk_consider
        bcs @done
        disk_load_order
        cmp #DISK_SAVE
        lda disk_outcome
        bcc @done
        lda disk_spare
        sta file_letter
        jsr disk_pack
        jmp disk_write
@done:  rts

; Reads one of the two files. If it is the newest good one so far, notes that, and for a load takes its values.
; In:       A = the file
; Out:      C set and A = the outcome, if there is no going on
disk_consider:
        sta file_letter
        jsr disk_pack
        jsr disk_read
        cmp #DISK_ABSENT
        bcs @stop
        ldx disk_outcome
        cmp #DISK_OK
        beq @good
        cpx #DISK_EMPTY         ; An earlier file, good or damaged, says more.
        bne @done
        sta disk_outcome
        beq @done
@good:  lda disk_header+2
        cpx #DISK_OK
        bne @newest
        cmp disk_newest         ; The numbers go round.
        bmi @done
@newest:
        sta disk_newest
        lda #DISK_OK
        sta disk_outcome
        lda file_letter
        eor #DISK_OTHER_FILE
        sta disk_spare
        disk_load_order
        cmp #DISK_LOAD
        bne @done
        jsr disk_unpack
@done:  clc
@stop:  rts

; Copies the variables to disk_values.
disk_pack:
        ldx #DISK_COUNT
@next:  jsr disk_point
        lda (shell_from),y
        sta disk_values-1,x
        tya
        sta disk_values-1 + DISK_COUNT,x
        sta disk_values-1 + 2 * DISK_COUNT,x
        iny
        cpy shell_count
        beq @done
        lda (shell_from),y
        sta disk_values-1 + DISK_COUNT,x
        iny
        cpy shell_count
        beq @done
        lda (shell_from),y
        sta disk_values-1 + 2 * DISK_COUNT,x
@done:  dex
        bne @next
        rts

; Copies disk_values to the variables.
disk_unpack:
        ldx #DISK_COUNT
@next:  jsr disk_point
        lda disk_values-1,x
        sta (shell_from),y
        iny
        cpy shell_count
        beq @done
        lda disk_values-1 + DISK_COUNT,x
        sta (shell_from),y
        iny
        cpy shell_count
        beq @done
        lda disk_values-1 + 2 * DISK_COUNT,x
        sta (shell_from),y
@done:  dex
        bne @next
        rts

; In:       X = a variable's place among those saved, from 1
; Out:      shell_from points at it; shell_count = its size; Y = 0
disk_point:
        lda disk_address_low-1,x
        sta shell_from
        lda disk_address_high-1,x
        sta shell_from+1
        ldy disk_kinds-1,x
        lda disk_ranges+6,y
        sta shell_count
        ldy #0
        rts

; Reads the file of file_letter into disk_header and disk_values.
; Out:      A = the outcome
disk_read:
        jsr bus_begin
        lda #FILE_READ
        jsr file_open
        lda #FILE_DATA
        jsr bus_talk
        ldx #0
@header:
        jsr file_get
        sta disk_header,x
        inx
        cpx #4
        bne @header
        sta disk_index
        tax
        beq @check
@record:
        ldx #0
@byte:  jsr file_get
        sta disk_record,x
        inx
        cpx #6
        bne @byte
        jsr disk_accept
        dec disk_index
        bne @record
@check: jsr file_get             ; With its own two bytes, a sound file's checksum comes to 0.
        jsr file_get
        jsr bus_untalk
        jsr file_close
        lda disk_header
        eor #DISK_FORMAT
        ora file_checksum
        ora file_checksum+1
        bne @damaged
        lda disk_header+1
        eor #DISK_VERSION
        beq @done
        lda #DISK_EMPTY
@done:  rts
@damaged:
        lda #DISK_DAMAGED
        rts

; Takes the value in disk_record, if this game has its variable and that can hold it.
disk_accept:
        ldx #DISK_COUNT
@find:  lda disk_record
        cmp disk_tag_0-1,x
        bne @other
        lda disk_record+1
        cmp disk_tag_1-1,x
        bne @other
        lda disk_record+2
        cmp disk_tag_2-1,x
        beq @found
@other: dex
        bne @find
@done:  rts
@found: ldy disk_kinds-1,x
        lda disk_record+3
        cmp disk_ranges,y
        lda disk_record+4
        sbc disk_ranges+1,y
        lda disk_record+5
        sbc disk_ranges+2,y
        bcc @done
        lda disk_ranges+3,y
        cmp disk_record+3
        lda disk_ranges+4,y
        sbc disk_record+4
        lda disk_ranges+5,y
        sbc disk_record+5
        bcc @done
        lda disk_record+3
        sta disk_values-1,x
        lda disk_record+4
        sta disk_values-1 + DISK_COUNT,x
        lda disk_record+5
        sta disk_values-1 + 2 * DISK_COUNT,x
        rts

; Writes disk_values as the file of file_letter, in place of any that is there.
; Out:      A = the outcome
disk_write:
        jsr bus_begin
        jsr file_scratch
        lda #FILE_WRITE
        jsr file_open
        lda #FILE_DATA
        jsr bus_listen
        lda #DISK_FORMAT
        jsr file_put
        lda #DISK_VERSION
        jsr file_put
        ldx disk_newest
        inx
        txa
        jsr file_put
        lda #DISK_COUNT
        jsr file_put
        ldx #0
@record:
        lda disk_tag_0,x
        jsr file_put
        lda disk_tag_1,x
        jsr file_put
        lda disk_tag_2,x
        jsr file_put
        lda disk_values,x
        jsr file_put
        lda disk_values + DISK_COUNT,x
        jsr file_put
        lda disk_values + 2 * DISK_COUNT,x
        jsr file_put
        inx
        cpx #DISK_COUNT
        bne @record
        ldx file_checksum
        lda file_checksum+1
        jsr file_put
        txa
        sec
        jsr bus_send
        lda bus_status
        pha
        jsr bus_unlisten
        jsr file_check
        jsr file_close
        jsr file_check           ; Closing writes the last block, which may not fit.
        pla
        beq @done
        lda #DISK_DAMAGED
@done:  rts
