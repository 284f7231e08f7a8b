from c64.highrollers import BUILT_IN_DISK
from disk.quest import load
from disk.quest.records.layout import cut_words
from retrodice.quest.check import check

TEXTS = [" ".join(each.text.split()) for file in load(BUILT_IN_DISK) for each in file.questions]


def by_hand(text):
    """A word that fills its line has no space after it."""
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        lines[-1:] = [longer] if len(longer) <= 40 else [lines[-1].ljust(40), word]
    return "".join(lines)


def warnings(texts):
    files = load("".join(f"a{each}:Yes:No\n" for each in texts).encode(), lenient=True)
    return [each.message for each in check(files)[0].warnings if "column 40" in each.message]


def test_a_file_spaced_by_hand_is_warned_only_of_a_true_cut():
    spaced = [by_hand(each) for each in TEXTS[:611]]
    assert sum(bool(cut_words(each)) for each in spaced) > 30
    assert warnings(spaced) == []
    (warning,) = warnings([*spaced, "Name for us, if you please, the main capital of Peru."])
    assert "cap|ital" in warning


def test_a_file_that_was_not_spaced_gets_one_line():
    (warning,) = warnings(TEXTS[:200])
    assert "words are cut" in warning
