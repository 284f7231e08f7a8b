import gzip
import io
import re
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from disk.quest import ReadOptions
from engine.events import Ended, Progress, Remember, Score
from retrodice.hosts.site import building, parts
from retrodice.hosts.site.browser.merging import merge_stores
from retrodice.storage.store import Store
from tests.support import ROOT, retrodice


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_a_rebuild_drops_only_its_own_old_files_and_then_serves(own_site):
    (own_site / "CNAME").write_text("ours")
    (own_site / "packs" / "notes.txt").write_text("ours")
    before = contents(own_site)
    (own_site / "packs" / "old-0123456789ab.pack").write_text("stale")
    command = [sys.executable, "-m", "retrodice", "site", own_site, "--serve"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline().startswith("Wrote")
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert direct.open(url).read() == before[own_site / "index.html"]
        finally:
            server.terminate()
    assert contents(own_site) == before


@pytest.mark.slow
def test_what_play_needs_is_under_ten_megabytes_with_no_help_from_the_host(site):
    later = ("table-", "chardet", "anyascii", "xlrd", "xlsxwriter", "segno")
    at_start = {
        path: each for path, each in contents(site).items() if not path.name.startswith(later)
    }
    assert sum(map(len, at_start.values())) < 10_000_000
    (ours,) = (each for path, each in at_start.items() if path.name.startswith("retrodice-"))
    names = zipfile.ZipFile(io.BytesIO(gzip.decompress(ours))).namelist()
    assert "engine/machine.pyc" in names
    assert not [name for name in names if name.startswith("retrodice/cli/")]


@pytest.mark.slow
def test_a_sites_quiz_has_nothing_of_its_workbook_but_the_questions(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "pub.xlsx") as book:
        book.set_properties({"author": "Secret author"})
        for sheet, about in ((book.add_worksheet(), "Open"), (book.add_worksheet(), "Secret")):
            sheet.write_row(0, 0, ["question", "a", "b", "correct", "marks"])
            sheet.write_row(1, 0, [f"{about} question?", "Yes", "No", "a", "Secret marks"])
            sheet.write_row(2, 0, ["Secret hidden row?", "Yes", "No", "a"])
            sheet.write_row(3, 0, ["Secret draft?", "Yes", "No"])
            sheet.write_comment(1, 0, "Secret comment")
            sheet.set_row(2, options={"hidden": True})
        sheet.hide()
    (published,) = building._own_quiz([path], ReadOptions(), print).values()
    assert b"Open question?" in published
    assert b"Secret" not in published


@pytest.mark.slow
def test_every_file_is_of_a_kind_that_strict_hosts_serve(site):
    kinds = {".html", ".js", ".css", ".json", ".png", ".txt", ".woff", ".bin"}
    assert {path.suffix for path in contents(site)} <= kinds


@pytest.mark.slow
def test_no_part_is_a_release_candidate():
    assert all(re.fullmatch(r"[\d.]+", part.version) for part in (parts.PYODIDE, *parts.WHEELS))


@pytest.mark.slow
def test_somebody_elses_page_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = retrodice("site", tmp_path)
    assert (result.exit_code, "index.html: it exists already" in result.stderr) == (1, True)
    assert contents(tmp_path) == {tmp_path / "index.html": b"mine"}


@pytest.mark.slow
def test_a_bad_disk_stops_the_build_before_anything_is_written(tmp_path):
    (bad := tmp_path / "bad.d64").write_bytes(bytes(100))
    result = retrodice("site", tmp_path / "site", bad)
    assert result.exit_code == 1
    assert result.stderr == retrodice("highrollers", bad, "--headless", "--frames", 1).stderr
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_a_part_with_another_hash_is_refused_and_not_cached(tmp_path, monkeypatch):
    monkeypatch.setenv("RETRODICE_HOME", str(tmp_path))
    monkeypatch.setattr(parts, "run", lambda words, why: Path(words[-1], "x.tgz").write_text("x"))
    with pytest.raises(parts.SiteError, match="SHA-256"):
        parts.fetch(parts.PYODIDE, print)
    assert contents(tmp_path) == {}


@pytest.mark.slow
def test_without_npm_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("RETRODICE_HOME", str(tmp_path))
    monkeypatch.setattr(parts.shutil, "which", lambda *_, **__: None)
    result = retrodice("site", tmp_path / "site")
    assert (result.exit_code, 'pip install ".[site]"' in result.stderr) == (1, True)


@pytest.mark.slow
def test_importing_keeps_the_better_score_and_an_ended_game_ended(tmp_path):
    ours, theirs = Store(tmp_path / "ours", print), Store(tmp_path / "theirs", print)
    game = {"id": "g", "moves": []}
    ours.keep("dicey", [Score("a", "Ann", 9, False), Score("b", "Bo", 1, False), Ended(game)])
    changes = [Score("a", "Ann", 2, False), Score("b", "Bo", 5, False), Progress(game)]
    theirs.keep("dicey", [*changes, Remember("speed", 2)])
    for _ in range(2):
        merge_stores(tmp_path / "theirs", tmp_path / "ours")
    assert [each["points"] for each in ours.scores("dicey")] == [9, 5]
    assert (ours.unfinished_game("dicey"), ours.remembered("dicey")) == (None, {"speed": 2})
