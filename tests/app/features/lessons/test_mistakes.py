"""Each kind of mistake names its file and line, and spoils nothing else."""

import pytest

from tsne_playground.app.features.lessons import kit, library
from tsne_playground.app.features.lessons.reader.mistakes import describe

KIT = kit.__name__
IMPORTS = f"from typing import Annotated\nfrom {KIT} import *\n"
FIGURE = "::: figure shown\nA caption.\n:::"
SIZE = 'Annotated[int, Number(Message("Size"), Message("Help"), 0, 2)]'


@pytest.fixture
def check(write_lesson, page_text, tmp_path):
    def check(files, place, cause, language="en"):
        write_lesson("bad", FIGURE, files)
        write_lesson("sound", "Fine.")
        text = page_text("/lessons/bad", lang=language)
        assert f'"bad/{place}"' in text
        assert cause in text
        assert "Traceback" not in text
        assert str(tmp_path) not in text
        assert str(library.COURSE.parent) not in text
        assert "/lessons/bad" in page_text("/lessons", lang=language)
        assert "Fine." in page_text("/lessons/sound", lang=language)
        assert "perplexity" in library.explanations()

    return check


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Hi\n\n::: true\nA\n---\nB\n\n::: false\nC\n---\nD\n:::", 3, "“::: true” needs a line"),
        ("---\ntitle: T\n---\n::: figure a\nCaption\n## Next\n:::", 4, "needs a line of “:::”"),
        ("::: question\nA\n---\nB", 1, "needs a line of “:::”"),
        ("Hi\n:::", 2, "closes no block"),
        ("\r\n::: maybe\r\nA\r\n---\r\nB\r\n:::", 2, "not “maybe”"),
        ("::: question\nNo answer\n:::", 1, "one line of “---”"),
        ("::: figure\n:::", 1, "Name the figure"),
        ("Hi\n\n::: figure ghost\nBoo.\n:::", 3, "no figure called “ghost”"),
        ("::: true\nA\n---\n\n`{{code}}`\n\n$a\nb$ c\n{{ghost}}\n:::", 9, "number called “ghost”"),
        ("Hi\n\n```python\nx = 1\n\n## Next", 3, "“```” to close it"),
        ("Hi $a$\n\n- b\n  c $\\foo$", 4, "Unknown command"),
        ("::: true\nA\n---\n\n$$\n\\frac{a\n$$\n:::", 5, "The TeX"),
        ("| a |\n|---|\n| $x^a^b$ |", 3, "The TeX “x^a^b” cannot be read"),
        ("## Title {#a b}", 1, "An anchor"),
        ("---\ntitle: T\norder: 4,5\n---", 3, "not “4,5”"),
        ("---\ntitle Circles\n---", 2, "each line must be like"),
        ("---\ntitle: T\n", 1, "front matter needs"),
        ("Hi\nlição".encode("latin-1"), 2, "UTF-8"),
    ],
)
def test_a_mistake_in_the_text(check, text, line, cause):
    check({"en.md": text}, f"en.md, line {line}", cause)


@pytest.mark.parametrize(
    ("code", "line", "cause"),
    [
        ("x = 1\ndef broken(:", 4, "SyntaxError"),
        ("import nowhere", 3, "No module named 'nowhere'"),
        (f"from {KIT} import nothing", 3, "cannot import name 'nothing'"),
        ("from ....engine.messages import Message", 3, f"Write: from {KIT} import Message"),
        ("from ...course.charts import (\n  KNOB, plane)", 3, f"from {KIT} import KNOB, plane"),
        ("from ....engine.scores import score", 3, "from tsne_playground.engine.scores import"),
        ("from helper import fail", 3, "Write: from .helper import fail"),
        ("import helper", 3, "Write: from . import helper"),
        ("raise SystemExit", 3, "SystemExit"),
        ("open(__file__ + '.csv')", 3, "No such file or directory: 'figures.py.csv'"),
        ("example('nothing')", 3, "no dataset called “nothing”"),
        ("shown = Runs('')\ndef numbers():\n  return {'a': 1 / 0}", 5, "ZeroDivisionError"),
        ("shown = Runs('')\ndef numbers():\n  return {'a': '1'}", 4, "single numbers"),
        ("@sketch()\ndef shown(size=1): ...", 4, "“size” needs a default value and a control"),
        (f"@sketch()\ndef shown(size: {SIZE}): ...", 4, "“size” needs a default"),
        (f"@sketch()\ndef shown(size: {SIZE} = 9): ...", 4, "from 0 to 2"),
        (f"@sketch(steps=[{{'size': 9}}])\ndef shown(size: {SIZE} = 1): ...", 4, "from 0 to 2"),
        (f"@sketch(steps=[2])\ndef shown(size: {SIZE} = 1): ...", 4, "A step is a dict"),
        ("shown = Runs('seed=1', steps=through('seed', 2))", 3, "no setting called “seed”"),
        ("\nshown = Runs('dataset=irsi')", 4, "no dataset called “irsi”"),
        ("shown = Runs('', panels=['matrix'])", 3, "no panel called “matrix”"),
        ("shown = Runs('iris')", 3, "not “iris”"),
        ("shown = Runs('http://127.0.0.1:8050/?dataset=iris')", 3, "A link is like"),
        ("shown = Runs('dataset=iris&perplexty=5')", 3, "Did you mean “perplexity”?"),
        ("shown = Runs('dataset=iris', {'A': 'method=magic'})", 3, "cannot be “magic”"),
        ("shown = Runs('dataset=iris', knobs=[Knob('seed')])", 3, "The knob “seed”"),
        ("shown = Runs('seed=1', knobs=[Knob('seed', drives=(3,))])", 3, "IndexError"),
    ],
)
def test_a_mistake_in_the_python(check, code, line, cause):
    check({"figures.py": IMPORTS + code, "helper.py": ""}, f"figures.py, line {line}", cause)


@pytest.mark.parametrize(("helper", "cause"), [("\n1 / 0", "ZeroDivision"), ("\n1 +", "Syntax")])
def test_a_mistake_in_a_helper(check, helper, cause):
    check({"figures.py": "from . import helper", "helper.py": helper}, "helper.py, line 2", cause)


@pytest.mark.parametrize(
    ("entries", "line", "cause"),
    [
        ('msgid "A"\nmsgstr "B', 2, "Cada entrada"),
        ('msgid "A"\nmsgstr "B"\nnonsense', 3, "Cada entrada"),
        ('\n"adrift"', 2, "Cada entrada"),
        ('\nmsgid "A {gap}"\nmsgstr "B {lacuna}"', 2, "lacunas"),
        ('msgid "A"\nmsgstr "B {"', 1, "lacunas"),
        ('msgid "A"\nmsgstr "ação"'.encode("latin-1"), 2, "UTF-8"),
    ],
)
def test_a_mistake_in_the_translations(check, entries, line, cause):
    files = {"figures.py": IMPORTS + "shown = Runs('')", "pt-BR.po": entries}
    check(files, f"pt-BR.po, linha {line}", cause, "pt-BR")


def test_a_lesson_with_no_text(check):
    check({"en.md": None, "figures.py": ""}, "en.md, line 1", "cannot be read")


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("return 1 / (size - 2)", 5, "ZeroDivisionError: division by zero"),
        ("return rings('a', 'b', KNOB)", 5, "Error"),
        ("return None", 4, "must return a Drawing"),
        ("return Drawing({'a': {}, 'b': {}})", 4, "@sketch(widths=(1, 1))"),
        ("return Drawing({'a': object()})", 4, "TypeError"),
        ("return Drawing({}, [Readout('a', 'many')])", 4, "TypeError"),
    ],
)
def test_a_mistake_while_a_sketch_is_drawn(write_lesson, client, body, line, cause):
    code = f"{IMPORTS}@sketch()\ndef shown(size: {SIZE} = 1):\n  {body}"
    write_lesson("bad", FIGURE, {"figures.py": code})
    answer = client.post("/figures/bad/shown/drawing", json={"values": {"size": 2}})
    assert answer.status_code == 400
    assert answer.json["message"].startswith(f"bad/figures.py, line {line}: ")
    assert cause in answer.json["message"]


def test_a_mistake_while_a_run_is_measured(write_lesson, client):
    code = IMPORTS + "shown = Runs('dataset=iris', measure=lambda spec, places: 1 / 0)"
    write_lesson("bad", FIGURE, {"figures.py": code})
    body = {"link": "dataset=iris", "coordinates": [0] * 300}
    (readout,) = client.post("/figures/bad/shown/readouts", json=body).json["readouts"]
    assert readout["label"].startswith("bad/figures.py, line 3: ZeroDivisionError")


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("No file: '/home/Ana Lima/my data/x.csv'", "No file: 'x.csv'"),
        ('No file: "/home/o\'neil/x.csv"', 'No file: "x.csv"'),
        (r"No file: 'C:\\Users\\ana\\x.csv'", "No file: 'x.csv'"),
        ("/srv/x.csv not found.", "x.csv not found."),
        ("from 'kit' (/opt/venv/kit/__init__.py)", "from 'kit' (__init__.py)"),
        ("types for /: 'a' and 1 / 2 or p/q", "types for /: 'a' and 1 / 2 or p/q"),
    ],
)
def test_no_absolute_path_is_shown(said, shown):
    assert describe(ValueError(said)) == f"ValueError: {shown}"
