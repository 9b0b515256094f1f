"""Makes `branches.txt`: compiles a build that counts, and has it play. Run it with `make branches`."""

import array
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import branches
import core
import toolchains

if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="fcb-") as folder:
        scratch, counting = Path(folder), branches.Counting()
        shutil.copytree("src/fcbtool", scratch / "build" / "fcbtool")
        shutil.copytree("db", scratch / "build" / "fcbtool" / "db")
        extensions, table = core.translate(scratch, counting), scratch / "counts.c"
        table.write_text(f'__attribute__((visibility("default"))) long long fcb_counts[{counting.size}];\n')
        extensions[0].sources.append(str(table))
        toolchains.with_own(["-O0"], extensions, scratch / "build", scratch)
        [library] = (scratch / "build" / "fcbtool").glob("core__mypyc.*")
        command = [sys.executable, "-m", "training.typical_play", library, str(counting.size)]
        counts = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(scratch / "build")})
        counting.write(array.array("q", counts))
