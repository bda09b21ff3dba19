import inspect
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import bnwidgets as bn


def test_importing_loads_no_widget_library_or_peer():
    heavy = ["ipywidgets", "anywidget", "traitlets", "jinja2", "pygraphviz", "sklearn", "networkx"]
    code = f"import sys, bnwidgets; print([name for name in {heavy} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_converting_a_file_loads_no_pandas(tmp_path):
    bn.examples.asia().save(source := tmp_path / "asia.bif")
    words = ["convert", str(source), str(tmp_path / "asia.bn.json")]
    code = f"import sys, bnwidgets.cli as cli; print(cli.main({words}), 'pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "0 False"


def test_every_public_name_exists_and_is_documented():
    assert [name for name in bn.__all__ if not getattr(bn, name).__doc__] == []


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="Canvs"):
        bn.Canvs()


def public_functions():
    from bnwidgets.publish import figures

    found = [getattr(module, name) for module in (bn, figures) for name in module.__all__]
    for each in found:
        members = [getattr(each, n) for n in dir(each) if n == "__init__" or n[0] != "_"]
        for function in members if inspect.isclass(each) else [each]:
            ours = str(getattr(function, "__module__", "")).startswith("bnwidgets")
            if ours and inspect.isroutine(function):
                yield function


def test_public_arguments_have_short_types_that_say_what_to_pass():
    # The keywords of these two are the constructor's, as dataclasses and scikit-learn have it.
    open_ended = bn.Node.replace, bn.NaiveBayes.set_params
    hidden = {n for each in (bn.Workspace, bn.Canvas) for n in {*dir(each)} - {*dir(each())}}
    vague = [
        f"{function.__qualname__}({argument})"
        for function in public_functions()
        if function not in open_ended and function.__name__ not in hidden
        for argument in inspect.signature(function).parameters.values()
        if argument.name != "self"
        and (
            argument.kind is argument.VAR_KEYWORD
            or argument.annotation is argument.empty
            or re.search(r"\b(object|Any)\b|bnwidgets\.|collections\.abc", str(argument))
        )
    ]
    assert vague == []


@pytest.mark.parametrize("name", [n for n in dir(bn.Network) if n[0] != "_"] + ["__init__"])
def test_a_wrong_call_names_network_and_no_base_class(name):
    if callable(method := getattr(bn.examples.burglary(), name)):
        with pytest.raises(TypeError, match=rf"^Network\.{name}\(\) got an unexpected"):
            method(misspelt=1)
    else:
        assert isinstance(getattr(bn.Network, name), property)


def test_completion_offers_no_internals():
    net, canvas = bn.examples.burglary(), bn.Canvas()
    assert dir(bn) == sorted(bn.__all__)
    for offered in (dir(bn.Network), dir(net)):
        assert {"query", "sample", "nodes"} <= set(offered)
        assert not {"dag", "members", "replacing", "family"} & set(offered)
    assert {"workspace", "evidence", "observe"} <= set(dir(canvas))
    assert not {"screen", "delivery", "snapshot", "resend"} & set(dir(canvas))
    assert {"evidence", "pin", "undo", "observe"} <= set(dir(canvas.workspace))
    assert not {"lock", "followers", "history", "touch"} & set(dir(canvas.workspace))


def test_the_readmes_install_is_enough_to_serve():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    assert "bnwidgets[serve,slides]" in project["project"]["optional-dependencies"]["lab"]
