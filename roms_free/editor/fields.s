; The fields that a person types in: the question, its answers and the file's name.

.enum
        QUESTION
        ANSWER_A
        ANSWER_B
        ANSWER_C
        NAME
        FIELDS
.endenum

QUESTION_ROW    = BODY_ROW + 2
ANSWER_ROW      = QUESTION_ROW + 6      ; the first; each has a row above it for its letter
NAME_ROW        = BODY_ROW + 2

        .zeropage
letters:        .res 2                  ; of the field in hand

        .bss
question:       .res LONGEST_QUESTION
answer_a:       .res LONGEST_ANSWER
answer_b:       .res LONGEST_ANSWER
answer_c:       .res LONGEST_ANSWER
name:           .res LONGEST_NAME
lengths:        .res FIELDS
field:          .res 1
caret:          .res 1
blank:          .res 1                  ; what the unused part of a field shows
typed:          .res 1
touched:        .res 1                  ; not zero once a field has been changed

        .rodata
.define FIELD_ADDRESSES question, answer_a, answer_b, answer_c, name
field_low:      .lobytes FIELD_ADDRESSES
field_high:     .hibytes FIELD_ADDRESSES
field_sizes:    .byte LONGEST_QUESTION, LONGEST_ANSWER, LONGEST_ANSWER, LONGEST_ANSWER, LONGEST_NAME
field_rows:     .byte QUESTION_ROW, ANSWER_ROW, ANSWER_ROW + 3, ANSWER_ROW + 6, NAME_ROW
field_columns:  .byte 0, 0, 0, 0, PREFIX_LENGTH
field_inks:     .byte WHITE, CYAN, CYAN, CYAN, WHITE
not_in_names:   .byte QUOTE, "*,:=?@"   ; these mean something to the drive
NOT_IN_NAMES = * - not_in_names

        .code
; Takes field X in hand. Keeps X and Y.
.proc take_field
        stx field
        lda field_low,x
        sta letters
        lda field_high,x
        sta letters + 1
        rts
.endproc

; Moves to character A of the field in hand, and leaves the field's number in X.
.proc move_in_field
        ldx field
        clc
        adc field_columns,x
        ldy field_rows,x
        pha
        tya
        tax
        pla
        jsr move_to
        ldx field
        rts
.endproc

.proc draw_field
        lda #0
        jsr move_in_field
        lda field_inks,x
        jsr set_ink
        ldy #0
        beq more
next:   lda (letters),y
        cpx #NAME
        bne :+
        jsr put_capital
        jmp :++
:       jsr put
:       iny
more:   tya
        cmp lengths,x
        bcc next
        lda #LIGHT_BLUE
        sta ink
        lda field_sizes,x
        sec
        sbc lengths,x
        beq done
        tax
        lda blank
        jmp put_many
done:   rts
.endproc

; Lets the person change field X until RETURN, UP, DOWN or STOP, which is left in A.
.proc edit_field
        jsr take_field
        lda lengths,x
        sta caret
redraw: jsr draw_field
        jsr draw_room
wait:   jsr flip_caret
        jsr get_key
        sta typed
        jsr flip_caret
        lda typed
        on RETURN, leave
        on UP, leave
        on DOWN, leave
        on STOP, leave
        on LEFT, left
        on RIGHT, right
        on HOME, home
        on DELETE, delete
        jsr type_character
        jmp redraw
left:   lda caret
        beq wait
        dec caret
        jmp wait
right:  ldx field
        lda caret
        cmp lengths,x
        bcs wait
        inc caret
        jmp wait
home:   lda #0
        sta caret
        jmp wait
delete: jsr delete_character
        jmp redraw
leave:  jsr trim_field
        jsr draw_field
        lda typed
        rts
.endproc

; Shows or hides the cursor. In a full field it rests on the last character.
.proc flip_caret
        ldx field
        lda caret
        cmp field_sizes,x
        bcc :+
        sbc #1
:       jsr move_in_field
        ldy #0
        lda (cell),y
        eor #REVERSED
        sta (cell),y
        bmi shown
        lda caret
        cmp field_sizes,x
        bcs letter
        cmp lengths,x
        lda #LIGHT_BLUE
        bcs colour
letter: lda field_inks,x
        bne colour
shown:  lda #YELLOW
colour: sta (cell_colour),y
        rts
.endproc

; The number of characters that would still fit.
.proc draw_room
        print {AT, BODY_ROW, 24, INK + LIGHT_GREY, "Room for "}
        ldx field
        lda field_sizes,x
        sec
        sbc lengths,x
        ldx #0
        jsr put_number
        print "  "
        rts
.endproc

; Puts `typed` at the caret if it may go there, and otherwise says why not.
.proc type_character
        lda typed
        cmp #SHIFTED_SPACE
        bne :+
        lda #' '
:       jsr fold
        cmp #' '
        bcc done
        cmp #BACK_ARROW
        bcs done
        ldx field
        cpx #NAME
        bne in_text
        sta typed
        jsr check_name_character
        bcc allowed
        call_with complain, "A name cannot hold that sign."
done:   rts

in_text:
        cmp #' '
        bne :+
        sta typed
:       cmp #':'
        bne allowed
        call_with complain, "No colons: the file keeps them to part  the answers."
        rts

allowed:
        ldx field
        lda lengths,x
        cmp field_sizes,x
        bcc :+
        call_with complain, "There is no room for more."
        rts
:       jsr clear_message
        jsr wrap_word
        lda typed
.endproc                ; runs on

; Puts A at the caret of a field that has room, and moves on.
.proc insert_character
        pha
        ldx field
        ldy lengths,x
        inc lengths,x
:       cpy caret
        beq :+
        dey
        lda (letters),y
        iny
        sta (letters),y
        dey
        jmp :-
:       pla
        sta (letters),y
        inc caret
        sty touched
        inc touched
        rts
.endproc

.proc delete_character
        ldy caret
        beq done
        sty touched
        dec caret
        ldx field
:       tya
        cmp lengths,x
        beq :+
        lda (letters),y
        dey
        sta (letters),y
        iny
        iny
        bne :-
:       dec lengths,x
        jmp clear_message
done:   rts
.endproc

; The game cuts a question every 40 columns. If the last word is about to cross such a cut, this
; pushes it on to the next row with spaces.
.proc wrap_word
        lda typed
        cmp #' '
        beq done
        lda field
        bne done
        lda caret
        cmp lengths + QUESTION
        bne done
        tay
:       sec
        sbc #COLUMNS
        bcc done
        bne :-

        ldx #0                  ; the word's length so far
:       lda question - 1,y
        cmp #' '
        beq found
        dey
        inx
        cpx #COLUMNS
        bne :-
done:   rts
found:  txa
        beq done
        sty caret
:       pha
        lda #' '
        jsr insert_character
        pla
        sec
        sbc #1
        bne :-
        lda lengths + QUESTION
        sta caret
        rts
.endproc

; Drops the spaces at the end of the field in hand.
.proc trim_field
        ldx field
next:   ldy lengths,x
        beq done
        dey
        lda (letters),y
        cmp #' '
        bne done
        dec lengths,x
        jmp next
done:   rts
.endproc

; Sets carry if the character in A cannot be part of a name. Keeps A and Y.
.proc check_name_character
        ldx #NOT_IN_NAMES - 1
:       cmp not_in_names,x
        beq done
        dex
        bpl :-
        clc
done:   rts
.endproc
