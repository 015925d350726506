"""The release 8a9b876, taken from git, for today's code to be measured against."""

import io
import os
import subprocess
import zipfile
from pathlib import Path

RELEASE = "8a9b876"
ROOT = Path(__file__).resolve().parents[1]


def release_environment() -> dict[str, str]:
    """Python imports the release under these settings, unless it is started in the root of the repository."""
    folder = ROOT / "runs" / f"{RELEASE}-whole"  # the same each time, since its compiled code is cached by its path
    if not folder.exists():
        packages = ("banquete", "reports", "analysis", "sims")
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE, *packages], cwd=ROOT)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return os.environ | {"PYTHONPATH": str(folder)}
