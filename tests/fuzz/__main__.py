"""Fuzzes our parsers with atheris: `python -m tests.fuzz [TARGET...] [libFuzzer's -options]`.

It goes on after a fault, keeps the shortest input for each place that failed in build/fuzz, and then exits with 1.
`python -m tests.fuzz TARGET FILE` tries one such input again. `-max_total_time` counts CPU time, so that a busy machine
tries as many inputs as an idle one.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.fuzz.targets import TARGETS

FOUND = Path("build", "fuzz")
DEFAULTS = ["-max_total_time=600", "-max_len=6000", "-timeout=60", "-print_final_stats=1", "-verbosity=0"]
# They only interpret tables, so their branches tell little, and tracing them is dear.
UNTRACED = ["fcbtool.cardtext.grammar.peg", "fcbtool.cardtext.loose.rewriting", "fcbtool.abilities.walk"]


def fuzz(name, options):
    """Never returns: libFuzzer ends the process."""
    import atheris

    target = TARGETS[name]
    seconds = [int(word.partition("=")[2]) for word in DEFAULTS + options if word.startswith("-max_total_time=")][-1]

    def attempt(data):
        try:
            target.check(data)
        except Exception as error:
            frames = [
                frame
                for frame in traceback.extract_tb(error.__traceback__)
                if "site-packages" not in frame.filename or "fcbtool" in frame.filename
            ]
            kept = FOUND / f"{name}-{type(error).__name__}-{Path(frames[-1].filename).stem}-{frames[-1].lineno}"
            if not kept.exists():
                traceback.print_exc(limit=-4)
            if not kept.exists() or len(data) < kept.stat().st_size:
                kept.write_bytes(data)

    def mutate(data, most, seed):
        if seconds and time.process_time() > began + seconds:
            os.kill(os.getpid(), signal.SIGUSR1)  # which asks libFuzzer to finish
        return (target.reworded(data, seed) if seed % 3 else atheris.Mutate(data, most))[:most]

    with atheris.instrument_imports(include=["fcbtool"], exclude=UNTRACED):
        for number, seed in enumerate(target.seeds()):
            Path(options[-1], str(number)).write_bytes(seed.encode())
        attempt(seed.encode())  # which imports all that it needs
    began = time.process_time()
    flags = [*DEFAULTS, f"-artifact_prefix={FOUND / name}-", *options, "-max_total_time=0"]
    atheris.Setup([sys.argv[0], *flags], attempt, custom_mutator=mutate)
    atheris.Fuzz()


def main(arguments):
    options = [word for word in arguments if word.startswith("-")]
    names = [word for word in arguments if word not in options] or list(TARGETS)
    if len(names) == 2 and Path(names[1]).is_file():
        return TARGETS[names[0]].check(Path(names[1]).read_bytes())
    if unknown := set(names) - set(TARGETS):
        return f"There is no target {unknown.pop()}. Choose from: {', '.join(TARGETS)}."
    FOUND.mkdir(parents=True, exist_ok=True)
    faults = []
    for name in names:
        print(f"Fuzzing {name}", flush=True)
        for old in FOUND.glob(f"{name}-*"):
            old.unlink()
        with tempfile.TemporaryDirectory() as corpus:
            if code := subprocess.call([sys.executable, "-m", "tests.fuzz", "--child", name, *options, corpus]):
                faults.append(f"{name} ended with exit code {code}")
        faults += map(str, sorted(FOUND.glob(f"{name}-*")))
    return "\n".join(["Faults:", *faults]) if faults else None


if __name__ == "__main__":
    sys.exit(fuzz(sys.argv[2], sys.argv[3:]) if sys.argv[1:2] == ["--child"] else main(sys.argv[1:]))
