import pytest

from bnwidgets.publish.slides.maths import typesetter


@pytest.fixture(scope="module")
def maths():
    with typesetter() as shared:
        yield shared
