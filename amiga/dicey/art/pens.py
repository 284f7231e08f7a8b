"""The 32 colours of our own Arts, in register order, as the Amiga's 12-bit values."""

from enum import IntEnum


class Pen(IntEnum):
    FELT_SHADOW = 0x021
    NAVY = 0x124
    DEEP_BLUE = 0x248
    BLUE = 0x47C
    SKY = 0x9CF
    EBONY = 0x210
    WALNUT = 0x421
    TEAK = 0x632
    OAK = 0x853
    CORAL = 0xF86
    BRASS = 0xC81
    GOLD = 0xEB2
    YELLOW = 0xFE7
    SLATE = 0x445
    GREY = 0x778
    SILVER = 0xAAB
    IVORY = 0xDDD
    # Registers 17 to 19 are also the pointer sprite's.
    RED = 0xD22
    BLACK = 0x000
    WHITE = 0xFFF
    MAROON = 0x811
    # The title has other colours from here on, which it cycles.
    PINE = 0xA74
    TAN = 0xD96
    PEACH = 0xFCA
    PAPER = 0xFED
    CREAM = 0xEDB
    FELT_DARK = 0x032
    FELT_DIM = 0x042
    FELT = 0x053
    FELT_LIT = 0x163
    GREEN = 0x3A5
    RULED = 0xBA8
