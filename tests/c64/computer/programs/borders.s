; Pushes the text down by holding off bad lines, and opens the top and bottom borders to show
; idle graphics and sprites.
        sei
        ldx #0
fill:   txa
.repeat 4, page
        sta $0400 + 256 * page,x
        sta $D800 + 256 * page,x
        sta $2000 + 512 * page,x
        eor #$5A + page
        sta $2100 + 512 * page,x
.endrepeat
        inx
        bne fill
        lda #$18
        sta $D018
        lda #$81
        sta $07F8
        sta $07F9
        lda #$C9
        sta $3FFF
        lda #80
        sta $D000
        sta $D002
        lda #22
        sta $D001
        lda #245
        sta $D003
        lda #3
        sta $D015
        sta $D017
frame:  ldx #90
hold:   cpx $D012
        bne hold
        txa
        clc
        adc #4
        and #7
        ora #$18
        sta $D011
        inx
        inx
        cpx #120
        bne hold
        lda #249
:       cmp $D012
        bne :-
        lda #$13
        sta $D011
:       bit $D011
        bpl :-
        lda #$1B
        sta $D011
        bne frame
