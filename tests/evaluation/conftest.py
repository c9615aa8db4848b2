import json
from pathlib import Path

import pytest


@pytest.fixture
def written(tmp_path):
    def write(name, rows):
        path = Path(tmp_path, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return path

    return write


@pytest.fixture
def row(passage):
    return lambda sentence, label, **more: {
        "structure": passage,
        "sentence": sentence,
        "label": label,
        **more,
    }
