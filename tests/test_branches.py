import runpy
from pathlib import Path

FUNCTION = """char CPyDef_board___plan(PyObject *cpy_r_self) {
    if (unlikely(cpy_r_r0 == NULL)) {
        CPy_AddTraceback("board.py", "plan", 12, CPyStatic_board___globals);
    }
    if (cpy_r_r1) goto CPyL2;
    if (!cpy_r_r2) goto CPyL3;
    if (cpy_r_r3) {
        goto CPyL4;
    }
}"""


def test_counted_branches_become_hints_until_the_function_changes(tmp_path):
    copy = tmp_path / "branches.py"
    copy.write_bytes((Path(__file__).parents[1] / "compiling" / "branches.py").read_bytes())
    branches = runpy.run_path(str(copy))
    counting = branches["Counting"]()
    assert counting(FUNCTION).count("fcb_counts[") == 5 and counting.size == 7
    counting.write([10_000, 2000, 8000, 5000, 5000, 0, 0])  # its calls, then how often each branch is passed and taken
    hinted = branches["hinted"](FUNCTION.replace("12", "40"))
    assert "FCB_CHANCE(cpy_r_r1, 0.8000)" in hinted and "FCB_CHANCE(!cpy_r_r2, 0.5000)" in hinted
    assert "if (cpy_r_r3) {" in hinted and "if (unlikely(cpy_r_r0 == NULL))" in hinted
    changed = FUNCTION.replace("(cpy_r_r1)", "(!cpy_r_r1)")
    assert branches["hinted"](changed) == changed
