"""The site in chromium: its download, its start beside bare Pyodide, and its demos' timing."""

import io
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import numpy as np
from timing import report

sys.path.append(str(Path(__file__).resolve().parent.parent))

from disk.quest import ReadOptions
from retrodice.games import Recipe, playable
from retrodice.hosts.site import parts
from retrodice.hosts.site.building import build_site
from tests.browser import chromium, serving

ROUNDS = 3
SETTLING, WATCHED = 2, 30  # seconds of a demo
SLOWING = 4

WHEEL = f"numpy-{parts.WHEELS[0].version}-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
BARE_PAGE = """<script>new Worker("bare.js", {type: "module"}).onmessage = () =>
    document.body.append("imported")</script><body>"""
BARE_WORKER = f"""import {{ loadPyodide }} from "./pyodide.mjs";
const pyodide = await loadPyodide({{packages: [new URL("{WHEEL}", location).href]}});
pyodide.runPython("import numpy"); postMessage(0);"""

# When each frame reaches the page, and where on the sound card's clock each piece of sound is put.
LISTEN = """
window.arrivals = []; window.origins = []; let places = [];
window.Worker = class extends Worker { constructor(...given) { super(...given);
    this.addEventListener("message", ({data}) => { if (!data.messages) return;
        arrivals.push([data.frame, performance.now()]);
        places = data.messages.filter((each) => each[0] === 2)
            .map((each) => new DataView(each.buffer).getUint32(4, true)); }); } };
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
    origins.push(Math.round(when * 48000) - places.shift()); start.call(this, when); };
"""
# DevTools can slow only a page, so each of the worker's steps is made to last that much longer.
SLOW_WORKER = """times => {
    const post = self.postMessage, wait = self.setTimeout; let began = 0;
    const stretch = () => { if (!began) return;
        const until = began + (performance.now() - began) * times;
        while (performance.now() < until); began = 0; };
    self.postMessage = (message) => { stretch(); post(message); };
    self.setTimeout = (step, delay) => wait(() => { began = performance.now(); step(); }, delay);
}"""


def write_bare(folder):
    with tarfile.open(fileobj=io.BytesIO(parts.fetch(parts.PYODIDE, print))) as archive:
        for member in archive:
            (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    (folder / WHEEL).write_bytes(parts.fetch(parts.WHEELS[0], print))
    (folder / "bare.html").write_text(BARE_PAGE)
    (folder / "bare.js").write_text(BARE_WORKER)


def first_visit(browser, url, wait):
    """The seconds that it takes, and the addresses asked for until then."""
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        start = time.perf_counter()
        page.goto(url)
        wait(page)
        return time.perf_counter() - start, list(asked)


def take_a_key(page):
    shown = "() => document.querySelector('#screen-text').textContent.includes('%s')"
    page.wait_for_function(shown % "RETURN Start")
    page.keyboard.press("Enter")
    page.wait_for_function(shown % "New Match")


def measure_start(browser, url, folder):
    def imported(page):
        page.wait_for_function("() => document.body.textContent.includes('imported')")

    contenders = (f"{url}bare.html", imported), (f"{url}?game=highrollers", take_a_key)
    rounds = [[first_visit(browser, *each) for each in contenders] for _ in range(ROUNDS)]
    (bare, _), (ours, asked) = map(min, zip(*rounds, strict=True))
    names = [each.removeprefix(url).split("?")[0] for each in asked if each.startswith(url)]
    size = sum((folder / (name or "index.html")).stat().st_size for name in names) / 1e6
    report("download before High Rollers plays", f"{size:.2f} MB", "at most 10", size <= 10)
    report("bare Pyodide importing numpy", f"{bare:.2f} s")
    figure = f"{ours:.2f} s, {ours / bare:.2f}x"
    report("from opening the page to taking a key", figure, "at most 1.5x", ours <= 1.5 * bare)


def measure_demo(browser, url, spec, slowing):
    with browser.new_context() as context:
        context.add_init_script(LISTEN)
        page = context.new_page()
        page.goto(f"{url}?game={spec.name}&demo=1&seed=1")
        page.wait_for_function("() => arrivals.length", timeout=120_000)
        page.keyboard.press("Shift")  # the gesture that sound needs
        page.wait_for_timeout(SETTLING * 1000)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowing})
        page.workers[0].evaluate(SLOW_WORKER, slowing)
        page.evaluate("arrivals.length = origins.length = 0")
        page.wait_for_timeout(WATCHED * 1000)
        arrivals, origins = page.evaluate("[arrivals, origins]")
    period = 1000 / Recipe.of(spec.name).build(print).frame_rate
    frames, times = np.array(arrivals).T
    every = np.arange(frames[0], frames[-1] + 1)
    delays = times[np.searchsorted(frames, every)] - every * period
    on_time = np.mean(delays - delays.min() < period)
    gaps = np.count_nonzero(np.diff(origins))
    speed = (frames[-1] - frames[0]) * period / (times[-1] - times[0])
    what = f"{spec.title}{f', slowed {slowing}x' * (slowing > 1)}"
    least = 0.99 if slowing == 1 else 0.95
    figure = f"{on_time:.1%} at {speed:.1%} speed"
    report(f"{what}: frames on time", figure, f"{least:.0%}", on_time >= least)
    figure = f"{gaps} in {len(origins):,} pieces"
    report(f"{what}: gaps in the sound", figure, "none", bool(origins) and not gaps)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, serving(name) as url, chromium() as browser:
        build_site(Path(name), [], ReadOptions(), print)
        write_bare(Path(name))
        measure_start(browser, url, Path(name))
        for slowing in (1, SLOWING):
            for spec in playable():
                measure_demo(browser, url, spec, slowing)
