import hashlib
import random
from collections import Counter
from itertools import pairwise, permutations

from rules.streams import Stream

# The values that chi-squared passes one time in a thousand, by degrees of freedom.
CHI_SQUARED_LIMIT = {5: 20.52, 23: 49.73, 35: 66.62}


def assert_uniform(samples, kinds):
    counts, expected = Counter(samples), len(samples) / kinds
    assert len(counts) == kinds
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    assert statistic < CHI_SQUARED_LIMIT[kinds - 1]


def dice(stream, count):
    return [stream.die() for _ in range(count)]


def test_faces_and_pairs_of_faces_are_fair():
    faces = dice(Stream(1, "dice", 0), 120_000)
    assert set(faces) == {1, 2, 3, 4, 5, 6}
    assert_uniform(faces, 6)
    assert_uniform(list(pairwise(faces))[::2], 36)


def test_neighbouring_seeds_give_unrelated_first_throws():
    assert_uniform([tuple(dice(Stream(seed, "dice", 0), 2)) for seed in range(7200)], 36)


def test_every_order_of_a_shuffle_is_as_likely():
    stream = Stream(1, "questions")
    orders = [tuple(stream.shuffled("abcd")) for _ in range(12_000)]
    assert set(orders) == set(permutations("abcd"))
    assert_uniform(orders, 24)


def test_a_stream_is_the_seeding_that_python_promises():
    name = b"7/dice/0"
    reference = random.Random(int.from_bytes(name + hashlib.sha512(name).digest()))
    assert dice(Stream(7, "dice", 0), 50) == [1 + int(6 * reference.random()) for _ in range(50)]


def test_streams_differ_by_seed_sign_and_purpose():
    names = [(1, "dice"), (-1, "dice"), (1, "animation"), (1, "dice", 1), (10**30, "dice")]
    assert len({Stream(*name).random() for name in names}) == len(names)
