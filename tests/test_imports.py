"""How the modules depend on each other."""

import graphlib
import subprocess
import sys

import pytest

PACKAGES = ["amiga", "c64", "disk", "engine", "retrodice", "roms_free", "rules"]


def test_no_import_circle_even_through_late_imports():
    grimp = pytest.importorskip("grimp")
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(imports)


def test_help_loads_no_heavy_library():
    program = (
        "import sys; from retrodice.cli import main\n"
        "main(['--help'], standalone_mode=False)\n"
        "sys.exit(' '.join({'numpy', 'pygame', 'aiohttp', 'PIL'} & set(sys.modules)) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_an_earlier_releases_untouched_settings_load_no_decoder(tmp_path, monkeypatch):
    monkeypatch.setenv("RETRODICE_HOME", str(tmp_path))
    template = "# Other words\nversion = 1\n[keys]\n\n[keys.highrollers]\n[keys.dicey]\n"
    (tmp_path / "settings.toml").write_text(template)
    program = (
        "import sys; from retrodice.games import settings_for\n"
        "settings_for(None, sys.exit); sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_command_leaves_the_garbage_collector_as_it_was():
    program = (
        "import gc; before = gc.get_threshold()\n"
        "from retrodice.cli import main; assert gc.get_threshold() == before\n"
        "main(['--help'], standalone_mode=False); assert gc.get_threshold() == before"
    )
    subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
