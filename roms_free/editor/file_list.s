; The first screen: the question files on the disk.

FILES_SHOWN     = 15

        .bss
chosen:         .res 1
first_shown:    .res 1
listed:         .res 1

        .code
; Returns when the person quits.
.proc file_list
again:  jsr draw_page
        print {AT, STATUS_ROW, 0, INK + WHITE, "Question files"}
        jsr clear_message
        print "Reading the disk..."
        lda #0
        sta chosen
        sta first_shown
        jsr read_directory
        bcs keys
        jsr clear_message
        print {AT, STATUS_ROW, 24, INK + LIGHT_GREY}
        lda blocks_listed
        ldx blocks_listed + 1
        jsr put_number
        print " blocks free"
        lda file_count
        bne keys
        print {AT, BODY_ROW, 0, INK + LIGHT_GREY, "This disk has none yet."}
keys:   jsr clear_keys
        print {KEY, "CRSR", MEANS, " Choose  ", KEY, "RETURN", MEANS, " Open  "}
        print {KEY, "N", MEANS, " New file"}
        print {AT, KEYS_ROW + 1, 0, KEY, "D", MEANS, " Another disk  ", KEY, "Q", MEANS, " Quit"}
redraw: jsr draw_files
wait:   jsr get_command
        on 'd', again
        on 'n', new
        on 'q', quit
        ldx file_count
        beq wait
        on RETURN, open
        on UP, up
        cmp #DOWN
        bne wait

        dex
        cpx chosen
        beq wait
        inc chosen
        lda chosen
        sec
        sbc first_shown
        cmp #FILES_SHOWN
        bcc redraw
        inc first_shown
        bcs redraw

up:     lda chosen
        beq wait
        dec chosen
        cmp first_shown
        bne redraw
        dec first_shown
        jmp redraw

open:   jsr take_chosen_name
        jcs wait
        jsr clear_message
        print "Loading..."
        jsr load_file
        jcs wait
        jsr pager
        jmp again

new:    lda #0
        sta lengths + NAME
        jsr ask_name
        jcs again
        jsr empty_file
        jsr add_questions
        jsr pager
        jmp again
quit:   rts
.endproc

; Copies the chosen file's name to the name field, unless the drive would misread it.
.proc take_chosen_name
        lda chosen
        jsr find_entry
        ldy #Entry::length
        lda (entry),y
        sta lengths + NAME
        tay
        clc
        beq done
:       lda (entry),y
        jsr check_name_character
        bcs refuse
        sta name - Entry::letters,y
        dey
        bne :-
done:   rts
refuse: call_with complain, "The drive cannot open a file whose name holds that sign."
        rts
.endproc

.proc draw_files
        lda first_shown
        sta listed
next:   lda listed
        cmp file_count
        bcs done
        sec
        sbc first_shown
        cmp #FILES_SHOWN
        bcs done
        adc #BODY_ROW
        tax
        jsr draw_file
        inc listed
        bne next
done:   rts
.endproc

; Shows file number `listed` on row X.
.proc draw_file
        lda #0
        jsr move_to
        lda #CYAN
        jsr set_ink
        lda listed
        cmp chosen
        bne :+
        print {INK + LIGHT_GREEN, INVERSE, ">"}
        jmp :++
:       print " "
:       print " QUEST."
        lda listed
        jsr find_entry
        ldy #Entry::length
        lda (entry),y
        tax
letter: iny
        lda #' '
        dex
        bmi :+
        lda (entry),y
:       jsr put_capital
        cpy #Entry::letters + LONGEST_NAME + 8
        bne letter
        ldy #Entry::blocks + 1
        lda (entry),y
        tax
        dey
        lda (entry),y
        cpx #0
        bne :+
        cmp #10
        bcs :+
        pha
        lda #' '
        jsr put
        pla
:       jsr put_number
        print " block"
        ldy #Entry::blocks
        lda (entry),y
        eor #1
        iny
        ora (entry),y
        beq pad
        lda #'s'
        jsr put
pad:    lda #' '                ; to the end of the row, which is a multiple of 8 in memory
        jsr put
        lda cell
        and #7
        bne pad
        rts
.endproc

; Asks for the file's name. If the person goes back, carry is set and the name is as it was.
.proc ask_name
        ldx #LONGEST_NAME - 1
:       lda name,x
        sta line,x
        dex
        bpl :-
        lda lengths + NAME
        sta line_length

        jsr draw_page
        print {AT, BODY_ROW, 0, INK + LIGHT_BLUE, "The file's name"}
        print {AT, NAME_ROW, 0, INK + YELLOW, "QUEST."}
        jsr clear_keys
        print {KEY, "RETURN", MEANS, " Done  ", KEY, BACK_ARROW, MEANS, " Back"}
        lda #LOW_LINE
        sta blank
        lda #0
        sta touched
ask:    ldx #NAME
        jsr edit_field
        on STOP, back
        cmp #RETURN
        bne ask
        lda lengths + NAME
        beq ask
        lda touched
        ora unsaved
        sta unsaved
        clc
        rts

back:   ldx #LONGEST_NAME - 1
:       lda line,x
        sta name,x
        dex
        bpl :-
        lda line_length
        sta lengths + NAME
        sec
        rts
.endproc
