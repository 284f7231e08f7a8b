; The cursor and line input. Printing is trapped, so that there is only one screen editor.

.proc start_editor
        jsr start_video
        lda #<decode
        sta DECODE_VECTOR
        lda #>decode
        sta DECODE_VECTOR + 1
        lda #10
        sta KEY_BUFFER_SIZE
        sta BLINK_COUNT
        sta CURSOR_OFF
        lda #NO_KEY
        sta LAST_KEY
        sta KEY
        lda #0
        sta CASE_LOCK
        sta CURSOR_SHOWN
        lda #14                 ; light blue
        sta COLOUR
        jmp clear_screen
.endproc

start_video:
        lda #0
        sta INPUT_DEVICE
        lda #SCREEN_DEVICE
        sta OUTPUT_DEVICE
.proc set_video_registers
        ldx #$2E
:       lda values,x
        sta VIC,x
        dex
        bpl :-
        rts

values: .res 17, 0              ; sprite positions
        .byte $9B, $37          ; text in 25 rows; compare the raster with line 311
        .byte 0, 0, 0           ; light pen; no sprites
        .byte $08, 0, $14       ; 40 columns; codes at $0400 and glyphs at $1000
        .byte $0F, 0            ; interrupts cleared, and off
        .res 5, 0
        .byte 14, 6, 1, 2, 3    ; border and backgrounds
        .byte 4, 0              ; the sprites' shared colours, then their own
        .byte 1, 2, 3, 4, 5, 6, 7, 12
.endproc

; Points LINE at row X.
.proc point_at_row
        lda LINE_LINKS,x
        and #3
        ora SCREEN_PAGE
        sta LINE + 1
        lda row_starts,x
        sta LINE
        rts
.endproc

; Points COLOUR_LINE at the colours of LINE. Keeps A.
.proc point_at_colours
        pha
        lda LINE + 1
        and #3
        ora #>COLOUR_RAM
        sta COLOUR_LINE + 1
        lda LINE
        sta COLOUR_LINE
        pla
        rts
.endproc

; Puts screen code A in colour X at the cursor.
.proc put_cell
        ldy COLUMN
        sta (LINE),y
        txa
        sta (COLOUR_LINE),y
        rts
.endproc

.proc blink
        lda CURSOR_OFF
        bne done
        dec BLINK_COUNT
        bne done
        lda #20
        sta BLINK_COUNT
        lda CURSOR_SHOWN
        bne hide_cursor
        inc CURSOR_SHOWN
        jsr point_at_colours
        ldy COLUMN
        lda (COLOUR_LINE),y
        sta COLOUR_UNDER
        lda (LINE),y
        sta UNDER_CURSOR
        eor #$80
        ldx COLOUR
        jmp put_cell
done:   rts
.endproc

.proc hide_cursor
        lda #0
        sta CURSOR_SHOWN
        jsr point_at_colours
        lda UNDER_CURSOR
        ldx COLOUR_UNDER
        jmp put_cell
.endproc

; CHRIN from the screen or the keyboard. Keeps X and Y.
.proc input
        lda INPUT_DEVICE
        beq keyboard
        jsr begin_screen_input
        jmp read_from_screen
keyboard:
        lda READING_LINE
        bne give
        txa
        pha
        tya
        pha
        jsr begin_input
wait:   lda KEY_COUNT
        sta CURSOR_OFF
        beq wait
        sei
        lda CURSOR_SHOWN
        beq :+
        jsr hide_cursor
:       lda #2                  ; so that the cursor is back at once
        sta BLINK_COUNT
        jsr take_key
        cmp #RETURN
        beq entered
        jsr print_on_screen
        jmp wait
entered:
        jsr end_input
        pla
        tay
        pla
        tax
give:   jmp read_from_screen
.endproc
