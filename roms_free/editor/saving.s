; Writing the file to the disk. Whatever goes wrong, it is still in memory afterwards.

; A file that replaces another is written whole under this name first, so a full disk cannot cost
; the old one. The drive's own "@" is not used, since a 1541 may damage the disk with it.
.define DRAFT "editor.draft"

        .bss
replacing:      .res 1

        .code
; Saves under the name in the name field, asking what to do if that is taken.
.proc save_file
        lda record_count
        ora record_count + 1
        bne :+
        call_with complain, "There is no question to save yet."
        rts
:       jsr measure_room
        bcc try
        call_with complain, "The file is past 16,000 bytes. Delete   some questions first."
        rts

try:    lda #0
        jsr write_to_disk
        bcc saved
        lda report_number
        cmp #FILE_EXISTS
        jne failed
        call_with complain, "The disk already has a file of that name"
        jsr clear_keys
        print {KEY, "R", MEANS, " Replace it  ", KEY, "N", MEANS, " New name  "}
        print {KEY, BACK_ARROW, MEANS, " Back"}
wait:   jsr get_command
        on 'r', replace
        on 'n', rename
        cmp #STOP
        bne wait
        jmp clear_message
rename: jsr ask_name
        php
        jsr draw_question_page
        plp
        bcc try
        rts
replace:
        lda #1
        jsr write_to_disk
        bcs failed

saved:  lda #0
        sta unsaved
        jsr clear_message
        print "Saved."
        rts
failed: print {AT, MESSAGE_ROW + 1, 0, INK + YELLOW, "Your work is safe here. Try another disk"}
        rts
.endproc

; Writes the file; in place of one of the same name if A is not zero.
.proc write_to_disk
        sta replacing
        jsr clear_message
        print "Saving..."
        jsr open_drive
        bcs done
        ldy #DATA_FILE
        lda replacing
        bne by_draft

        call_with open_file, {"0:", THE_NAME, ",s,w"}
        bcs done
        jsr write_bytes
        bcc done
        call_with send_command, {"s0:", THE_NAME}       ; half a file would block the name
        sec
done:   jmp close_drive

by_draft:
        call_with open_file, {"0:", DRAFT, ",s,w"}
        bcs done
        jsr write_bytes
        bcs drop_draft
        call_with send_command, {"s0:", THE_NAME}
        jsr check_drive
        bcs done
        call_with send_command, {"r0:", THE_NAME, "=0:", DRAFT}
        jsr check_drive
        bcc done
        lda report_number       ; a locked file is not scratched, and so still has the name
        cmp #FILE_EXISTS
        sec
        bne done
drop_draft:
        call_with send_command, {"s0:", DRAFT}
        sec
        bcs done
.endproc

; Writes the buffer to the open data file, and closes it.
.proc write_bytes
        ldx #DATA_FILE
        jsr CHKOUT
        jcs no_answer
        set_word source, buffer
next:   ldy #0
        lda (source),y
        jsr CHROUT
        inc_word source
        compare_words source, file_end
        bne next
        jsr check_drive
        php
        jsr close_file
        plp
        jcc check_drive         ; the last block is written only on closing
        rts
.endproc
