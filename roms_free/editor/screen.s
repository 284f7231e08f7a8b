; Drawing on the screen, and waiting for keys.

; Besides PETSCII, a text for `print` may hold these.
AT      = $01           ; then a row and a column
INVERSE = $02           ; until the next ink
KEY     = $03           ; the look of a key's name
MEANS   = $04           ; and of what the key does
INK     = $10           ; plus a colour

STATUS_ROW      = 2
BODY_ROW        = 4
MESSAGE_ROW     = 20    ; and the next
KEYS_ROW        = 23    ; and the next
REVERSED        = $80

        .zeropage
text:           .res 2
cell:           .res 2
cell_colour:    .res 2

        .bss
ink:            .res 1
inverse:        .res 1
kept_y:         .res 1
value:          .res 2
digits_begun:   .res 1

        .rodata
row_low:
        .repeat ROWS, row
        .lobytes SCREEN + COLUMNS * row
        .endrepeat
row_high:
        .repeat ROWS, row
        .hibytes SCREEN + COLUMNS * row
        .endrepeat
; What to add to a PETSCII byte, for each run of 32, to get its screen code.
code_offsets:   .lobytes $80, 0, -$40, -$20, $40, -$40, -$80, -$80
powers_low:     .lobytes 1, 10, 100, 1000, 10000
powers_high:    .hibytes 1, 10, 100, 1000, 10000
stripes:        .byte RED, ORANGE, YELLOW, GREEN, CYAN, LIGHT_BLUE, PURPLE, LIGHT_RED

        .code
; Moves to row X, column A. Keeps X and Y.
.proc move_to
        clc
        adc row_low,x
        sta cell
        sta cell_colour
        lda row_high,x
        adc #0
        sta cell + 1
        adc #>(COLOUR_RAM - SCREEN)
        sta cell_colour + 1
        rts
.endproc

; Sets the ink to A, not inverse. Keeps X and Y.
.proc set_ink
        sta ink
        lda #0
        sta inverse
        rts
.endproc

; As `put`, but shows small letters as capitals, the way names look on a C64 just switched on.
.proc put_capital
        cmp #'a'
        bcc put
        cmp #'z' + 1
        bcs put
        ora #SHIFTED
.endproc                ; runs on

; Shows the PETSCII character in A and moves right. Keeps X and Y.
.proc put
        sty kept_y
        pha
        rol
        rol
        rol
        rol
        and #7
        tay
        pla
        clc
        adc code_offsets,y
        eor inverse
        ldy #0
        sta (cell),y
        lda ink
        sta (cell_colour),y
        ldy kept_y
        inc cell_colour
        inc cell
        bne :+
        inc cell_colour + 1
        inc cell + 1
:       rts
.endproc

; Shows X of the character in A.
.proc put_many
        tay
:       tya
        jsr put
        dex
        bne :-
        rts
.endproc

; Shows the text at A (low) and X (high), which is under 256 bytes and ends with a zero.
.proc put_text
        sta text
        stx text + 1
        ldy #$FF
next:   iny
        lda (text),y
        beq done
        cmp #' '
        bcs character
        cmp #INVERSE
        bcc place
        beq reverse
        cmp #MEANS
        bcc key
        beq meaning
        and #$0F
colour: jsr set_ink
        jmp next
meaning:
        lda #LIGHT_GREY
        bne colour
key:    lda #YELLOW
        bne colour
reverse:
        lda #REVERSED
        sta inverse
        bne next
place:  iny
        lda (text),y
        tax
        iny
        lda (text),y
        jsr move_to
        jmp next
character:
        jsr put
        jmp next
done:   rts
.endproc

; Shows the number in A (low) and X (high).
.proc put_number
        sta value
        stx value + 1
        lda #0
        sta digits_begun
        ldx #4
digit:  ldy #'0'
count:  lda value
        cmp powers_low,x
        lda value + 1
        sbc powers_high,x
        bcc counted
        sta value + 1
        lda value
        sbc powers_low,x
        sta value
        iny
        sty digits_begun
        bne count
counted:
        lda digits_begun
        bne show
        txa
        bne :+
show:   tya
        jsr put
:       dex
        bpl digit
        rts
.endproc

; Blanks Y rows from row X on.
.proc clear_rows
row:    tya
        pha
        lda #0
        jsr move_to
        ldy #COLUMNS - 1
        lda #' '
:       sta (cell),y
        dey
        bpl :-
        inx
        pla
        tay
        dey
        bne row
        rts
.endproc

.proc clear_body
        ldx #BODY_ROW
        ldy #MESSAGE_ROW + 2 - BODY_ROW
        jmp clear_rows
.endproc

.proc clear_keys
        ldx #KEYS_ROW
        ldy #2
        jsr clear_rows
        print {AT, KEYS_ROW, 0}
        rts
.endproc

; Blanks the message rows, and makes ready to print there.
.proc clear_message
        ldx #MESSAGE_ROW
        ldy #2
        jsr clear_rows
        print {AT, MESSAGE_ROW, 0, INK + LIGHT_GREEN}
        rts
.endproc

; Shows the text at A and X as a complaint, and sets carry.
.proc complain
        pha
        txa
        pha
        jsr clear_message
        lda #LIGHT_RED
        jsr set_ink
        pla
        tax
        pla
        jsr put_text
        sec
        rts
.endproc

; An empty page, with the title and the rule above the keys.
.proc draw_page
        ldx #0
        ldy #ROWS
        jsr clear_rows
        print {AT, 0, 0, INK + YELLOW, "HIGH ROLLERS", AT, 0, 24, INK + WHITE, "Question editor"}
        print {AT, 1, 0}
        ldx #0
stripe: txa
        and #7
        tay
        lda stripes,y
        jsr set_ink
        lda #MIDDLE_LINE
        jsr put
        inx
        cpx #COLUMNS
        bne stripe
        print {AT, KEYS_ROW - 1, 0, INK + LIGHT_BLUE}
        lda #MIDDLE_LINE
        ldx #COLUMNS
        jmp put_many
.endproc

; Waits for a key, in A. The back arrow is given as STOP, since both lead back.
.proc get_key
        jsr GETIN
        cmp #0
        beq get_key
        cmp #BACK_ARROW
        bne :+
        lda #STOP
:       cmp #'a' + $20          ; Open ROMs gives PETSCII's other set of capitals
        bcc :+
        cmp #'z' + $20 + 1
        bcs :+
        eor #$20 | SHIFTED
:       rts
.endproc

; The same, with a capital given as its small letter.
.proc get_command
        jsr get_key
.endproc                ; runs on

; Makes a capital in A small. Keeps X and Y.
.proc fold
        cmp #'A'
        bcc :+
        cmp #'Z' + 1
        bcs :+
        and #<~SHIFTED
:       rts
.endproc

; Waits for an answer to the question on the screen. Carry is clear for yes.
; Any other key is no, or someone who types on without looking would agree at their next Y.
.proc confirm
        jsr clear_keys
        print {KEY, "Y", MEANS, " Yes  ", KEY, "N", MEANS, " No"}
        jsr get_command
        eor #'y'
        cmp #1
        rts
.endproc
