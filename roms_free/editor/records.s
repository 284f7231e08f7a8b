; The file in memory, and moving one record between it and the fields.
;
; A record is the right answer's letter, the question, each answer after a colon, and a return.

BUFFER_SIZE     = 24 * 1024     ; more than the manual allows, so that a long file can be cut down
NO_LETTER       = $FF

        .zeropage
record:         .res 2          ; the record in hand
record_end:     .res 2          ; just after its return
source:         .res 2
target:         .res 2

        .bss
before_buffer:  .res 1          ; a return, to stop a search backwards
buffer:         .res BUFFER_SIZE
file_end:       .res 2
record_count:   .res 2
record_number:  .res 2          ; from 1
unsaved:        .res 1
right_answer:   .res 1          ; 0 to 2, or NO_LETTER
overflowed:     .res 1          ; not zero if the fields could not take all of the record
packed:         .res 256
packed_length:  .res 1
room:           .res 2

        .code
.proc empty_file
        lda #RETURN
        sta before_buffer
        set_word file_end, buffer
        set_word record_count, 0
        sta unsaved
.endproc                ; runs on

.proc first_record
        set_word record, buffer
        set_word record_number, 1
        rts
.endproc

; Steps on from a record that has been unpacked, or from the last to the first.
.proc next_record
        compare_words record_number, record_count
        bcs first_record
        copy_word record, record_end
        inc_word record_number
        rts
.endproc

; Steps back, or from the first record to the last. There must be one.
.proc previous_record
        lda record_number + 1
        bne :+
        lda record_number
        cmp #1
        bne :+
        jsr after_last_record
:       dec_word record_number
        ldy #0
        dec_word record
:       dec_word record
        lda (record),y
        cmp #RETURN
        bne :-
        inc_word record
        rts
.endproc

; Goes to where a new record would be added.
.proc after_last_record
        copy_word record, file_end
        copy_word record_end, file_end
        copy_word record_number, record_count
        inc_word record_number
        rts
.endproc

.proc empty_fields
        lda #0
        sta overflowed
        ldx #ANSWER_C
:       sta lengths,x
        dex
        bpl :-
        lda #NO_LETTER
        sta right_answer
        rts
.endproc

; Fills the fields from the record in hand, and finds its end.
.proc unpack_record
        jsr empty_fields
        copy_word record_end, record
        ldx #QUESTION
        jsr take_field
        ldy #0
        lda (record_end),y
        jsr fold
        sec
        sbc #'a'
        cmp #3
        bcs next
        sta right_answer
        inc_word record_end

next:   ldy #0
        lda (record_end),y
        inc_word record_end
        cmp #RETURN
        beq ended
        cpx #NAME               ; past the last answer
        beq spare
        cmp #':'
        beq colon
        pha
        lda lengths,x
        tay
        cmp field_sizes,x
        pla
        bcs spare
        sta (letters),y
        inc lengths,x
        bne next
spare:  cmp #' '
        beq next
        sta overflowed
        bne next
colon:  jsr trim_field
        inx
        cpx #NAME
        beq next
        jsr take_field
        jmp next
ended:  jmp trim_field
.endproc

; If the fields break a limit, says which, and sets carry with the field at fault in X.
.proc check_fields
        lda lengths + QUESTION
        bne :+
        call_with complain, "The question is empty."
        ldx #QUESTION
        rts
:       ldx #ANSWER_A
        lda lengths,x
        beq too_few
        inx
        lda lengths,x
        beq too_few
        lda lengths + ANSWER_C
        beq done
        lda lengths + QUESTION
        cmp #LONGEST_WITH_THREE + 1
        bcc done
        call_with complain, "A question of four lines leaves room foronly two answers."
        ldx #ANSWER_C
        rts
too_few:
        stx field
        call_with complain, "A question needs answers A and B."
        ldx field
        rts
done:   clc
        rts
.endproc

; Sets carry if A is not the number of an answer that has been typed. Keeps A.
.proc check_right_answer
        cmp #3
        bcs done
        tax
        ldy lengths + ANSWER_A,x
        bne done
        sec
done:   rts
.endproc

; Makes a record in `packed` from fields that have been checked.
.proc pack_fields
        lda right_answer
        clc
        adc #'a'
        sta packed
        lda #1
        sta packed_length
        ldx #QUESTION
        bpl copy
answer: lda #':'
        jsr append
copy:   jsr take_field
        ldy #0
:       lda (letters),y
        jsr append
        iny
        tya
        cmp lengths,x
        bne :-
        inx
        cpx #NAME
        beq :+
        lda lengths,x
        bne answer
:       lda #RETURN
append: sty kept_y
        ldy packed_length
        sta packed,y
        inc packed_length
        ldy kept_y
        rts
.endproc

; Sets `room` to the bytes that the manual still allows. Carry is set if that is below zero.
.proc measure_room
        sec
        lda #<(buffer + LARGEST_FILE)
        sbc file_end
        sta room
        lda #>(buffer + LARGEST_FILE)
        sbc file_end + 1
        sta room + 1
        asl
        rts
.endproc

; Puts the fields in place of the record in hand, unless the file would grow past its limit.
.proc store_record
        jsr pack_fields
        sec                     ; growth = the new length less the old
        lda record
        sbc record_end
        sta value
        lda record + 1
        sbc record_end + 1
        sta value + 1
        lda packed_length
        add_to_word value
        lda value + 1
        bmi fits
        ora value
        beq fits
        jsr measure_room
        bcs full
        compare_words room, value
        bcs fits
full:   call_with complain, "The file would pass 16,000 bytes."
        print {AT, MESSAGE_ROW + 1, 0, "Shorten this, or start another file."}
        sec
        rts
fits:   jsr remove_record
        jsr insert_packed
        clc
        rts
.endproc

; Takes out the record in hand, which is nothing at the end of the file.
.proc remove_record
        compare_words record, record_end
        beq done
        copy_word source, record_end
        copy_word target, record
        ldy #0
next:   compare_words source, file_end
        beq moved
        lda (source),y
        sta (target),y
        inc_word source
        inc_word target
        jmp next
moved:  copy_word file_end, target
        dec_word record_count
        lda #1
        sta unsaved
done:   rts
.endproc

.proc insert_packed
        copy_word source, file_end
next:   compare_words source, record
        beq opened
        dec_word source
        ldy #0
        lda (source),y
        ldy packed_length
        sta (source),y
        jmp next
opened: ldy #0
:       lda packed,y
        sta (record),y
        iny
        cpy packed_length
        bne :-
        sty unsaved
        tya
        add_to_word file_end
        inc_word record_count
        rts
.endproc
