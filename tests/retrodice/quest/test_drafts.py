import subprocess
import sys

from disk.quest import load
from retrodice.quest.build import disk_images
from retrodice.quest.drafts import Draft, as_csv, drafts, files_of, judge
from tests.support import ROOT

SHEET = f"""question,a,b,c,correct
Noon is 12:00?,Yes,No,,a
Which?,Leek,,Plum,z
Long?,{"x" * 41},No,,b
Père?,père,pére,,a
""".encode()


def test_every_row_is_listed_with_its_own_problem():
    rows = drafts(SHEET, "pub.csv")
    assert [row.correct for row in rows] == [0, None, 1, 0]
    verdicts = judge(rows)
    assert [bool(each.question) for each in verdicts] == [True, False, False, True]
    assert (verdicts[0].problems, verdicts[0].changes) == ([], ["12:00? became 12.00?"])
    for verdict, cause in zip(verdicts[1:], ['"z"', "41 characters", "both"], strict=True):
        assert cause in verdict.problems[0]


def test_a_mended_row_plays_and_goes_on_the_disk():
    rows = drafts(SHEET, "pub.csv")
    rows[1] = rows[1]._replace(correct=2)
    (image,) = disk_images(files_of(rows, for_disk=True))
    (file,) = load(image)
    assert file.name == "QUEST.PUB"
    assert [each.answers[each.correct] for each in file.questions] == ["Yes", "Plum"]


def test_the_csv_keeps_unfinished_rows():
    rows = [*drafts(SHEET, "pub.csv"), Draft("Later?", file="pub.csv")]
    back = drafts(as_csv(rows), "pub.csv")
    assert [(row.text, row.correct) for row in back] == [(row.text, row.correct) for row in rows]


def test_the_browser_needs_no_heavy_library():
    program = (
        "import sys; sys.modules.update(dict.fromkeys(sys.argv[1:]));"
        "from retrodice.quest import build, drafts;"
        "build.disk_images(drafts.files_of(drafts.drafts(b'Caf\\xc3\\xa9?,x,y,a', 'q.csv'), True))"
    )
    absent = ["click", "rich", "PIL", "filelock", "python_calamine", "anyascii"]
    subprocess.run([sys.executable, "-c", program, *absent], cwd=ROOT, check=True)
