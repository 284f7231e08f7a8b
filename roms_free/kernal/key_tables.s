; The PETSCII code of each key, a row of the matrix to a line. The assembler turns small letters
; into the unshifted codes and capitals into the shifted ones.

NONE    = $FF
RUNSTOP = $03
DOWN    = $11
HOME    = $13
DELETE  = $14
RIGHT   = $1D
POUND   = $5C
UPARROW = $5E
LARROW  = $5F
F1      = $85
F3      = $86
F5      = $87
F7      = $88
SHIFTED = $80

at $EB79
key_tables:
        .word plain_keys, shifted_keys, commodore_keys, control_keys

plain_keys:
        .byte DELETE, RETURN, RIGHT, F7, F1, F3, F5, DOWN
        .byte "3wa4zse", SHIFT
        .byte "5rd6cftx"
        .byte "7yg8bhuv"
        .byte "9ij0mkon"
        .byte "+pl-.:@,"
        .byte POUND, "*;", HOME, SHIFT, "=", UPARROW, "/"
        .byte "1", LARROW, CTRL, "2 ", COMMODORE, "q", RUNSTOP
        .byte NONE

.macro shifted_first_row
        .byte DELETE + SHIFTED, RETURN + SHIFTED, RIGHT + SHIFTED
        .byte F7 + 4, F1 + 4, F3 + 4, F5 + 4, DOWN + SHIFTED
.endmacro

shifted_keys:
        shifted_first_row
        .byte "#WA$ZSE", SHIFT
        .byte "%RD&CFTX"
        .byte "'YG(BHUV"
        .byte ")IJ0MKON"
        .byte $DB, "PL", $DD, ">[", $BA, "<"
        .byte $A9, $C0, "]", HOME + SHIFTED, SHIFT, "=", $DE, "?"
        .byte "!", LARROW, CTRL, '"', ' ' + SHIFTED, COMMODORE, "Q", RUNSTOP + SHIFTED
        .byte NONE

; The graphics on the left of the keys' fronts, and the second eight colours.
commodore_keys:
        shifted_first_row
        .byte $96, $B3, $B0, $97, $AD, $AE, $B1, SHIFT
        .byte $98, $B2, $AC, $99, $BC, $BB, $A3, $BD
        .byte $9A, $B7, $A5, $9B, $BF, $B4, $B8, $BE
        .byte ")", $A2, $B5, "0", $A7, $A1, $B9, $AA
        .byte $A6, $AF, $B6, $DC, ">[", $A4, "<"
        .byte $A8, $DF, "]", HOME + SHIFTED, SHIFT, "=", $DE, "?"
        .byte $81, LARROW, CTRL, $95, ' ' + SHIFTED, COMMODORE, $AB, RUNSTOP + SHIFTED
        .byte NONE

; Letters give their place in the alphabet; digits, the first eight colours and reverse on and off.
at $EC78
control_keys:
        .res 8, NONE
        .byte $1C, 23, 1, $9F, 26, 19, 5, NONE
        .byte $9C, 18, 4, $1E, 3, 6, 20, 24
        .byte $1F, 25, 7, $9E, 2, 8, 21, 22
        .byte $12, 9, 10, $92, 13, 11, 15, 14
        .byte NONE, 16, 12, NONE, NONE, $1B, 0, NONE
        .byte $1C, NONE, $1D, NONE, NONE, $1F, $1E, NONE
        .byte $90, $06, NONE, $05, NONE, NONE, 17, NONE
        .byte NONE
