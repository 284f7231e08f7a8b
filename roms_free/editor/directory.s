; Finding the question files in the directory, which the drive sends as a BASIC listing.

MOST_FILES      = 144
LONGEST_LINE    = 40

.struct Entry
        length  .byte                   ; of the name after "QUEST."
        letters .res ::LONGEST_NAME
        blocks  .word
.endstruct

        .zeropage
entry:          .res 2

        .bss
entries:        .res MOST_FILES * .sizeof(Entry)
file_count:     .res 1
blocks_listed:  .res 2                  ; after the last line, the blocks that are free
line:           .res LONGEST_LINE + 1   ; ends with a zero
line_length:    .res 1

        .code
.proc read_directory
        lda #0
        sta file_count
        sta blocks_listed
        sta blocks_listed + 1
        jsr open_drive
        bcs done
        ldy #0
        call_with open_file, "$0"
        bcs done
        ldx #DATA_FILE
        jsr CHKIN
        jsr CHRIN               ; the load address
        jsr CHRIN
        jsr read_line           ; the disk's name
        bcs ended
:       jsr read_line
        bcs ended
        jsr note_file
        jmp :-
ended:  jsr check_drive
done:   jmp close_drive
.endproc

; Reads a line's number to `blocks_listed`, and its text to `line`. Carry is set at the end.
.proc read_line
        jsr CHRIN               ; the link, which is zero after the last line
        sta line_length
        jsr CHRIN
        ora line_length
        beq ended
        jsr READST
        bne ended
        sta line_length
        jsr CHRIN
        sta blocks_listed
        jsr CHRIN
        sta blocks_listed + 1
next:   jsr CHRIN
        ldx line_length
        sta line,x
        tay
        beq whole
        cpx #LONGEST_LINE
        bcs ended
        inc line_length
        jsr READST
        beq next
ended:  sec
        rts
whole:  clc
        rts
.endproc

; Adds the file in `line` to the entries if it is a closed SEQ file named QUEST. in either case.
.proc note_file
        lda file_count
        cmp #MOST_FILES
        bcs done
        jsr find_entry
        ldx #$FF
:       inx
        lda line,x
        beq done
        cmp #QUOTE
        bne :-

        ldy #0
:       inx
        lda line,x
        jsr fold
        cmp prefix,y
        bne done
        iny
        cpy #PREFIX_LENGTH
        bne :-

        ldy #Entry::letters
letter: inx
        lda line,x
        beq done
        cmp #QUOTE
        beq named
        cpy #Entry::letters + LONGEST_NAME
        bcs done
        sta (entry),y
        iny
        bne letter
named:  dey
        tya
        ldy #Entry::length
        sta (entry),y

:       inx
        lda line,x
        cmp #' '
        beq :-
        cmp #'s'
        bne done
        ldy #Entry::blocks
        lda blocks_listed
        sta (entry),y
        iny
        lda blocks_listed + 1
        sta (entry),y
        inc file_count
done:   rts
.endproc

; Points `entry` at file number A, counted from 0.
.proc find_entry
        tax
        set_word entry, entries
next:   dex
        cpx #$FF
        beq done
        lda #.sizeof(Entry)
        add_to_word entry
        jmp next
done:   rts
.endproc
