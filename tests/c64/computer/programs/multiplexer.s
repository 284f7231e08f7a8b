; One sprite is used four times down the frame. Its Y is written late on the very line where it
; starts, and its pointer is changed half way down with no register written.
        sei
        ldx #0
        lda #' '
clear:
.repeat 4, page
        sta $0400 + 256 * page,x
.endrepeat
        inx
        bne clear
        ldx #127
shapes: txa
        eor #$A5
        sta $0340,x
        dex
        bpl shapes
        lda #100
        sta $D000
        lda #1
        sta $D015
frame:  ldx #62
again:  lda #13
        sta $07F8
:       cpx $D012
        bne :-
        ldy #7                  ; on to between cycles 42 and 49
:       dey
        bne :-
        stx $D001
        txa
        clc
        adc #10
:       cmp $D012
        bne :-
        inc $07F8
        adc #19
:       cmp $D012
        bne :-
        adc #9
        tax
        cpx #200
        bcc again
        bcs frame
