import pytest

from disk import petscii
from tests.support import need_module


def test_capitals_are_written_high_and_read_from_both_places():
    assert petscii.encode("aA z£\n") == b"\x41\xc1 \x5a\x5c\r"
    assert petscii.decode(b"\x41\xc1\x61\r") == "aAA\n"
    assert petscii.decode(b"\x41\xc1\x61\xff", mixed=False) == "A♠♠π"


def test_names_are_written_as_typed_on_a_c64():
    assert petscii.encode_name("Quest.") == bytes.fromhex("51 55 45 53 54 2E")
    assert petscii.decode_name(b"QUEST.") == "QUEST."
    assert petscii.decode_name(b"\xd1UEST.") == "Quest."


@pytest.mark.parametrize("mixed", [False, True])
def test_every_character_shown_can_be_written_again(mixed):
    text = petscii.decode(bytes(c for c in range(256) if not petscii.is_control(c)), mixed)
    assert len(text) == 192
    assert petscii.decode(petscii.encode(text, mixed), mixed) == text


def test_a_character_with_no_code_is_an_error_not_a_question_mark():
    assert not petscii.can_encode("é")
    with pytest.raises(UnicodeEncodeError) as caught:
        petscii.encode("café")
    assert caught.value.start == 3


@pytest.mark.parametrize(("mixed", "codec"), [(False, "uc"), (True, "lc")])
def test_letters_and_signs_agree_with_petscii_codecs(mixed, codec):
    need_module("petscii_codecs")
    codes = bytes([*range(0x20, 0x60), *(range(0xC1, 0xDB) if mixed else ())])
    assert petscii.decode(codes, mixed) == codes.decode(f"petscii-c64en-{codec}")
