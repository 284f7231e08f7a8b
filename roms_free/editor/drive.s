; Talking to the disk drive: its command channel, and one file at a time.

DATA_FILE       = 2
COMMAND_FILE    = 15
FIRST_DRIVE     = 8
FIRST_ERROR     = 20    ; the drive's lower numbers are only news
FILE_EXISTS     = 63
NO_ANSWER       = $FF
THE_NAME        = $01   ; in a text for the drive, stands for the file's name

        .bss
device:         .res 1
request:        .res 42
request_length: .res 1
report:         .res COLUMNS + 1        ; the drive's words for its last error, ending with a zero
report_number:  .res 1

        .rodata
prefix:         .byte "quest."
PREFIX_LENGTH = * - prefix

        .code
; Takes the drive that we were loaded from.
.proc choose_drive
        lda LAST_DEVICE
        cmp #FIRST_DRIVE
        bcs :+
        lda #FIRST_DRIVE
:       sta device
        rts
.endproc

; Copies the text at A and X to `request`, with the file's name filled in.
.proc make_request
        sta text
        stx text + 1
        ldy #0
        sty request_length
next:   lda (text),y
        beq done
        iny
        cmp #THE_NAME
        beq whole_name
        jsr append
        jmp next
whole_name:
        tya
        pha
        ldy #0
:       lda prefix,y
        jsr append
        iny
        cpy #PREFIX_LENGTH
        bne :-
        ldy #0
:       cpy lengths + NAME
        beq :+
        lda name,y
        jsr append
        iny
        bne :-
:       pla
        tay
        bne next
append: ldx request_length
        sta request,x
        inc request_length
done:   rts
.endproc

; Opens file A on secondary address Y, under the name in `request`.
.proc open_request
        ldx device
        jsr SETLFS
        lda request_length
        ldx #<request
        ldy #>request
        jsr SETNAM
        jmp OPEN
.endproc

; Opens the command channel and has the drive look at its disk, which may be a new one.
; Whether or not this fails, `close_drive` must follow.
.proc open_drive
        call_with make_request, "i0"
        lda #COMMAND_FILE
        tay
        jsr open_request
        bcs no_answer
        jmp check_drive
.endproc

; Keeps carry.
.proc close_drive
        php
        jsr close_file
        lda #COMMAND_FILE
        jsr CLOSE
        plp
        rts
.endproc

; Opens the data file under the name at A and X, on secondary address Y.
.proc open_file
        sty kept_y
        jsr make_request
        lda #DATA_FILE
        ldy kept_y
        jsr open_request
        bcs no_answer
        jmp check_drive
.endproc

.proc close_file
        jsr CLRCHN
        lda #DATA_FILE
        jmp CLOSE
.endproc

.proc no_answer
        jsr CLRCHN
        lda #NO_ANSWER
        sta report_number
        call_with complain, "The drive does not answer. Is it on?"
        rts
.endproc

; Sends the command at A and X, without looking at how it went.
.proc send_command
        jsr make_request
        ldx #COMMAND_FILE
        jsr CHKOUT
        bcs done
        ldy #0
:       lda request,y
        jsr CHROUT
        iny
        cpy request_length
        bne :-
done:   jmp CLRCHN
.endproc

; Asks the drive how its last job went, and shows its answer if that is an error.
.proc check_drive
        jsr CLRCHN
        ldx #COMMAND_FILE
        jsr CHKIN
        bcs no_answer
        lda #0
        sta request_length
next:   jsr CHRIN
        cmp #RETURN
        beq ended
        ldx request_length
        sta report,x
        inx
        stx request_length
        cpx #COLUMNS
        beq ended
        jsr READST
        beq next
ended:  jsr CLRCHN
        ldx request_length
        cpx #2
        bcc no_answer
        lda #0
        sta report,x

        lda report              ; ten times the first digit, plus the second
        and #$0F
        asl
        sta report_number
        asl
        asl
        adc report_number
        adc report + 1
        sec
        sbc #'0'
        sta report_number
        cmp #FIRST_ERROR
        bcc done

        call_with complain, "Drive: "
        ldx #0
:       lda report,x
        beq :+
        jsr put_capital
        inx
        cpx #COLUMNS - .strlen("Drive: ")
        bne :-
:       sec
done:   rts
.endproc
