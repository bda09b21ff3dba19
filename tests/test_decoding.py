import pytest

import bnwidgets as bn

BIF = """network x {{
}}
variable Answer {{
  type discrete [ 2 ] {{ "{}", "{}" }};
}}
probability ( Answer ) {{
  table 0.2, 0.8;
}}
"""


@pytest.mark.parametrize("line_end", ["\n", "\r", "\r\n"])
@pytest.mark.parametrize(
    ("encoding", "states"),
    [
        ("mac_roman", ("très chaud", "été")),
        ("cp850", ("groß", "München")),
        ("cp866", ("дождь", "солнце")),
        ("cp1252", ("Don’t know", "yes")),
        ("cp1252", ("très chaud", "été")),
    ],
)
def test_a_model_file_opens_in_an_old_encoding(tmp_path, encoding, states, line_end):
    path = tmp_path / "old.bif"
    path.write_bytes(BIF.format(*states).replace("\n", line_end).encode(encoding))
    assert bn.load(path)["Answer"].states == states
