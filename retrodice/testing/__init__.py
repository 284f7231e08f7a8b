"""The screen-regression kit: a pytest fixture that compares screens with stored dumps."""
