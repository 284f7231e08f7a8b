"""What can be measured of the built-in questions. Whether they are true cannot."""

import itertools
import re
from collections import Counter, defaultdict

import pytest

from c64.highrollers.library import showable
from disk.opening import open_image
from disk.quest import Question, load
from disk.quest.question import squeezed
from retrodice.quest.built_in import built_in_disk
from tests.support import retrodice

FILES = load(built_in_disk())
QUESTIONS = [question for file in FILES for question in file.questions]
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)

SMALL_WORDS = re.compile(
    r"\b(an?|the|of|in|on|at|to|for|from|with|by|as|and|or|is|are|was|were|do|does|did|has|have|"
    r"its?|his|her|you|your|what|which|who|whose|where|how|many|these|that|called|s)\b"
)
BRITISH = re.compile(
    r"\b(\w*(col|fav|flav|hon|hum|lab|neighb|arm|harb|od|rum|vap|behavi|endeav)our\w*|"
    r"\w*(met|lit|cent|theat|fib|sab)res?|(real|organ|recogn|apolog|special)is(e[ds]?|ing|ation)|"
    r"\w*(travel|cancel|model|label|jewel)l(ed|ing|ers?|ery)|(def|off|lic)ence|"
    r"(?<!earl )grey|soya|sulphur|aluminium|beetroot|sweetcorn|pyjamas|moustache|mould\w*|"
    r"plough|tyres?|programmes?|aeroplanes?|liquorice|yoghurt|woollen|chequered|maths|mum|"
    r"petrol|lorry|(back|for|to)wards|whilst|learnt|spelt)\b",
    re.IGNORECASE,
)


def near_duplicates(questions):
    """Pairs that share most of their telling words, or half of them and the right answer."""

    def words(text):
        telling = re.findall(r"\w+", SMALL_WORDS.sub("", text.lower()))
        return {word.removesuffix("s") for word in telling}

    rights = [words(question.answers[question.correct]) for question in questions]
    facts = [words(each.text) | right for each, right in zip(questions, rights, strict=True)]
    users = defaultdict(list)
    for place, fact in enumerate(facts):
        for word in fact:
            users[word].append(place)
    pairs = {pair for places in users.values() for pair in itertools.combinations(places, 2)}
    return [
        (questions[one].text, questions[other].text)
        for one, other in sorted(pairs)
        if len(facts[one] & facts[other]) / len(facts[one] | facts[other])
        >= (0.5 if rights[one] == rights[other] else 0.7)
    ]


def test_the_shipped_disk_is_what_the_sources_build(tmp_path):
    assert retrodice("quest", "build", tmp_path / "q.d64").exit_code == 0
    assert (tmp_path / "q.d64").read_bytes() == built_in_disk().read_bytes(), (
        f"delete {built_in_disk()} and make it again with retrodice quest build"
    )


def test_the_check_finds_nothing_to_say():
    result = retrodice("quest", "check")
    assert [line.split()[-1] for line in result.stdout.splitlines()] == ["play", "well"] * 10


def test_every_question_can_be_drawn_which_the_game_takes_on_trust():
    assert showable(FILES, drawn_only=True) == (FILES, [])


def test_1500_questions_in_ten_files_share_one_1541_disk_with_the_editor():
    names = [file.name for file in open_image(built_in_disk()).files]
    assert built_in_disk().stat().st_size == 683 * 256
    assert names == ["EDITOR", *(file.name for file in FILES)]
    assert len(FILES) == 10
    assert len(QUESTIONS) >= 1500


def test_the_first_three_files_keep_the_places_and_sizes_that_recorded_scripts_rely_on():
    assert [(file.name, len(file.questions)) for file in FILES[:3]] == [
        ("QUEST.GENERAL", 150),
        ("QUEST.JUNIOR", 150),
        ("QUEST.EXPERT", 150),
    ]


def test_no_question_is_asked_twice():
    texts = Counter(squeezed(question.text) for question in QUESTIONS)
    assert texts.most_common(1)[0][1] == 1


def test_no_question_is_another_one_reworded():
    assert near_duplicates(QUESTIONS) == []


@pytest.mark.parametrize(
    ("text", "right"),
    [("A baby goat is known as what?", "Kid"), ("A kid is the baby of which?", "Goat")],
)
def test_a_reworded_question_would_be_noticed(text, right):
    first = Question("What is a baby goat called?", ("A kid", "A pup"), 0)
    assert near_duplicates([first, Question(text, (right, "Other"), 0)])


@each_file
def test_the_spelling_is_american(file):
    texts = [text for question in file.questions for text in (question.text, *question.answers)]
    assert [text for text in texts if BRITISH.search(" ".join(text.split()))] == []


@pytest.mark.parametrize("word", ["Soya", "centimetres", "coloured", "grey", "travelling"])
def test_british_spelling_would_be_noticed(word):
    assert BRITISH.search(f"Is {word} right?")


@each_file
def test_size(file):
    assert len(file.questions) >= 130
    assert file.size <= 16_000


@each_file
def test_no_word_is_cut_and_no_line_is_indented(file):
    for question in file.questions:
        assert all(line.endswith(" ") for line in question.text_lines[:-1]), question
        assert not any(line.startswith(" ") for line in question.lines), question


@each_file
def test_the_right_answer_is_spread_evenly_with_no_pattern(file):
    keys = [question.correct for question in file.questions]
    assert max(map(keys.count, range(3))) - min(map(keys.count, range(3))) <= 1
    assert max(len(list(run)) for _, run in itertools.groupby(keys)) <= 4
    for gap in (1, 2, 3):
        steps = Counter((later - key) % 3 for key, later in zip(keys, keys[gap:], strict=False))
        assert max(steps.values()) < 0.43 * len(keys)


@each_file
@pytest.mark.parametrize("extreme", [max, min])
def test_length_gives_nothing_away(file, extreme):
    """A player who always picks the longest, or the shortest, is right one time in three."""
    score = 0
    for question in file.questions:
        lengths = [len(answer) for answer in question.answers]
        if lengths[question.correct] == extreme(lengths):
            score += 1 / lengths.count(extreme(lengths))
    assert 0.25 < score / len(file.questions) < 0.42


@each_file
def test_nothing_is_tied_to_a_date(file):
    dated = re.compile(r"\b(current(ly)?|today|now|this year|latest|recent(ly)?|so far)\b", re.I)
    assert not [question.text for question in file.questions if dated.search(question.text)]
