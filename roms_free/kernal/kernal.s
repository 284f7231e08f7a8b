; A KERNAL for the emulated C64, written from the documented interface.
;
; This file is the map of both ROMs: the jump table, and the addresses inside that programs
; commonly jump to. Longer routines are in the included files, and sit where a C64 has its tape and
; RS-232 code, which programs leave alone. Every other byte halts the processor, and the emulator
; then says which address was wanted.
;
; Besides the jump table and the vectors, a program may use these addresses:
;
; - Interrupts: $EA31 $EA34 $EA61 $EA7B $EA7E $EA81 $FE43 $FE47 $FEBC $FEC1 $FF48
; - The screen: $E50A $E50C $E510 $E536 $E544 $E566 $E56C $E716 $E8EA $E9F0 $E9FF $EA13
;   $EA1C $EA24; the table at $ECF0
; - The keyboard: $E5B4 $E632 $EA87 $EB48 $F142 $F6BC; the tables at $EB81
; - Setting up: $E3BF $E453 $E518 $E5A0 $E5A8 $FCE2 $FD15 $FD50 $FDA3 $FDDD $FF5B
; - Files: $F3D5 $F642, and wherever a C64's jump table and vectors lead
; - BASIC's printing and input: $AAD7 $AB1E $AB3F $AB47 $BDCD $E10C $E112 $E124
; - Running an unpacked `SYS` line: $A533 $A659 $A68E $A7AE $A871
; - Ending: $A474 $E37B $E394
;
; Programs tell ROM from RAM by the first byte at $E000 and of the character ROM, so those read as
; on a real C64.
;
; Build with: python scripts/assemble.py kernal

.include "names.s"

JAM = $02

.macro at address
        .res address - *, JAM
.endmacro

; A routine that the emulator traps and does itself (c64/computer/).
.macro trapped address, name
        at address
.ifnblank name
name:
.endif
        rts
.endmacro

.include "basic.s"

.org $E000
        .byte $85               ; programs tell the KERNAL from the RAM beneath by this byte

at $E10C
        jmp CHROUT
at $E112
        jmp CHRIN
at $E124
        jmp GETIN
at $E168
        lda #0                  ; the emulator comes here to load the program
        jsr LOAD
        jmp after_load
at $E37B
warm_start:
        jsr CLRCHN
        cli
        jmp ready
at $E394
cold_start:
        jsr set_basic_vectors
        jsr set_basic_pointers
        jmp ready
at $E3BF
        jmp set_basic_pointers
at $E453
        jmp set_basic_vectors

at $E500
io_base:
        ldy #>CIA1
        ldx #<CIA1
        rts
at $E505
screen_size:
        ldy #25
        ldx #40
        rts
at $E50A
plot:   bcs get_position
at $E50C
        sty COLUMN
        stx ROW
at $E510
        jsr locate
get_position:
        ldy COLUMN
        ldx ROW
        rts
at $E518
        jmp start_editor
at $E536
        sta COLOUR
        jmp clear_screen
trapped $E544, clear_screen
trapped $E566                   ; cursor home
trapped $E56C, locate           ; pointers from ROW and COLUMN
at $E5A0
        jmp start_video
at $E5A8
        jmp set_video_registers
at $E5B4
        jmp take_key
trapped $E5F0, begin_input
trapped $E602, end_input
trapped $E620, begin_screen_input
at $E632
        jmp input
trapped $E640, read_from_screen
trapped $E716, print_on_screen
trapped $E8EA                   ; scroll up
at $E9F0
        jmp point_at_row
trapped $E9FF                   ; clear row X
at $EA13
        ldy #2
        sty BLINK_COUNT
        jsr point_at_colours
        nop
        nop
at $EA1C
        jmp put_cell
at $EA24
        jmp point_at_colours

; The interrupt. Programs join it at several places, to skip the parts before.
at $EA31
irq:    jsr UDTIM
at $EA34
        jsr blink
        jmp irq_keyboard
at $EA61
        jmp irq_keyboard
at $EA7B
irq_keyboard:
        jsr scan_keyboard
at $EA7E
        bit CIA1 + INTERRUPTS
at $EA81
leave_interrupt:
        pla
        tay
        pla
        tax
        pla
        rti
at $EA87
        jmp scan_keyboard
at $EB48
decode: jmp decode_key

.include "key_tables.s"

at $ECF0
row_starts:
.repeat 25, row
        .byte <(row * 40)
.endrepeat

trapped $ED09, do_talk
trapped $ED0C, do_listen
trapped $EDB9, do_second
trapped $EDC7, do_tksa
trapped $EDDD, do_ciout
trapped $EDEF, do_untlk
trapped $EDFE, do_unlsn
trapped $EE13, do_acptr
at $EEB3
        jmp wait_a_millisecond

at $EEC0
.include "keyboard.s"

; The emulator takes these three over when the device is not the keyboard or the screen.
at $F13E
get_key:
        lda INPUT_DEVICE
        bne read_byte
at $F142
        lda KEY_COUNT
        clc
        beq :+
        sei
        jmp take_key
:       rts
at $F157
read_byte:
        jmp input
at $F1CA
write_byte:
        jmp print_on_screen

trapped $F20E, do_chkin
trapped $F250, do_chkout
trapped $F291, do_close
trapped $F32F, do_clall
trapped $F333, do_clrchn
trapped $F34A, do_open
at $F3D5                        ; opens the named channel, with no entry in the file tables
        lda #$F0
        jsr address_channel
        ldy #0
:       cpy NAME_LENGTH
        beq :+
        lda (NAME),y
        jsr CIOUT
        iny
        bne :-
:       jsr UNLSN
        clc
        rts
address_channel:
        pha
        lda #0
        sta STATUS
        lda DEVICE
        jsr LISTEN
        pla
        eor SECONDARY           ; the command's high bits, and the channel's low ones
        and #$F0
        eor SECONDARY
        jmp SECOND
at $F49E
load:   sty LOAD_ADDRESS + 1
        stx LOAD_ADDRESS
        jmp (LOAD_VECTOR)
trapped $F4A5, do_load
at $F5DD
save:   sty END_ADDRESS + 1
        stx END_ADDRESS
        tax
        lda 1,x
        sta SAVE_ADDRESS + 1
        lda 0,x
        sta SAVE_ADDRESS
        jmp (SAVE_VECTOR)
trapped $F5ED, do_save
at $F642                        ; closes such a channel
        lda #$E0
        jsr address_channel
        jmp UNLSN

at $F69B
count_time:
        jsr count_jiffy
        jmp note_stop_key
at $F6BC
        jmp note_stop_key
at $F6DD
read_time:
        jmp get_jiffies
at $F6E4
set_time:
        jmp put_jiffies
at $F6ED
test_stop:
        jmp check_stop_key

at $F730
.include "start.s"
.include "screen.s"
.include "clock.s"

at $FCE2
reset:  sei
        cld
        ldx #$FF
        txs
        jsr IOINIT
        jsr RAMTAS
        jsr RESTOR
        jsr CINT
        cli
        jmp (basic_entries)
at $FD15
restore_vectors:
        jmp set_default_vectors
at $FD1A
move_vectors:
        jmp copy_vectors
at $FD30
default_vectors:
        .word irq, break, nmi
        .word do_open, do_close, do_chkin, do_chkout, do_clrchn, read_byte, write_byte
        .word test_stop, get_key, do_clall, break, do_load, do_save
at $FD50
ram_init:
        jmp clear_variables
at $FDA3
io_init:
        jmp start_chips
at $FDDD
        jmp start_jiffy_timer
at $FDF9
set_name:
        sty NAME + 1
        stx NAME
        sta NAME_LENGTH
        rts
at $FE00
set_file:
        sty SECONDARY
        stx DEVICE
        sta FILE_NUMBER
        rts
at $FE07
read_status:
        lda STATUS
        rts
at $FE18
set_messages:
        sta MESSAGES
        jmp read_status
at $FE21
set_timeout:
        sta TIMEOUT
        rts
at $FE25
memory_top:
        bcc :+
        ldy MEMORY_TOP + 1
        ldx MEMORY_TOP
:       sty MEMORY_TOP + 1
        stx MEMORY_TOP
        rts
at $FE34
memory_bottom:
        bcc :+
        ldy MEMORY_BOTTOM + 1
        ldx MEMORY_BOTTOM
:       sty MEMORY_BOTTOM + 1
        stx MEMORY_BOTTOM
        rts

at $FE43
nmi_entry:
        sei
        jmp (NMI_VECTOR)
at $FE47
nmi:    pha
        txa
        pha
        tya
        pha
        jmp restore_key
trapped $FE66, break
at $FEBC
        jmp leave_interrupt
at $FEC1
        rti

; Raster effects count on this taking 29 cycles to reach IRQ_VECTOR.
at $FF48
irq_entry:
        pha
        txa
        pha
        tya
        pha
        tsx
        lda #$10                ; the break flag, as it was pushed
        and STACK + 4,x
        beq :+
        jmp (BRK_VECTOR)
:       jmp (IRQ_VECTOR)
at $FF5B
screen_init:
        jsr start_editor
        jsr measure_frame
        jmp start_jiffy_timer

at $FF80
        .byte 3                 ; the revision whose behaviour this follows
CINT:   jmp screen_init
IOINIT: jmp io_init
RAMTAS: jmp ram_init
RESTOR: jmp restore_vectors
VECTOR: jmp move_vectors
SETMSG: jmp set_messages
SECOND: jmp do_second
TKSA:   jmp do_tksa
MEMTOP: jmp memory_top
MEMBOT: jmp memory_bottom
SCNKEY: jmp $EA87
SETTMO: jmp set_timeout
ACPTR:  jmp do_acptr
CIOUT:  jmp do_ciout
UNTLK:  jmp do_untlk
UNLSN:  jmp do_unlsn
LISTEN: jmp do_listen
TALK:   jmp do_talk
READST: jmp read_status
SETLFS: jmp set_file
SETNAM: jmp set_name
OPEN:   jmp (OPEN_VECTOR)
CLOSE:  jmp (CLOSE_VECTOR)
CHKIN:  jmp (CHKIN_VECTOR)
CHKOUT: jmp (CHKOUT_VECTOR)
CLRCHN: jmp (CLRCHN_VECTOR)
CHRIN:  jmp (CHRIN_VECTOR)
CHROUT: jmp (CHROUT_VECTOR)
LOAD:   jmp load
SAVE:   jmp save
SETTIM: jmp set_time
RDTIM:  jmp read_time
STOP:   jmp (STOP_VECTOR)
GETIN:  jmp (GETIN_VECTOR)
CLALL:  jmp (CLALL_VECTOR)
UDTIM:  jmp count_time
SCREEN: jmp screen_size
PLOT:   jmp plot
IOBASE: jmp io_base

at $FFFA
        .word nmi_entry, reset, irq_entry
