import pytest

import fragc


def premise_columns(*sentences):
    formulas = (fragc.format_formula(fragc.parse(each), "nltk") for each in sentences)
    return {"premises": ". ".join(sentences) + ".", "premise_formulas": "; ".join(formulas)}


@pytest.fixture
def evidence_rows():
    """Sound rows of each task, written out here so that they do not depend on the generator."""
    rules = "Every judge is happy", "Every spy is a juror", "Al is a judge"
    consistent, clashing = premise_columns(*rules), premise_columns(*rules, "Al is not happy")
    world = "Al is a judge. Al is happy."
    structure = "Al and Bo are people in a group. Al and Bo are judges. Al is happy."
    by_task = {
        "check": [
            {
                "structure": structure,
                "sentence": "Some judge is happy",
                "formula": "exists x.(judge(x) & happy(x))",
                "label": True,
                "evidence": "Witness: Al",
            },
            {
                "structure": structure,
                "sentence": "Every judge is happy",
                "formula": "all x.(judge(x) -> happy(x))",
                "label": False,
                "evidence": "Counterexample: Bo",
            },
        ],
        "entail": [
            {
                **consistent,
                "hypothesis": "Al is happy",
                "formula": "happy(Al)",
                "label": "entailment",
                "evidence": "Premises: 1, 3",
            },
            {
                **consistent,
                "hypothesis": "Al is a juror",
                "formula": "juror(Al)",
                "label": "neutral",
                "evidence": f"World 1: {world} Al is a juror.\nWorld 2: {world}",
            },
        ],
        "sat": [
            {**consistent, "label": "satisfiable", "evidence": f"World: {world}"},
            {**clashing, "label": "unsatisfiable", "evidence": "Premises: 1, 3, 4"},
        ],
        "solve": [
            {**consistent, "label": world},
            {**premise_columns("Some spy warns Bo"), "label": "Al is a spy. Al warns Bo."},
        ],
        "translate": [
            {
                "key": "domain: people\nJ(x): x is a judge\nW(x,y): y warns x\na: Al",
                "sentence": "Every judge warns Al",
                "formula": "all x.(judge(x) -> warn(x,Al))",
                "label": "∀x(J(x) → W(a, x))",
            },
            {
                "key": "domain: people\nJ(x): x is a judge\nH(x): x is happy",
                "sentence": "No judge is happy",
                "formula": "all x.(judge(x) -> -happy(x))",
                "label": "¬∃x(J(x) ∧ H(x))",
            },
        ],
    }
    return {
        task: [
            {"id": f"r{level}", "task": task, "level": level, **row}
            for level, row in enumerate(rows, 1)
        ]
        for task, rows in by_task.items()
    }
