"""A label that is stored as a class number means what its class name says."""

import json

import pyarrow as pa
import pyarrow.parquet
import pytest

import fragc

NAMES = ["entailment", "not_entailment"]
COLUMNS = {
    "premise": ["Al is a spy"] * 3,
    "hypothesis": ["Al is a spy", "Al is wise", "Al is tall"],
    "label": [0, 1, 1],
}


def table_with(names, **columns):
    features = {"label": {"names": names, "_type": "ClassLabel"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    return pa.table(COLUMNS | columns, metadata=metadata)


def predicted(values):
    return [{"id": at, "prediction": value} for at, value in enumerate(values)]


@pytest.mark.parametrize("form", ["table", "batch", "batches", "reader", "parquet"])
def test_class_names_decide_for_arrow_data(form, tmp_path):
    table = table_with(NAMES)
    pa.parquet.write_table(table, tmp_path / "rows.parquet")

    def data():
        return {
            "table": table,
            "batch": table.to_batches()[0],
            "batches": table.to_batches(2),
            "reader": table.to_reader(),
            "parquet": tmp_path / "rows.parquet",
        }[form]

    assert fragc.audit(data())["confirmed"] == 3
    for values in ([0, 1, 1], ["0", "1.0", 1.0], [True, False, "no"]):
        found = fragc.score(data(), predicted(values))
        assert (found["accuracy"], found["notes"]) == (1, [])


@pytest.mark.harness
def test_class_names_decide_for_a_dataset(tmp_path):
    datasets = pytest.importorskip("datasets")
    data = datasets.Dataset.from_dict(COLUMNS)
    data = data.cast_column("label", datasets.ClassLabel(names=NAMES))
    splits = datasets.DatasetDict(dev=data)
    splits.save_to_disk(tmp_path / "set")
    forms = [data, data.with_format("numpy"), data.to_iterable_dataset(), data.data]
    for form in (*forms, data.data.to_batches(), splits, tmp_path / "set"):
        assert fragc.audit(form)["confirmed"] == 3
        assert fragc.score(form, predicted([0, 1, 1]))["accuracy"] == 1
    assert fragc.audit(splits)["label_balance"] == {"dev": {"False": 2, "True": 1}}
    assert fragc.audit(data.select([0]))["rows"] == 1


def test_three_classes_of_which_the_rows_use_one():
    table = table_with(["contradiction", "entailment", "neutral"], label=[1, 1, 1])
    found = fragc.score(table, predicted([1, 2, 3]))
    assert list(found["breakdowns"]["label"]) == ["entailment"]
    assert (found["accuracy"], found["unreadable"]) == (1 / 3, 1)


def test_minus_one_is_no_label():
    found = fragc.audit(table_with(NAMES, label=[0, 1, -1]))
    assert (found["confirmed"], found["unreadable"]) == (2, 1)


def test_the_label_option_explains_nameless_classes_and_a_models_own_numbers():
    nameless = table_with(["LABEL_0", "LABEL_1"])
    assert fragc.audit(nameless, labels={"0": "entailment", "1": "false"})["confirmed"] == 3
    labels = {"1": "entailment", "0": "false"}
    assert fragc.score(table_with(NAMES), predicted([1, 0, 0]), labels=labels)["accuracy"] == 1


def test_a_number_is_refused_if_the_parts_order_their_classes_differently():
    parts = [table_with(NAMES), table_with(NAMES[::-1], label=[1, 0, 0])]
    assert fragc.audit(parts)["confirmed"] == 6
    with pytest.raises(fragc.FragcError, match="different names"):
        fragc.score(parts, predicted([0]))


def test_numbers_with_no_class_names_get_a_note():
    rows = pa.table(COLUMNS).to_pylist()
    assert "in the labels, 1 was read as entailment" in fragc.audit(rows)["notes"][0]
    named = [{**row, "label": NAMES[row["label"]]} for row in rows]
    assert "in the predictions, 1 was read" in fragc.score(named, predicted([0, 1, 1]))["notes"][0]
