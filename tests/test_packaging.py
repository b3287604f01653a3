"""The wheel, used from outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

from samples import COMMAND, ROOT


def test_the_wheel_does_the_main_job_and_keeps_to_its_size(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        sizes = {item.filename: item.file_size for item in wheel.infolist()}
        wheel.extractall(tmp_path / "site")
    assert next(tmp_path.glob("*.whl")).stat().st_size < 90e6
    assert max(sizes.values()) < 20e6
    assert {
        "ppattach/py.typed",
        "ppattach/web/static/page.js",
        "ppattach/languages/eu/pack/NOTICE",
        "ppattach/languages/multilingual/large/tensors.npz",
    } <= set(sizes)

    def attach(language, text):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.run(
            [*COMMAND, "attach", "-l", language, "-t", text],
            env=environment,
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )

    assert "*dago*" in attach("eu", "Etxean dago.").stdout
    shutil.rmtree(tmp_path / "site" / "ppattach" / "languages" / "eu" / "pack")
    assert "Basque has no fast pack" in attach("eu", "Etxean dago.").stderr
    assert "*Vivo*" in attach("es", "Vivo en Lima.").stdout
