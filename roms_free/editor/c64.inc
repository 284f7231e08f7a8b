; The machine, by the names in the Programmer's Reference Guide.

SETMSG  = $FF90
READST  = $FFB7
SETLFS  = $FFBA
SETNAM  = $FFBD
OPEN    = $FFC0
CLOSE   = $FFC3
CHKIN   = $FFC6
CHKOUT  = $FFC9
CLRCHN  = $FFCC
CHRIN   = $FFCF
CHROUT  = $FFD2
GETIN   = $FFE4

LAST_DEVICE     = $BA
SCREEN          = $0400
BORDER          = $D020
BACKGROUND      = $D021
COLOUR_RAM      = $D800
COLUMNS         = 40
ROWS            = 25
TOKEN_SYS       = $9E

.enum
        BLACK
        WHITE
        RED
        CYAN
        PURPLE
        GREEN
        BLUE
        YELLOW
        ORANGE
        BROWN
        LIGHT_RED
        DARK_GREY
        GREY
        LIGHT_GREEN
        LIGHT_BLUE
        LIGHT_GREY
.endenum

; PETSCII. Small letters are $41-$5A, and capitals the same with SHIFTED set.
STOP            = $03
LOCK_CASE       = $08
UNLOCK_CASE     = $09
LINE_FEED       = $0A
RETURN          = $0D
LOWER_CASE      = $0E
DOWN            = $11
HOME            = $13
DELETE          = $14
RIGHT           = $1D
QUOTE           = $22
BACK_ARROW      = $5F
SHIFTED         = $80
UPPER_CASE      = $8E
UP              = $91
CLEAR           = $93
LEFT            = $9D
SHIFTED_SPACE   = $A0
LOW_LINE        = $A4
TICK            = $BA
MIDDLE_LINE     = $C0
