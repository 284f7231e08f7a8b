from rules.highrollers import QuestionDeck
from rules.streams import Stream

KEYS = [f"q{number}" for number in range(40)]


def order(keys=KEYS, seed=1, **more):
    deck = QuestionDeck(keys, Stream(seed, "questions"), **more)
    drawn = [keys[deck.draw()] for _ in range(len(deck))]
    assert deck.draw() is None
    return drawn


def test_each_question_comes_once_in_an_order_set_by_the_seed():
    assert sorted(order()) == sorted(KEYS)
    assert order() == order()
    assert KEYS != order() != order(seed=2)


def test_unseen_questions_come_first_and_the_freshest_in_memory_last():
    drawn = order(seen=["from another file", *KEYS[:20], KEYS[0]])
    assert set(drawn[:20]) == set(KEYS[20:])
    assert set(drawn[30:]) == {KEYS[0], *KEYS[11:20]}


def test_a_resumed_match_repeats_none_of_its_questions():
    assert set(order(asked=KEYS[:5], seen=KEYS[:8])) == set(KEYS[5:])


def test_a_question_that_a_file_holds_twice_is_asked_once():
    assert sorted(order(["a", "b", "a"])) == ["a", "b"]
