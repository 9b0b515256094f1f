import os
import signal
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fcbtool import files
from fcbtool.errors import FcbError


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("4 Café มังกร 竜\n", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        ("4 Café Drake\n", "cp1252"),
        ("4 Dragon’s “Roar” – Größe\n", "cp1252"),
        ("1 «Drake» Élan…\n", "cp1252"),
        ("4 มังกรไฟ\n", "cp874"),
        ("4 โล่\n", "cp874"),
        ("4 ドラゴンの盾\n", "cp932"),
        ("4 竜王\n", "cp932"),
        ("4 Smok Żelaznej Góry\n2 Błękitna Tarcza\n", "cp1250"),
        ("4 Łódź\n", "cp1250"),
        ("4 Drak přízraků\n", "cp1250"),
        ("4 Crème Brûlée\n", "cp1252"),
        ("4 Огненный дракон\n2 Щит\n", "cp1251"),
        ("4 火焰巨龙\n2 守护之盾\n", "gb18030"),
        ("4 火焰巨龍\n2 守護之盾\n", "big5"),
        ("4 불꽃 드래곤\n", "cp949"),
        ("■Draw a 《Drake》.\n", "cp932"),
    ],
)
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert files.decode(text.replace("\n", "\r\n").encode(encoding), "x").text == text


def test_a_damaged_byte_in_utf8_names_its_line_instead_of_garbling_the_rest():
    with pytest.raises(FcbError, match="x, line 2"):
        files.decode("มังกรไฟ\n".encode() + b"\xff\n", "x")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "a").write_bytes(b"x" * 11)
    assert files.read_text(tmp_path / "a", 11) == "x" * 11
    with pytest.raises(FcbError, match="over the limit"):
        files.read_text(tmp_path / "a", 10)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(FcbError, match="No space"), files.replacing(tmp_path / "a") as file:
        file.write(b"new")
        raise OSError(28, "No space left on device")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and modes")
def test_writing_keeps_a_link_and_the_mode(tmp_path):
    (tmp_path / "a").touch(0o600)
    (tmp_path / "link").symlink_to("a")
    files.write_atomically(tmp_path / "link", "new")
    assert ((tmp_path / "a").read_text(), (tmp_path / "a").stat().st_mode & 0o777) == ("new", 0o600)


def test_backups_keep_the_first_versions_and_the_last(tmp_path):
    backups = [files.write_atomically(tmp_path / "a", text, older=2) for text in "1123456"]
    assert backups == [None, None, *[tmp_path / "a.bak"] * 5]
    kept = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert kept == {"a": "6", "a.bak": "5", "a.1.bak": "1", "a.2.bak": "2"}


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_during_a_long_write_leaves_the_old_file_and_nothing_else(tmp_path, name):
    (tmp_path / "a").write_text("old")
    code = f"with files.replacing('a', 1) as f: f.write(bytes(99999)); signal.raise_signal(signal.{name})"
    ended = subprocess.run([sys.executable, "-c", f"import signal; from fcbtool import files\n{code}"], cwd=tmp_path)
    assert ended.returncode == -getattr(signal, name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_signal_while_the_file_is_put_in_place_waits_for_that(tmp_path):
    code = "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM); files.write_atomically('a', 'new')"
    ended = subprocess.run(
        [sys.executable, "-c", f"import os, signal; from fcbtool import files; {code}"], cwd=tmp_path
    )
    assert ended.returncode == -signal.SIGTERM
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "new"}


@settings(derandomize=True)
@given(st.text("'=+-@a\t", max_size=4))
def test_a_guarded_cell_is_no_formula_and_comes_back(cell):
    assert not files.guard_cell(cell).startswith(("=", "+", "-", "@"))
    assert files.unguard_cell(files.guard_cell(cell)) == cell
