"""Anki, OpenTriviaQA, and columns with a separator of their own."""

import pytest

from disk.quest import load

CARDS = [("Capital of Peru?", "Lima"), ("a big, striped cat", "tiger"), ("Red planet?", "Mars")]


def read(text):
    (file,) = load(text.encode(), name="cards.txt")
    return file


def key(file):
    return [(each.text, each.answers[each.correct]) for each in file.questions]


def listed(form):
    return "".join(form.format(*each) for each in CARDS)


@pytest.mark.parametrize(
    "text",
    [
        *(listed(f"{{}}{mark}{{}}\n") for mark in ("/////", " => ", "::", " ~ ", "#", "=", "||")),
        listed("{}<>{};;"),
        "#separator:tab\n#html:true\n" + listed("<div>{}</div>\t<b>{}</b>&nbsp;[sound:a.mp3]\n"),
        "#separator:Semicolon\n#guid column:1\n#tags column:4\n" + listed('"#x";{};{};geo\n'),
        "#separator:tab,,\n#tags column:3,,\n" + listed('"{}",{},geo\n'),
        "#separator:|\n#columns:Question|A|B|Correct\n" + listed("{}|Oslo|{}|b\n"),
        listed("\n#Q {0}\n^ {1}\nA Oslo\nB {1}\n"),
    ],
)
def test_each_way_gives_the_same_cards(text):
    file = read(text)
    assert (key(file), file.problems) == (CARDS, ())


def test_a_sign_within_questions_is_no_separator():
    assert key(read("Is 7 + 3 odd? No\nIs 2 + 3 odd? Yes\nIs 1 + 1 odd? No\n"))[0][1] == "No"


def test_anki_text_is_html_only_if_it_says_so():
    assert key(read("#html:false\nLine break?\t<br>\nBold?\t<b>\n"))[0] == ("Line break?", "<br>")


def test_anki_decks_gaps_and_pictures():
    file = read(
        "#html:true\n#deck column:1\n"
        "All::Geo\t{{c1::Lima::city}} is in {{c2::Peru}}.\tOn the coast.\n"
        "Geo\tWhich flag? <img src=a.png>\tChile\n"
        "Geo\tCapital of Cuba?\tHavana <img src=b.png>\n"
    )
    assert key(file) == [("_____ (city) is in Peru.", "Lima"), ("Capital of Cuba?", "Havana")]
    assert (file.questions[0].category, file.questions[0].explanation) == ("Geo", "On the coast.")
    assert [(each.record, each.kind.name) for each in file.problems] == [(4, "picture")]


def test_open_trivia_qa_has_long_questions_and_may_lose_its_key():
    file = read("#Q Think.\n\nA cat is?\n^ A pet\nA A pet\nB Tin\n#Q Odd?\n^ 3\nA 2\nB 4\n")
    assert (key(file), file.problems[0].record) == ([("Think. A cat is?", "A pet")], 7)


def test_anki_notes_saved_again_with_commas_are_not_split_at_an_entity():
    notes = b"#separator:tab\n#html:true\nPeru?,Lima&nbsp;\nCuba?,Havana\nChile?,Santiago\n"
    (file,) = load(notes, name="deck.txt")
    assert [each.answers[each.correct] for each in file.questions] == ["Lima", "Havana", "Santiago"]
