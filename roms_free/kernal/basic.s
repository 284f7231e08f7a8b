; In place of BASIC: the way to and from its prompt, and its routines for printing.

.org $A000
basic_entries:
        .word cold_start, warm_start

at $A474
ready:  jmp next_command
at $A480
next_command:
        jmp (PROMPT_VECTOR)
trapped $A483, prompt           ; loads the program, then runs it, then notes that it has ended
at $A533
        rts                     ; lines need no relinking, as links are not followed
at $A659
        jmp rewind
at $A68E
        jmp rewind
trapped $A7AE, run_statements   ; unpackers come here to start the SYS line that they unpacked
at $A871
        jsr rewind
        jmp run_statements

at $AAD7
        lda #RETURN
        jmp CHROUT
at $AB1E
        jmp print_string
at $AB3F
        lda #' '
        jmp CHROUT
at $AB47
        jmp CHROUT

at $BDCD
        jmp print_number

; The routines lie where BASIC has tables of numbers, which nothing jumps to.
at $BF12

rewind: lda PROGRAM_START
        sec
        sbc #1
        sta TEXT_POINTER
        lda PROGRAM_START + 1
        sbc #0
        sta TEXT_POINTER + 1
        rts

; A and Y point at up to 255 bytes, which end at a zero or a quotation mark.
.proc print_string
        sta STRING
        sty STRING + 1
        ldy #0
next:   lda (STRING),y
        beq done
        cmp #'"'
        beq done
        jsr CHROUT
        iny
        bne next
done:   rts
.endproc

; Prints 256 * A + X in decimal.
.proc print_number
        sta NUMBER
        stx NUMBER + 1
        lda #0
        pha                     ; the digits are stacked on this, lowest first
divide: lda #0
        ldx #16
shift:  asl NUMBER + 1
        rol NUMBER
        rol a
        cmp #10
        bcc :+
        sbc #10
        inc NUMBER + 1
:       dex
        bne shift
        ora #'0'
        pha
        lda NUMBER
        ora NUMBER + 1
        bne divide
        pla
print:  jsr CHROUT
        pla
        bne print
        rts
.endproc

at $C000
