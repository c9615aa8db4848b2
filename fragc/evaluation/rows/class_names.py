"""Hugging Face stores a `ClassLabel` as a number, and the names of the numbers beside the rows."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from .labels import label_text

# For each column, the names of its classes in the order of their numbers.
ClassNames = dict[str, tuple[str, ...]]
_NO_LABEL = "-1"


def classes_in_schema(schema: Any) -> ClassNames:
    """From the metadata of an Arrow schema."""
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
        return {
            column: tuple(feature["names"])
            for column, feature in features.items()
            if isinstance(feature, dict) and isinstance(feature.get("names"), list)
        }
    except (AttributeError, KeyError, TypeError, ValueError):
        return {}


def classes_in_dataset(dataset: object) -> ClassNames:
    """From the features of a `Dataset` or an `IterableDataset`. Other rows have none."""
    features = getattr(dataset, "features", None)
    if not isinstance(features, Mapping):
        return {}
    return {
        column: tuple(feature.names)
        for column, feature in features.items()
        if getattr(feature, "names", None)
    }


def class_name(value: Any, names: tuple[str, ...]) -> object:
    """The name of the class that `value` numbers. Any other value stays as it is."""
    if isinstance(value, str) and value in names:
        return value
    is_tensor = getattr(value, "ndim", None) == 0
    text = label_text(value.item() if is_tensor else value)
    if text == _NO_LABEL:
        return None
    return names[int(text)] if text.isdecimal() and int(text) < len(names) else value


def with_class_names(row: Any, classes: ClassNames) -> Any:
    if not (classes and isinstance(row, Mapping)):
        return row
    return {
        column: class_name(value, classes[column]) if column in classes else value
        for column, value in row.items()
    }
