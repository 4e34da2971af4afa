"""The examples, tables and links in both READMEs are true."""

import re

import pytest

import common
from check_solver import (
    get_shortest_distance,
    make_mazes,
    serialize_grid,
)
from helpers import (
    ROOT,
    SCRIPTS,
    run_python,
    run_script,
)
from mazes.convert.legend import DEFAULT_SYMBOLS

DOCS = [ROOT / "README.md", ROOT / "mazes/README.md"]
README, REFERENCE_PAGE = (file.read_text(encoding="utf-8") for file in DOCS)
EXAMPLES = re.findall(r"```console\n\$ python (.*?)\n(.*?)```", README + REFERENCE_PAGE, re.DOTALL)
MAZE_TABLE = re.findall(r"^\| `(\w+\.txt)` \|.*?\| (.*) \|$", README, re.MULTILINE)


def strip_lines(text):
    return [line.rstrip() for line in text.splitlines()]


@pytest.mark.parametrize(("line", "expected"), EXAMPLES, ids=[line for line, _ in EXAMPLES])
def test_docs_example_matches_real_output(line, expected):
    result = run_python(*line.split())
    assert result.stdout
    assert strip_lines(result.stdout) == strip_lines(expected)


@pytest.mark.parametrize("file", DOCS, ids=["manual", "reference"])
def test_docs_links_resolve(file):
    links = re.findall(r"\]\((?!https:)([^#)]+)#?(.*?)\)", file.read_text(encoding="utf-8"))
    assert links
    for name, heading in links:
        target_text = (file.parent / name).read_text(encoding="utf-8")
        assert f"# {heading.replace('-', ' ')}" in target_text.lower()


def test_readme_example_files_are_the_same_valid_maze():
    saved_text, typed_text = re.findall(r"```text\n(.*?)```", README, re.DOTALL)
    assert get_shortest_distance(common.parse(typed_text)) == 5
    assert serialize_grid(common.parse(typed_text)) == saved_text


def test_reference_lists_default_symbols():
    for square_type in "wall", "start", "finish":
        documented_symbols = re.search(rf"\| {square_type.title()} \| `(.*?)`", REFERENCE_PAGE)[1]
        assert documented_symbols.lower().split() == list(DEFAULT_SYMBOLS[square_type])


def test_reference_states_checker_maze_count():
    assert f"There are about {round(len(make_mazes()), -1)}," in REFERENCE_PAGE


@pytest.mark.parametrize("script", SCRIPTS)
def test_docs_list_every_option(script):
    options = set(re.findall(r"--[a-z-]+", run_script(script, "--help").stdout)) - {"--help"}
    assert options <= set(re.findall(r"\| `(--[a-z-]+)", README + REFERENCE_PAGE))


def test_readme_table_lists_every_maze():
    assert {name for name, _ in MAZE_TABLE} == {
        file.name for file in (ROOT / "mazes").glob("*.txt")
    }


@pytest.mark.parametrize(("name", "results"), MAZE_TABLE)
def test_readme_table_matches_real_results(name, results):
    def extract_count(label, output):
        match = re.search(rf"(?:{label}): (\d+)", output)
        return match[1] if match else "none"

    agent_output = run_script("maze_step.py", f"mazes/{name}", "--final", "--path").stdout
    optimal = run_script("maze_optimal.py", f"mazes/{name}")
    assert results.split(" | ") == [
        extract_count("DONE|FAIL", agent_output),
        extract_count("Path", agent_output),
        extract_count("Optimal moves", optimal.stdout),
        extract_count("Path", run_script("maze_dfs.py", f"mazes/{name}").stdout),
    ]
    assert ("call limit" in optimal.stderr) == (name in ("explosion.txt", "blank.txt"))


def test_readme_python_example_solves_and_saves_mazes(tmp_path):
    example = re.search(r"```python\n(.*?)```", README, re.DOTALL)[1]
    result = run_python(
        "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{example}", cwd=tmp_path
    )
    lines = result.stdout.splitlines()
    assert (lines[:4], result.stderr) == (["4 6", "1...", " xx.", "  2."], "")
    assert len(lines[4:]) == len(list(tmp_path.iterdir())) == 30
    for seed, move_count, _ in map(str.split, lines[4::10]):
        rows = (tmp_path / f"maze_{seed}.txt").read_text().replace(".", "").splitlines()
        assert get_shortest_distance(rows) == int(move_count)


def test_reference_python_example_passes_maze_to_parse(capsys):
    example = re.search(r"```python\n(.*?)```", REFERENCE_PAGE, re.DOTALL)[1]
    exec(example, {})
    assert capsys.readouterr().out == "8\n"
    with pytest.raises(common.InputError, match="copy the table alone"):
        common.parse(example)
