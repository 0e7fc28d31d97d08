; One file at a time on a Commodore drive, with a checksum of the bytes that pass.
;
; A routine here that meets an error closes the file and ends the job, by bus_abort.

; Secondary addresses.
FILE_DATA       = $62
FILE_COMMANDS   = $6f
FILE_CLOSE      = $e2
FILE_OPEN       = $f2

FILE_READ       = $52           ; "R"
FILE_WRITE      = $57           ; "W"

.segment "DATA"

; The command that scratches the file. From its second letter, and with a mode, it is what opens the file.
file_command:   .byte $53, $30, $3a     ; "S0:"
                disk_name
                .byte $2e               ; "."
file_letter:    .byte 0
file_command_end:
                .byte $2c, $53, $2c     ; ",S,"
file_mode:      .byte 0
file_name_end:

.segment "BSS"
file_checksum:  .res 2
file_limit:     .res 1
file_error:     .res 1

.segment "CODE"

; In:       A = FILE_READ or FILE_WRITE
file_open:
        sta file_mode
        lda #$ff                ; Not 0, so that a file of zeros is not sound.
        sta file_checksum
        sta file_checksum+1
        lda #FILE_OPEN
        jsr bus_listen
        ldx #1
        lda #file_name_end - file_command
        bne file_send

; Removes the file, if it is there.
file_scratch:
        lda #FILE_COMMANDS
        jsr bus_listen
        ldx #0
        lda #file_command_end - file_command

; In:       X and A = where in file_command to begin and to end
file_send:
        sta file_limit
@next:  lda file_command,x
        inx
        cpx file_limit
        jsr bus_send
        cpx file_limit
        bne @next
        bit bus_status
        bmi file_absent
        jsr bus_unlisten

; Reads the drive's status, of which the first two digits matter.
file_check:
        lda #FILE_COMMANDS
        jsr bus_talk
        jsr bus_receive
        asl
        asl
        asl
        asl
        sta file_error
        jsr bus_receive
        and #$0f
        ora file_error
        sta file_error
        ldx #0
@rest:  lda bus_status
        bmi file_absent
        bne @told
        jsr bus_receive
        dex
        bne @rest
@told:  jsr bus_untalk
        lda file_error
        cmp #$20
        bcs @error
        rts
@error: jsr file_close
        ldx #file_errors_end - file_errors
        lda file_mode
        cmp #FILE_WRITE
        beq @known
        dex
@known: lda file_error
@find:  cmp file_errors-1,x
        beq @found
        dex
        bne @find
@found: lda file_outcomes,x
        jmp bus_abort
file_absent:
        jmp bus_absent

; The drive's numbers for errors, in decimal digits, and what they come to. Any other comes to the first outcome.
; The last, "no such sector", counts only in writing: so VICE's virtual drive says that no block is free.
file_errors:    .byte $26, $62, $72, $74, $67
file_errors_end:
file_outcomes:  .byte DISK_DAMAGED, DISK_PROTECTED, DISK_EMPTY, DISK_FULL, DISK_ABSENT, DISK_FULL

file_close:
        lda #FILE_CLOSE
        jsr bus_listen
        jmp bus_unlisten

; Out:      A = the next byte
; Clobbers: Y
file_get:
        lda bus_status
        beq @more
        jsr bus_untalk
        jsr file_close
        lda #DISK_DAMAGED
        jmp bus_abort
@more:  jsr bus_receive

; Adds a byte to the checksum, a CRC with the polynomial $1021.
; In:       A = the byte, which is kept
; Clobbers: Y
file_sum:
        pha
        eor file_checksum+1
        ldy #8
@bit:   asl file_checksum
        rol
        bcc @next
        eor #$10
        pha
        lda file_checksum
        eor #$21
        sta file_checksum
        pla
@next:  dey
        bne @bit
        sta file_checksum+1
        pla
        rts

; Writes a byte that is not the last. A drive that has met an error stops listening, and file_check then tells why.
; In:       A = the byte
; Clobbers: A, Y
file_put:
        jsr file_sum
        clc
        jmp bus_send
