; A program that never waits: it sieves primes and repaints the screen, for ever, while two raster
; interrupts a frame change the border, move eight sprites and play a note.

ROUNDS  = $02
POINTER = $FB
SIEVE   = $2000
PAGES   = 8

        .word $0801
        .org $0801
        .word end_of_basic, 10
        .byte $9E, "2061", 0
end_of_basic:
        .word 0

        sei
        lda #$7F
        sta $DC0D
        bit $DC0D
        lda #$35
        sta $01
        lda #<irq
        sta $FFFE
        lda #>irq
        sta $FFFF
        ldx #7
        ldy #14
sprites:
        lda #$20                ; this code is their picture
        sta $07F8,x
        lda places,x
        sta $D000,y
        sta $D001,y
        dey
        dey
        dex
        bpl sprites
        stx $D015
        lda #0
        sta ROUNDS
        lda #$1B
        sta $D011
        lda #100
        sta $D012
        lda #1
        sta $D01A
        sta $D019
        cli

round:  lda #0
        tax
clear:
.repeat PAGES, page
        sta SIEVE + 256 * page,x
.endrepeat
        inx
        bne clear
        ldy #0
        ldx #2
prime:  lda SIEVE,x
        bne next
        stx step + 1
        stx POINTER
        lda #>SIEVE
        sta POINTER + 1
strike: clc
        lda POINTER
step:   adc #0
        sta POINTER
        lda POINTER + 1
        adc #0
        sta POINTER + 1
        cmp #>SIEVE + PAGES
        bcs next
        txa
        sta (POINTER),y
        bne strike
next:   inx
        cpx #46
        bne prime

        ldx #250
paint:
.repeat 4, quarter
        lda SIEVE + 250 * quarter,x
        eor ROUNDS
        sta $0400 + 250 * quarter - 1,x
        sta $D800 + 250 * quarter - 1,x
.endrepeat
        dex
        bne paint
        inc ROUNDS
        jmp round

irq:    pha
        txa
        pha
        lda line
        eor #100 ^ 200
        sta line
        sta $D012
        sta $D020
        ldx #14
move:   inc $D000,x
        dex
        dex
        bpl move
        lda $D000
        sta $D401
        lda #1
        sta $D019
        pla
        tax
        pla
        rti

line:   .byte 100
places: .byte 60, 80, 100, 120, 140, 160, 180, 200
