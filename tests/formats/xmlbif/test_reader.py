import pytest

from bnwidgets.formats import parse


@pytest.mark.parametrize(
    "table",
    [
        "<TABLE>0.1 0.3 0.9 0.7</TABLE>",
        "<ENTRY><VALUE>f</VALUE><TABLE>.3 .7</TABLE></ENTRY><DEFAULT>"
        "<TABLE>.1 .9</TABLE></DEFAULT>",
    ],
)
def test_in_old_xmlbif_the_child_changes_slowest(table):
    variable = (
        "<VARIABLE><NAME>{}</NAME><TYPE>discrete</TYPE><VALUE>t</VALUE><VALUE>f</VALUE></VARIABLE>"
    )
    text = (
        f'<?XML VERSION="1.0"?><BIF><NETWORK>{variable.format("A")}{variable.format("B")}'
        "<PROBABILITY><FOR>A</FOR><TABLE>1 0</TABLE></PROBABILITY>"
        f"<PROBABILITY><FOR>B</FOR><GIVEN>A</GIVEN>{table}</PROBABILITY></NETWORK></BIF>"
    )
    assert parse(text.encode(), "a.xml").model["B"].cpt.tolist() == [[0.1, 0.9], [0.3, 0.7]]
