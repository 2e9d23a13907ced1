"""An editable install hides what the wheel lacks."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_is_whole_and_serves_a_game_from_another_directory(server, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT]
    built = subprocess.run(build, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout + built.stderr
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)

    assert {"door", "engine", "mazes"} < {path.name for path in site.iterdir()}
    links = {f"door/units/{unit.name}": unit for unit in (ROOT / "systemd").glob("wardoor*")}
    for name, source in {**links, "door/manual.md": ROOT / "docs/manual.md"}.items():
        assert (site / name).read_bytes() == source.read_bytes()

    server.start("--turn-seconds", 0.02, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(site)})
    server.register("ada")
    ada = server.terminal("ada", "war -s nice recruit").expect("recruit is ready").type("sy\r")
    ada.until(lambda: ada.turn > 2)
