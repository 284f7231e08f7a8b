; Setting up after a reset, and again after RUN/STOP with RESTORE.

.proc start_chips
        lda #$7F
        sta CIA1 + INTERRUPTS   ; all off
        sta CIA2 + INTERRUPTS
        sta CIA1 + PORT_A       ; the row with RUN/STOP
        ldx #0
        stx CIA1 + DIRECTION_B
        stx CIA2 + DIRECTION_B
        stx SID_VOLUME
        dex
        stx CIA1 + DIRECTION_A
        lda #$08                ; timers stopped
        sta CIA1 + CONTROL_A
        sta CIA1 + CONTROL_B
        sta CIA2 + CONTROL_A
        sta CIA2 + CONTROL_B
        lda #$17                ; video bank 0, and the serial bus at rest
        sta CIA2 + PORT_A
        lda #$3F
        sta CIA2 + DIRECTION_A
        lda #$37                ; both ROMs and the chips in view
        sta PORT
        lda #$2F
        sta PORT_DIRECTION
        jmp start_jiffy_timer
.endproc

.proc start_jiffy_timer
        ldx IS_PAL
        lda low,x
        sta CIA1 + TIMER_A
        lda high,x
        sta CIA1 + TIMER_A + 1
        lda #$81                ; interrupt from timer A
        sta CIA1 + INTERRUPTS
        lda #$11                ; load and run
        sta CIA1 + CONTROL_A
        rts

low:    .lobytes 17045, 16421   ; a sixtieth of a second on NTSC and on PAL
high:   .hibytes 17045, 16421
.endproc

; The last raster line is 262 on NTSC and 311 on PAL.
.proc measure_frame
top:    bit VIC_CONTROL
        bmi top
bottom: bit VIC_CONTROL
        bpl bottom
follow: txa
        ldx VIC_RASTER
        bit VIC_CONTROL
        bmi follow
        cmp #<280
        lda #0
        rol a
        sta IS_PAL
        rts
.endproc

.proc clear_variables
        lda #0
        tax
pages:  sta $0200,x
        sta $0300,x
        inx
        bne pages
        ldx #2
zero:   sta 0,x
        inx
        bne zero
        lda #>$0400
        sta SCREEN_PAGE
        lda #>$0800
        sta MEMORY_BOTTOM + 1
        lda #>$A000
        sta MEMORY_TOP + 1
        lda #<$033C
        sta TAPE_BUFFER
        lda #>$033C
        sta TAPE_BUFFER + 1
        rts
.endproc

set_default_vectors:
        clc
        ldx #<default_vectors
        ldy #>default_vectors
; With carry set the vectors are copied to the table at X and Y, and otherwise from it.
.proc copy_vectors
        sty LOAD_ADDRESS + 1
        stx LOAD_ADDRESS
        ldy #31
        bcs out
in:     lda (LOAD_ADDRESS),y
        sta IRQ_VECTOR,y
        dey
        bpl in
        rts
out:    lda IRQ_VECTOR,y
        sta (LOAD_ADDRESS),y
        dey
        bpl out
        rts
.endproc

.proc set_basic_vectors
        ldx #3
:       lda vectors,x
        sta BASIC_VECTORS,x
        dex
        bpl :-
        rts

vectors:
        .word ready, prompt
.endproc

.proc set_basic_pointers
        lda #<$0801
        sta PROGRAM_START
        lda #>$0801
        sta PROGRAM_START + 1
        lda #>$A000
        sta BASIC_TOP + 1
        lda #0
        sta BASIC_TOP
        sta $0800
        rts
.endproc

; A program starts itself by loading over one of the vectors that BASIC would use next.
.proc after_load
        stx PROGRAM_END
        sty PROGRAM_END + 1
        jsr STOP
        lda #0
        jsr CHROUT
        jmp ready
.endproc

.proc restore_key
        bit CIA2 + INTERRUPTS
        bmi leave
        jsr note_stop_key
        jsr STOP
        bne leave
        jsr RESTOR
        jsr IOINIT
        jsr start_editor
        jmp (basic_entries + 2)
leave:  jmp leave_interrupt
.endproc
