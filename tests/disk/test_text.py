import pytest

from disk.text import decode

TEXT = "name = “Zoë”\nprice = 5 €\n"
WAYS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", WAYS)
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    text = "plain\n" * 100_000 + "café\n"
    assert decode(text.encode(encoding)) == text


def test_a_named_encoding_overrules():
    assert decode("Köln".encode("cp850"), "cp850") == "Köln"


def test_bytes_that_are_no_text_raise_nothing():
    assert len(decode(bytes(range(256)))) == 256


def test_a_russian_windows_table():
    text = "Какой город является столицей Франции?;Париж;Рим\n"
    assert decode(text.encode("cp1251")) == text
