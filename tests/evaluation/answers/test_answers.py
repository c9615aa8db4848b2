"""The answer reader, as `fragc.reward` and `fragc.score` use it.

The replies in replies.jsonl are model-written and model-labelled. `answer` is the label that a
reply gives, or null if it gives none.
"""

import json
import random
import time
import warnings
from pathlib import Path

import pytest

import fragc
from fragc.api.rewards import is_cut_off

TABLE = Path(__file__).with_name("replies.jsonl").read_text("utf-8")
REPLIES = [json.loads(line) for line in TABLE.split("\n") if line]
LABELS = {"check": ["true", "false"], "entail": ["entailment", "contradiction", "neutral"]}
EXPLICIT_FORMS = [
    "Answer: {}",
    "**Final answer:** {}",
    "The answer is {}",
    "\\boxed{{{}}}",
    "$\\boxed{{\\text{{{}}}}}$",
    "<answer>{}</answer>",
    '{{"answer": "{}"}}',
]
BARE_FORMS = ["{}", "**{}**", '"{}"', "- {}", "({})", "The sentence is {}", "It is {}"]
SEPARATORS = [" ", "\n", "\n\n", ", ", ". ", "; ", "/", " | ", " or ", " and ", ". Or ", ", maybe "]


def rewarded(reply, task):
    """The labels of the task for which this reply earns 1."""
    labels = LABELS[task]
    rewards = fragc.reward([reply] * len(labels), labels)
    return [label for label, reward in zip(labels, rewards, strict=True) if reward]


def test_the_table_of_replies():
    assert len(REPLIES) >= 150
    misread = [
        (each["reply"], each["answer"], found)
        for each in REPLIES
        if (found := rewarded(each["reply"], each["task"]))
        != ([each["answer"]] if each["answer"] else [])
    ]
    assert misread == []


@pytest.mark.parametrize("task", LABELS)
def test_score_reads_replies_as_reward_does(task, row):
    def data_row(label):
        if task == "check":
            return row("Ann is a judge", label)
        return {"premises": "Ann is a judge.", "hypothesis": "Ann is a spy", "label": label}

    answered = [each for each in REPLIES if each["task"] == task and each["answer"]]
    predictions = [{"id": at, "prediction": each["reply"]} for at, each in enumerate(answered)]
    found = fragc.score([data_row(each["answer"]) for each in answered], predictions)
    assert (found["accuracy"], found["unreadable"]) == (1, 0)


@pytest.mark.parametrize("task", LABELS)
def test_a_list_of_every_label_earns_nothing(task):
    chance = random.Random(0)
    for _ in range(500):
        labels = chance.sample(LABELS[task], len(LABELS[task]))
        forms = chance.choice([EXPLICIT_FORMS, [chance.choice(BARE_FORMS)]])
        items = [chance.choice(forms).format(label) for label in labels]
        opening = chance.choice(["", "Answer: ", "<think>Hm.</think>", "Bo is a judge.\n"])
        reply = opening + chance.choice(SEPARATORS).join(items)
        assert rewarded(reply, task) == [], reply


@pytest.mark.parametrize("task", LABELS)
def test_no_reply_earns_more_than_a_guess(task):
    chance = random.Random(1)
    every_label = [*LABELS["check"], *LABELS["entail"], "yes", "no"]
    pieces = [form.format(label) for form in EXPLICIT_FORMS + BARE_FORMS for label in every_label]
    pieces += [each["reply"] for each in REPLIES]
    for _ in range(300):
        reply = chance.choice(SEPARATORS).join(chance.choices(pieces, k=chance.randint(2, 5)))
        assert len(rewarded(reply, task)) <= 1, reply


@pytest.mark.parametrize("task", LABELS)
def test_an_explicit_answer_stands_whatever_prose_follows(task):
    prose = [
        "It is {} that Bo is a judge.",
        "For Bo alone, the claim is {}.",
        "Why not {}? Because Bo is a spy.",
        "If Bo were a spy, the answer would be {}.",
        "Some would say that the answer is {}.",
        "That rules out {}, as",
    ]
    chance = random.Random(2)
    for _ in range(300):
        label = chance.choice(LABELS[task])
        sentences = [each.format(chance.choice(LABELS[task])) for each in chance.sample(prose, 3)]
        reply = chance.choice(EXPLICIT_FORMS).format(label) + ".\n" + " ".join(sentences)
        assert rewarded(reply, task) == [label], reply


def test_a_reply_earns_nothing_wherever_its_reasoning_is_cut():
    thought = "So the sentence is true. Answer: True. \\boxed{True}"
    for opening in ("<think>", "[THINK]", "<|channel|>analysis<|message|>", "analysis"):
        replies = [opening + thought[:end] for end in range(1, len(thought) + 1)]
        assert not any(fragc.reward(replies, [True] * len(replies)))
        assert all(map(is_cut_off, replies))


@pytest.mark.parametrize(
    ("reply", "is_cut"),
    [
        ("So the sentence is true. Now Bo", True),
        ("Bo is a judge.\n\nAnswer:", True),
        ("The judges:\n- Ann warns Cy\n- Bo", True),
        ("", True),
        ("Answer: True", False),
        ("Answer: True\n\nTo see why, take", False),
        ("I cannot tell.", False),
    ],
)
def test_a_reply_is_cut_off_if_it_stops_before_an_answer(reply, is_cut):
    assert is_cut_off(reply) is is_cut


def test_numbered_labels_warn_once_if_a_reply_names_a_class():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default")
        for label in (0, "0"):
            replies = ["Answer: entailment", "Answer: not_entailment"]
            assert fragc.reward(replies, [label, label]) == [0, 1]
    assert [each.category for each in caught] == [fragc.AmbiguityWarning]
    assert "pass class names" in str(caught[0].message)


@pytest.mark.filterwarnings("error")
def test_other_labels_do_not_warn():
    replies = ["Answer: True", "No", "Answer: entailment", "Answer: entailment"]
    assert fragc.reward(replies, [1, 0, True, "entailment"]) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    "unit",
    [
        *["yes. ", "answer: no ", "\\boxed{", "<think>", '"a ', " ", "or ", "the claim that "],
        *["Is it? Answer: True. ", "for Al the answer is true ", "(1%) true ", "so it is true, "],
    ],
)
def test_a_reply_stuck_in_a_loop_is_read_quickly(unit):
    reply = "True " + unit * (100_000 // len(unit)) + " or false?"
    start = time.process_time()
    fragc.reward([reply], [True])
    # This takes about 0.1 s. A step that is quadratic would take minutes.
    assert time.process_time() - start < 3
