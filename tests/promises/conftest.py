import shutil

import pytest

from fcbtool import Catalog
from tests.promises.inputs import restore, working_in


@pytest.fixture(scope="session")
def opened_catalog(tmp_path_factory):
    """The release's catalog, once today's code has brought it up to date."""
    path = tmp_path_factory.mktemp("release") / "catalog.db"
    restore(path)
    Catalog(path).close()
    return path


@pytest.fixture
def home(tmp_path, opened_catalog):
    shutil.copy(opened_catalog, tmp_path / "catalog.db")
    with working_in(tmp_path):
        yield tmp_path
