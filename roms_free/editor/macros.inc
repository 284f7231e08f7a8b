        .macpack longbranch

; Calls `routine` with A and X pointing at `bytes`, which are ended with a zero.
.macro call_with routine, bytes
        .local constant
        .pushseg
        .rodata
constant:
        .byte bytes, 0
        .popseg
        lda #<constant
        ldx #>constant
        jsr routine
.endmacro

.macro print bytes
        call_with put_text, {bytes}
.endmacro

.macro on key, label
        cmp #key
        jeq label
.endmacro

.macro set_word target, value
        lda #<(value)
        sta target
        lda #>(value)
        sta target + 1
.endmacro

.macro copy_word target, source
        lda source
        sta target
        lda source + 1
        sta target + 1
.endmacro

.macro inc_word word
        .local done
        inc word
        bne done
        inc word + 1
done:
.endmacro

.macro dec_word word
        .local done
        lda word
        bne done
        dec word + 1
done:   dec word
.endmacro

; Sets Z if the two words are equal, and carry if the first is at least the second.
.macro compare_words first, second
        .local done
        lda first + 1
        cmp second + 1
        bne done
        lda first
        cmp second
done:
.endmacro

; Adds A to a word.
.macro add_to_word word
        .local done
        clc
        adc word
        sta word
        bcc done
        inc word + 1
done:
.endmacro
