import pytest

from fcbtool.catalog.store import Catalog


@pytest.fixture(scope="session")
def starter_catalog(tmp_path_factory):
    """The path of a catalog that no test changes."""
    path = tmp_path_factory.mktemp("lab") / "catalog.db"
    Catalog(path).close()
    return str(path)
