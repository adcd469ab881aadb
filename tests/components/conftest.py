import pytest


@pytest.fixture
def own(tmp_path):
    """Writes files, named by keyword, and gives their folder."""

    def write(**files):
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_bytes(
                text if isinstance(text, bytes) else text.encode()
            )
        return tmp_path

    return write
