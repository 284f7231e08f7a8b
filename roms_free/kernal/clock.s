; The jiffy clock, and the RUN/STOP key that is looked at with each tick of it.

JIFFIES_A_DAY = 24 * 60 * 60 * 60

.proc count_jiffy
        ldx #2
carry:  inc JIFFIES,x
        bne compare
        dex
        bpl carry
compare:
        lda JIFFIES + 2
        cmp #<JIFFIES_A_DAY
        lda JIFFIES + 1
        sbc #>JIFFIES_A_DAY
        lda JIFFIES
        sbc #^JIFFIES_A_DAY
        bcc done
        lda #0
        sta JIFFIES
        sta JIFFIES + 1
        sta JIFFIES + 2
done:   rts
.endproc

; In both of these A has the lowest byte and Y the highest.
.proc get_jiffies
        sei
        ldy JIFFIES
        ldx JIFFIES + 1
        lda JIFFIES + 2
        cli
        rts
.endproc

.proc put_jiffies
        sei
        sty JIFFIES
        stx JIFFIES + 1
        sta JIFFIES + 2
        cli
        rts
.endproc

; Each scan of the keyboard leaves the row with RUN/STOP selected.
.proc note_stop_key
        lda CIA1 + PORT_B
        sta STOP_ROW
        rts
.endproc

; Sets the zero flag if RUN/STOP is down, and then drops the channels and the keys typed ahead.
.proc check_stop_key
        lda STOP_ROW
        cmp #$7F
        bne done
        jsr CLRCHN
        lda #0
        sta KEY_COUNT
        sec
done:   rts
.endproc

; Keeps X.
.proc wait_a_millisecond
        lda #140
        sec
:       sbc #1
        nop
        bne :-
        rts
.endproc
