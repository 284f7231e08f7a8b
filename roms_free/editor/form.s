; Typing a question, its answers and the right letter.

        .code
; Takes one new question after another, until the person goes back.
.proc add_questions
        jsr after_last_record
        jsr empty_fields
        jsr fill_in
        bcc add_questions
        jmp stay_in_file
.endproc

.proc edit_question
        jsr unpack_record
.endproc                ; runs on

; Lets the person change the fields, and stores them at the record in hand.
; Carry is set if they go back instead.
.proc fill_in
        jsr draw_page
        jsr draw_status
        lda #LOW_LINE
        sta blank
        jsr draw_fields
        lda #0
        sta touched
        ldx #QUESTION

resume: stx field
        jsr clear_keys
        print {KEY, "RETURN", MEANS, " Next  ", KEY, "CRSR", MEANS, " Move  "}
        print {KEY, "DEL", MEANS, " Rub out"}
        print {AT, KEYS_ROW + 1, 0, KEY, BACK_ARROW, MEANS, " Stop typing, to read or save"}
        ldx field
edit:   jsr edit_field
        ldx field
        on STOP, leave
        on UP, up
        inx
        cpx #ANSWER_C
        bcc edit
        bne finish
        lda lengths + ANSWER_C  ; a question of four lines has no third answer
        bne edit
        lda lengths + QUESTION
        cmp #LONGEST_WITH_THREE + 1
        bcc edit

finish: jsr check_fields
        bcs edit
        jsr ask_right_answer
        ldx #QUESTION
        bcs resume
        jsr store_record
        ldx #QUESTION
        jcs resume
        rts

up:     dex
        bpl edit
        inx
        beq edit

leave:  lda touched
        beq :+
        call_with complain, "This question is not finished. Drop whatyou typed in it?"
        jsr confirm
        bcc :+
        jsr clear_message
        ldx field
        jmp resume
:       sec
        rts
.endproc

; Sets `right_answer`. Carry is set if the person goes back to the fields.
.proc ask_right_answer
        jsr clear_message
        print {INK + YELLOW, "Which answer is right?"}
        jsr clear_keys
        print {KEY, "A", MEANS, " ", KEY, "B", MEANS, " "}
        lda lengths + ANSWER_C
        beq :+
        print {KEY, "C", MEANS, " "}
:       print {"The right one  ", KEY, BACK_ARROW, MEANS, " Back"}
wait:   jsr get_command
        on STOP, back
        on UP, back
        cmp #RETURN
        bne :+
        lda right_answer        ; as it was, when editing
        bcs check
:       sec
        sbc #'a'
check:  jsr check_right_answer
        bcs wait
        sta right_answer
        rts
back:   jsr clear_message
        sec
        rts
.endproc
