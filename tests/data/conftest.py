import warnings

import pytest

import bnwidgets as bn


@pytest.fixture(autouse=True)
def _every_remark_is_expected():
    with warnings.catch_warnings(action="error", category=bn.NetworkWarning):
        yield
