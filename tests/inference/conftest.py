import pytest

from tests.inference.routes import forced


# Outside a class this scope lasts for one test, and unlike "function" Hypothesis accepts it.
@pytest.fixture(scope="class", params=["elimination", "buckets", "products", "logs"])
def every_query_route(request):
    with forced(request.param):
        yield


@pytest.fixture(
    scope="class", params=["waves", "products", "logs", "shared out", "shared out+logs"]
)
def every_marginals_route(request):
    with forced(*request.param.split("+")):
        yield
