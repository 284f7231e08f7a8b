from pathlib import Path

from disk import writer
from disk.quest import load
from tests.support import retrodice

FRUIT = "bWhich is a fruit?:Leek:Plum:Kale\n"


def save(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def save_disk(name, *files):
    image = writer.new()
    for file in files:
        image = writer.put(image, *file)
    return save(name, image)


def quest(*arguments, status=0):
    result = retrodice("quest", *arguments)
    assert result.exit_code == status, result.output
    return result


def contents(source):
    return {file.name: file.questions for file in load(source)}


def records_of(size):
    """Different questions that take exactly `size` bytes, which is at least 200."""
    lines = [f"aQuestion {number:05}?:{'x' * 40}:{'y' * 40}\n" for number in range(size // 99 - 1)]
    rest = size - 99 * len(lines)
    lines.append(f"a{'q' * (rest - 84)}:{'x' * 40}:{'y' * 40}\n")
    return "".join(lines)
