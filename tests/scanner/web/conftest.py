import pytest
from fastapi.testclient import TestClient

from scanner.web.app import create_app


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(tmp_path / "data"), base_url="http://localhost") as client:
        yield client
