; Paging through the file in memory, a question at a time.

        .code
; Returns when the person leaves the file.
.proc pager
show:   jsr draw_question_page
keys:   jsr draw_status
        jsr clear_keys
        print {KEY, "CRSR", MEANS, " Page  ", KEY, "A", MEANS, " Add  "}
        print {KEY, "E", MEANS, " Edit  ", KEY, "D", MEANS, " Delete"}
        print {AT, KEYS_ROW + 1, 0, KEY, "S", MEANS, " Save  ", KEY, "N", MEANS, " Name  "}
        print {KEY, BACK_ARROW, MEANS, " Files"}
        lda unsaved
        beq wait
        print {AT, KEYS_ROW + 1, 31, INK + LIGHT_RED, "Not saved"}
wait:   jsr get_command
        on 'a', add
        on 's', save
        on 'n', rename
        on STOP, leave
        ldx record_count
        bne :+
        ldx record_count + 1
        beq wait
:       on 'e', edit
        on 'd', delete
        on HOME, first
        on LEFT, back
        on UP, back
        on RIGHT, onward
        on DOWN, onward
        on RETURN, onward
        on ' ', onward
        jmp wait

first:  jsr first_record
        jmp turn
back:   jsr previous_record
        jmp turn
onward: jsr next_record
turn:   jsr draw_question
        jmp wait

add:    jsr add_questions
        jmp show
edit:   jsr edit_question
        jmp show
save:   jsr save_file
        jmp keys
rename: jsr ask_name
        jmp show

delete: call_with complain, "Delete this question?"
        jsr confirm
        jcs show
        jsr remove_record
        jsr stay_in_file
        jmp show

leave:  lda unsaved
        beq done
        call_with complain, "Your changes are not saved. Leave, and  lose them?"
        jsr confirm
        jcs show
done:   rts
.endproc

; From just after the last record, steps back on to it.
.proc stay_in_file
        lda record_count
        ora record_count + 1
        jeq first_record
        compare_words record_count, record_number
        jcc previous_record
        rts
.endproc

; The file's name and the bytes left.
.proc draw_status
        ldx #STATUS_ROW
        ldy #1
        jsr clear_rows
        print {AT, STATUS_ROW, 0, INK + YELLOW, "QUEST."}
        ldx #0
        beq :++
:       lda name,x
        jsr put_capital
        inx
:       cpx lengths + NAME
        bne :--
        print {AT, STATUS_ROW, 24, INK + LIGHT_GREY}
        jsr measure_room
        bcs over
        lda room
        ldx room + 1
        jsr put_number
        print " bytes left"
        rts
over:   print {INK + LIGHT_RED, "Too long"}
        rts
.endproc

.proc draw_question_page
        jsr draw_page
        jsr draw_status
.endproc                ; runs on

; The record in hand, cut every 40 columns as the game cuts it.
.proc draw_question
        jsr clear_body
        lda record_count
        ora record_count + 1
        bne :+
        print {AT, BODY_ROW, 0, INK + LIGHT_GREY, "No questions yet."}
        rts
:       jsr unpack_record
        lda #' '
        sta blank
        jsr draw_fields
        print " of "
        lda record_count
        ldx record_count + 1
        jsr put_number

        lda overflowed
        beq :+
        call_with complain, "Too long, or too many colons."
        bcs flawed
:       jsr check_fields
        bcs done
        lda right_answer
        jsr check_right_answer
        bcc done
        call_with complain, "No answer is marked as right."
flawed: print {AT, MESSAGE_ROW + 1, 0, "The game will skip this question."}
done:   rts
.endproc

; Shows the four fields with their headings, and stops after the question's number.
.proc draw_fields
        ldx #ANSWER_C
next:   jsr take_field
        jsr draw_field
        ldx field
        beq heading
        jsr draw_letter
        ldx field
        dex
        bpl next
heading:
        print {AT, BODY_ROW, 0, INK + LIGHT_BLUE, "Question "}
        lda record_number
        ldx record_number + 1
        jmp put_number
.endproc

; The heading above answer field X. An answer that is not there has one only while typing.
.proc draw_letter
        lda lengths,x
        bne :+
        lda blank
        cmp #' '
        beq done
:       lda field_rows,x
        tax
        dex
        lda #0
        jsr move_to
        ldx field
        dex
        lda #LIGHT_BLUE
        cpx right_answer
        bne :+
        lda #LIGHT_GREEN
:       jsr set_ink
        print "Answer "
        ldx field
        dex
        txa
        clc
        adc #'A'
        jsr put
        cpx right_answer
        bne done
        print {" ", TICK, " right"}
done:   rts
.endproc
