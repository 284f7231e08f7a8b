; Scanning the keyboard into its buffer.

FIRST_REPEAT = 16               ; jiffies
NEXT_REPEAT = 4

; Sets KEY to the number of the last key that is down, and MODIFIERS.
.proc scan_keyboard
        lda #NO_KEY
        sta KEY
        ldy #0
        sty MODIFIERS
        sty CIA1 + PORT_A       ; every row at once
        ldx CIA1 + PORT_B
        inx
        beq scanned
        lda #%11111110
row:    sta CIA1 + PORT_A
        pha
        lda CIA1 + PORT_B
        ldx #8
column: lsr a
        bcs next
        pha
        lda plain_keys,y
        cmp #CTRL + 1
        bcs ordinary
        cmp #3                  ; RUN/STOP's code lies among the modifiers' bits
        beq ordinary
        ora MODIFIERS
        sta MODIFIERS
        bne noted
ordinary:
        sty KEY
noted:  pla
next:   iny
        dex
        bne column
        pla
        sec
        rol a
        bcs row
scanned:
        lda #%01111111
        sta CIA1 + PORT_A
        jmp (DECODE_VECTOR)
.endproc

.proc decode_key
        lda MODIFIERS
        cmp #SHIFT | COMMODORE
        bne choose_table
        cmp LAST_MODIFIERS
        beq done
        bit CASE_LOCK
        bmi done
        lda VIC_MEMORY
        eor #2                  ; the other character set
        sta VIC_MEMORY
        jmp done

choose_table:
        cmp #CTRL
        bcc :+
        lda #3
:       asl a
        tax
        lda key_tables,x
        sta KEY_TABLE
        lda key_tables + 1,x
        sta KEY_TABLE + 1
        ldy KEY
        lda (KEY_TABLE),y
        cpy LAST_KEY
        beq held
        ldx #FIRST_REPEAT
        stx REPEAT_DELAY
        ldx #NEXT_REPEAT
        stx REPEAT_COUNT
store:  cmp #NONE
        beq done
        ldx KEY_COUNT
        cpx KEY_BUFFER_SIZE
        bcs done
        sta KEY_BUFFER,x
        inc KEY_COUNT
done:   lda KEY
        sta LAST_KEY
        lda MODIFIERS
        sta LAST_MODIFIERS
        rts

held:   bit REPEATING
        bmi repeat
        bvs done
        ldx #3
:       lda plain_keys,y
        cmp repeating_keys,x
        beq repeat
        dex
        bpl :-
        bmi done
repeat: lda REPEAT_DELAY
        beq :+
        dec REPEAT_DELAY
        bne done
:       dec REPEAT_COUNT
        bne done
        lda #NEXT_REPEAT
        sta REPEAT_COUNT
        lda KEY_COUNT           ; a held key does not run ahead of the program
        bne done
        lda (KEY_TABLE),y
        jmp store

repeating_keys:
        .byte ' ', DELETE, RIGHT, DOWN
.endproc

; Takes the oldest key from the buffer into A and Y, and allows interrupts again.
.proc take_key
        ldy KEY_BUFFER
        ldx #0
:       inx
        lda KEY_BUFFER,x
        sta KEY_BUFFER - 1,x
        cpx KEY_COUNT
        bcc :-
        dec KEY_COUNT
        cli
        clc
        tya
        rts
.endproc
