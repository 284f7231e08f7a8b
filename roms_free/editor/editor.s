; The question editor for High Rollers.
;
; It holds one question file in memory, shows it a question at a time, and changes and saves it.
; It calls only the KERNAL's jump table, and writes straight to the screen at $0400.
;
; Unless a routine says otherwise it may change A, X and Y, and sets carry to mean "failed".

        .include "c64.inc"
        .include "macros.inc"

; The limits in the game's manual.
LARGEST_FILE            = 16000
LONGEST_NAME            = 10            ; after "QUEST."
LONGEST_ANSWER          = COLUMNS
LONGEST_WITH_THREE      = 3 * COLUMNS   ; a question with three answers
LONGEST_QUESTION        = 4 * COLUMNS

        .segment "LOADADDR"
        .word $0801

        .segment "STARTUP"
        .word last_line, 1987           ; 1987 SYS2061
        .byte TOKEN_SYS, "2061", 0
last_line:
        .word 0

.proc start
        .assert * = 2061, error, "the SYS line must point here"
        lda #0
        jsr SETMSG
        lda #LOWER_CASE
        jsr CHROUT
        lda #LOCK_CASE
        jsr CHROUT
        lda #BLUE
        sta BACKGROUND
        sta BORDER
        jsr choose_drive

        jsr file_list

        lda #LIGHT_BLUE
        sta BORDER
        lda #UNLOCK_CASE
        jsr CHROUT
        lda #UPPER_CASE
        jsr CHROUT
        lda #CLEAR
        jmp CHROUT
.endproc

        .include "screen.s"
        .include "drive.s"
        .include "directory.s"
        .include "fields.s"
        .include "records.s"
        .include "loading.s"
        .include "saving.s"
        .include "file_list.s"
        .include "pager.s"
        .include "form.s"
