"""The manual's format and its limits."""

import pytest

from disk import petscii
from disk.quest import Level, Question, QuestionError, load, problem_lines
from disk.quest.records.manual import to_seq

GOOD = "bWhich is a fruit?:Leek:Plum:Kale"
FRUIT = Question("Which is a fruit?", ("Leek", "Plum", "Kale"), 1)


def read(*lines, **options):
    (file,) = load("\r".join([GOOD, *lines, GOOD]).encode(), **options)
    return file


def test_a_record_is_written_in_petscii_with_high_capitals_and_a_last_return():
    assert to_seq([Question("Az?", ("Z", "a"), 1)]) == b"B\xc1Z?:\xda:A\r"


@pytest.mark.parametrize(
    "line",
    [
        f"a{'q' * 120}:1:2:3",
        f"a{'q' * 160}:1:2",
        f"c?:{'x' * 40}:{'y' * 40}:{'z' * 40}",
        f"a{'q' * 120}   :1 :{'x' * 40}  : 3::",
        "   aIndented?:Yes:No",
        "BWhich key is a capital?:This:That",
        "\ufeffaFrom a second file?:Yes:No",
    ],
)
def test_what_is_just_within_the_limits_plays(line):
    file = read(line)
    assert (len(file.questions), file.problems) == (3, ())


@pytest.mark.parametrize(
    ("line", "cause", "lenient_helps"),
    [
        (f"a{'q' * 121}:1:2:3", "takes 121 characters", True),
        (f"a{'q' * 161}:1:2", "leave 160", True),
        (f"a{'q' * 160}:1:2:3:4", "4 answers", True),
        ("dWhich?:1:2:3:4", "4 answers", True),
        ("aA bell\x07?:1:2", "control character $07", True),
        (f"a{'q' * 161}:1:2:3:4", "4 answers", False),
        (f"a{'q' * 201}:1:2:3", "takes 201 characters", False),
        ("aWhich?:1:2:3:4:5", "a colon may only separate", False),
        (f"aWhich?:1:{'x' * 41}", "answer b has 41 characters", False),
        ("aWhich?:1", "only one answer", False),
        ("a:Which?:1:2", "a colon follows", False),
        ("\x05aWhich?:1:2", "starts with the control character $05", True),
        ("aWhich?", "no answers", False),
        ("aWhich?:1::3", "answer b is empty", False),
        ("a:1:2:3", "question is empty", False),
        ("cWhich?:1:2", "given as c", False),
        ("dWhich?:1:2:3", "given as d", False),
        (":::", "right answer's letter", False),
        ("Can fish swim?:Yes:No:Some", "right answer's letter", False),
        ("A spider has six legs.:True:False", "right answer's letter", False),
        ("BBC stands for what?:This:That", "right answer's letter", False),
        ("aIs it 12：00?:Yes:No:Nearly", "4 answers", True),
        ("a" + "long " * 1000, "5,000 characters", False),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_record_is_skipped_and_the_rest_play(line, cause, lenient_helps):
    file = read(line)
    assert file.questions == (FRUIT, FRUIT)
    (problem,) = file.problems
    assert (problem.record, "lenient_helps" in problem.facts) == (2, lenient_helps)
    assert cause in problem.message
    assert ("--lenient would play 1" in problem_lines([file])[-1]) == lenient_helps
    assert len(read(line, lenient=True).questions) == 2 + lenient_helps


@pytest.mark.parametrize(("sign", "code"), [("\ue000", "U+E000"), ("≢", "U+2262")])
def test_a_sign_with_no_stand_in_plays_but_cannot_go_on_a_disk(sign, code):
    line = f"aIs 1 {sign} 2?:Yes:No"
    assert sign in read(line).questions[1].text
    assert code in read(line, for_disk=True).problems[0].message


def test_records_are_counted_as_an_editor_counts_lines():
    assert read("", "  ", "oops").problems[0].record == 4


def test_a_forgotten_key_is_noticed_among_capital_keys():
    (file,) = load(b"BWhich one?:This:That\nCan fish swim?:Yes:No:Some\nAWhat else?:This:That\n")
    assert [problem.record for problem in file.problems] == [2]


def test_a_long_list_of_problems_is_cut_short():
    lines = problem_lines([read(*["oops"] * 25)])
    assert len(lines) == 12
    assert "15 more" in lines[-2]


def test_text_is_cut_every_40_columns_and_never_rewrapped():
    question = read("a  Which word is cut right in the very middle?:Yes:No").questions[1]
    assert question.lines == ("  Which word is cut right in the very mi", "ddle?", "Yes", "No")


@pytest.mark.parametrize(
    ("answers", "labelled"),
    [
        (("A) Leek", "b. Plum", "3) Kale"), True),
        (("(a) Leek", "(b) Plum"), True),
        (("A.Leek", "B.Plum"), True),
        (("A birdie", "B side", "C sharp"), False),
        (("A) Leek", "B) Plum", "Kale"), False),
        (("B) Leek", "A) Plum"), False),
        (("1.5", "2.5", "3.5"), False),
        (("A.A. Milne", "B.B. King"), False),
        (("A. A. Milne", "B. B. King", "C. S. Lewis"), False),
        (("A", "B", "C"), False),
    ],
)
def test_answers_with_their_own_labels(answers, labelled):
    assert Question("?", answers, 0).self_labelled == labelled


def test_the_key_ignores_padding_case_and_order_and_never_changes():
    assert Question("WHICH is a    fruit?", ("Plum", "Kale", "Leek"), 0).key == FRUIT.key
    assert Question(FRUIT.text, ("Leek", "Pear", "Kale"), 1).key != FRUIT.key
    assert FRUIT.key == "f3592bfb63dbcc36"


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("“Noël’s” – Œuvre…", '"Noel\'s" - Oeuvre...'),
        ("Straße, Łódź, cafe\u0301", "Strasse, Lodz, cafe"),
        ("10² or 1½ of H₂O", "10↑2 or 1 1/2 of H2O"),
        ("2 ≠ 3", "2 <> 3"),
        ("no\xa0break\u200b", "no break"),
    ],
)
def test_stand_ins_are_used_and_listed(typed, plain):
    file = read(f"a{typed}:Yes:No", for_disk=True)
    assert file.questions[1].text == plain
    assert {change.record for change in file.noted(Level.CHANGE)} == {2}


def test_the_pound_sign_and_graphics_are_kept():
    data = b"A\xd0AY \x5c5 \xb0\xc0\xae?:\xd9ES:\xceO\r"
    (file,) = load(data)
    assert (file.questions[0].text, file.notes) == ("Pay £5 ┌─┐?", ())
    assert to_seq(file.questions) == data


SHOUTED = Question("WHICH IS A FRUIT?", ("LEEK", "PLUM", "KALE"), 1)
SMALL = Question("which is a fruit?", ("leek", "plum", "kale"), 1)
PETSCII = petscii.encode(GOOD + "\n")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"bWHICH IS A FRUIT?:LEEK:PLUM:KALE\r", SHOUTED),
        (b"BWHICH IS A FRUIT?:LEEK:PLUM:KALE\r", SMALL),
        (b"BWHICH IS A FRUIT?:LEEK:PLUM:KALE\r\n", SHOUTED),
        (b"BWHICH IS A FRUIT?:LEEK:PLUM:KALE", SHOUTED),
        (PETSCII[:-1] + b"\n", FRUIT),
        (b"bwhich is a fruit?:leek:plum:kale\r", SMALL),
        (b"Bwhich is a fruit?:leek:plum:kale\r", SMALL),
        (b"bwHICH IS A FRUIT?:lEEK:pLUM:kALE\r", FRUIT),
        (to_seq([SHOUTED]), SHOUTED),
        (b"\xc2" + PETSCII[1:], FRUIT),
        (b"\x01\x08" + PETSCII, FRUIT),
        (b"\x00\xc0" + PETSCII, FRUIT),
        (PETSCII[:-1] + b"\x8d", FRUIT),
        (PETSCII[:-1] + b"\x1a\x1a\x00\x00", FRUIT),
        (PETSCII + b"\xa0" * 30, FRUIT),
        (PETSCII + b"\x00" * 254, FRUIT),
        (GOOD.encode() + b"\t\r\r\n\x1a\r\n", FRUIT),
        *[(GOOD.encode(name), FRUIT) for name in ("utf-16-le", "utf-16-be", "utf-32")],
        (f"\ufeff{GOOD}".encode("utf-16-be"), FRUIT),
        (GOOD.encode("utf-16") + b"\x1a" * 31, FRUIT),
        (GOOD.encode("utf-16") + b"\0" * 31, FRUIT),
        (f"\u2028{GOOD}\x85".encode(), FRUIT),
    ],
    ids=lambda value: "",
)
def test_the_encoding_is_told_from_the_whole_file(data, expected):
    (file,) = load(data)
    assert (file.questions, file.problems) == ((expected,), ())


def test_a_named_encoding_overrules():
    assert load(b"BWHICH IS A FRUIT?:LEEK:PLUM:KALE", encoding="ASCII")[0].questions == (SHOUTED,)
    assert load(GOOD.encode(), encoding="petscii")[0].questions[0].text == "wHICH IS A FRUIT?"
    assert load(b"aCaf\x8e?:Yes:No", encoding="mac-roman")[0].questions[0].text == "Café?"


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13", "undefined", "idna", "punycode"])
def test_what_is_no_text_encoding_is_refused(name):
    with pytest.raises(QuestionError, match="no text encoding"):
        load(GOOD.encode(), encoding=name)


def test_curly_quotes_that_could_be_ms_dos_letters_are_read_or_doubted():
    line = "a“Jaws”is a film?:Yes:No\n".encode("cp1252")
    (file,) = load(line)
    assert file.questions[0].text == '"Jaws"is a film?' or "--encoding" in file.notes[-1].message
    (file,) = load(line + b"bWhich is a fruit?:Leek:Plum:Kale\naWhich is red?:Blood:The sky")
    assert file.questions[0].text == '"Jaws"is a film?'


def test_a_capital_is_a_key_or_not_by_the_whole_file():
    assert not load(b"Are you sure?:yes:no:maybe\n")[0].questions
    boils = b"Bat 100 C, water does what?:melts:boils\n"
    (file,) = load(b"AWhich is red?:Blood:Sky\nAre you sure?:yes:no\n" + boils)
    assert [(each.text[:6], each.correct) for each in file.questions] == [
        ("Which ", 0),
        ("at 100", 1),
    ]
    (file,) = load(b"Bcapital of peru?:x:y\nAred planet?:x:y\nBlargest sea?:x:y\nAlongest?:x:y\n")
    assert len(file.questions) == 4


@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        ("aJaka rzeka płynie przez Kraków?:Wisła:Odra", "cp1250"),
        ("bKtóre miasto jest stolicą Polski?:Łódź:Warszawa:Gdańsk", "iso8859-2"),
        ("aHangisi bir meyvedir?:Kayısı:Pırasa:Soğan", "cp1254"),
        ("aEn yüksek dağ hangisidir?:Ağrı:Erciyes:Uludağ", "cp1254"),
    ],
)
def test_polish_and_turkish_are_read_or_get_advice_that_works(line, encoding):
    (file,) = load(line.encode(encoding))
    assert file.questions == load(line.encode())[0].questions or encoding in file.notes[0].message


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_records_that_have_no_keys_lose_no_first_letters(case):
    texts = ("Capital of Peru", "Biggest sea", "Who is it", "How far", "Longest")
    data = "".join(case(f"{each}?:One:Two{':Three' * (n % 2)}\n") for n, each in enumerate(texts))
    for lines in (data, case("Are you sure?:yes:no:maybe\n")):
        assert not load(lines.encode())[0].questions


def test_many_questions_that_start_alike_have_no_key():
    data = "".join(f"Capital of land {n}?:Lima:Rome:Oslo\n" for n in range(20)).encode()
    assert not load(data)[0].questions
