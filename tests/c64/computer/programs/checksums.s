; Runs each opcode below on 256 random states, half of them in decimal mode, and shows a checksum
; of the results as two bytes of a bitmap.
OPERAND = $10
RANDOM  = $20                   ; three bytes
SUM     = $23                   ; two bytes
ROUND   = $25
NUMBER  = $26
BITMAP  = $2000

        sei
        ldx #0
clear:  lda #$10
.repeat 4, page
        sta $0400 + 256 * page,x
.endrepeat
        lda #0
.repeat 32, page
        sta BITMAP + 256 * page,x
.endrepeat
        inx
        beq :+
        jmp clear
:       stx NUMBER
        stx ROUND
        inx
        stx RANDOM
        stx RANDOM + 1
        stx RANDOM + 2
        lda #$3B
        sta $D011
        lda #$18
        sta $D018

next:   ldx NUMBER
        lda opcodes,x
        sta trial
        lda #0
        sta SUM
        sta SUM + 1
again:  jsr random
        sta OPERAND
        ldx NUMBER
        cpx #IMMEDIATES
        bcc :+
        lda #OPERAND
:       sta trial + 1
        jsr random
        tax
        jsr random
        ora #$04                ; interrupts stay off
        pha
        jsr random
        plp
trial:  lda #0
        php
        cld
        jsr add
        pla
        jsr add
        txa
        jsr add
        lda OPERAND
        jsr add
        dec ROUND
        bne again
        ldx NUMBER
        lda SUM
        sta BITMAP,x
        lda SUM + 1
        sta BITMAP + 320,x
        inc NUMBER
        cpx #OPCODES - 1
        bcc next
        jmp done

add:    clc
        adc SUM
        sta SUM
        adc SUM + 1
        sta SUM + 1
        rts

random: lda RANDOM
        asl a
        asl a
        sec
        adc RANDOM
        sta RANDOM
        lda RANDOM + 1
        asl a
        bcc :+
        eor #$1D
:       sta RANDOM + 1
        eor RANDOM
        bpl :+
        dec RANDOM + 2
:       eor RANDOM + 2
        rts

opcodes:
        .byte $69, $E9, $EB, $0B, $2B, $4B, $6B, $CB    ; ADC SBC SBC ANC ANC ALR ARR AXS
IMMEDIATES = * - opcodes
        .byte $07, $27, $47, $67, $87, $A7, $C7, $E7    ; SLO RLA SRE RRA SAX LAX DCP ISC
OPCODES = * - opcodes
