"""All the chips tell time in one way: by the processor's cycles since power came on."""

NEVER = 1 << 62
