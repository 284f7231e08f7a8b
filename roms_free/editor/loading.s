; Reading a question file into memory, as tidy PETSCII however it was written.

        .bss
previous_byte:  .res 1
ascii_lead:     .res 2          ; ASCII's small letters less PETSCII's, signed

        .code
; Loads the file that the name field names.
.proc load_file
        jsr empty_file
        jsr open_drive
        bcs done
        ldy #DATA_FILE
        call_with open_file, {"0:", THE_NAME, ",s,r"}
        bcs done
        jsr read_bytes
        bcs done
        jsr check_drive
        bcs done
        jsr tidy_letters
        clc
done:   jmp close_drive
.endproc

.proc read_bytes
        set_word target, buffer
        set_word ascii_lead, 0
        lda #RETURN
        sta previous_byte
        ldx #DATA_FILE
        jsr CHKIN
        jcs no_answer
next:   jsr CHRIN
        jsr take_byte
        lda target
        cmp #<(buffer + BUFFER_SIZE - 1)
        lda target + 1
        sbc #>(buffer + BUFFER_SIZE - 1)
        bcs too_long
        jsr READST
        beq next
        lda #RETURN
        jsr take_byte
        copy_word file_end, target
        clc
        rts
too_long:
        call_with complain, "That file is far past the 16,000 bytes  that the game allows."
        rts
.endproc

; Adds A at `target`, leaving out control codes and empty records.
.proc take_byte
        cmp #SHIFTED_SPACE
        bne :+
        lda #' '
:       cmp #LINE_FEED
        beq line_end
        tax
        and #<~SHIFTED
        cmp #RETURN
        beq line_end
        cmp #' '
        bcc done
        jsr weigh_letter
        txa
store:  sta previous_byte
        ldy #0
        sta (target),y
        inc_word target
done:   rts
line_end:
        lda #RETURN
        cmp previous_byte
        beq done
        inc_word record_count
        jmp store
.endproc

; Counts the byte in X for ASCII or against it, if it is a letter. Keeps X.
.proc weigh_letter
        txa
        jsr check_letter
        bcs done
        txa
        and #$20
        beq petscii
        inc_word ascii_lead
done:   rts
petscii:
        dec_word ascii_lead
        rts
.endproc

; Clears carry if A is in $41-$5A or $61-$7A.
.proc check_letter
        and #<~$20
        sec
        sbc #$41
        cmp #26
        rts
.endproc

; In ASCII $41-$5A are capitals and $61-$7A small. In PETSCII $61-$7A are a second set of capitals.
.proc tidy_letters
        set_word source, buffer
        ldy #0
next:   compare_words source, file_end
        beq done
        lda (source),y
        jsr check_letter
        bcs skip
        lda (source),y
        bit ascii_lead + 1
        bmi :+
        eor #$20
:       cmp #$60
        bcc :+
        eor #$20 | SHIFTED
:       sta (source),y
skip:   inc_word source
        jmp next
done:   rts
.endproc
