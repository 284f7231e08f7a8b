"""The terminal host: 40x25 coloured characters and the keyboard, through blessed."""
