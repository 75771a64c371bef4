"""Putting a question, answering it, and revealing it."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from tests.app.features.rooms.seats import POLL, QUESTION, REVEALED, Follower
from tests.app.uploading import rows_of
from tsne_playground.app.features.rooms import audience, leading, question, store


def test_nothing_gives_the_answer_away_before_the_reveal(leader, follower):
    leader.report(poll=POLL)
    assert follower.vote(2).json == {}
    news = follower.news().json
    asked = {name: QUESTION[name] for name in ("text", "options", "hold")}
    assert news["poll"] == {"id": "first", "source": "", "isRevealed": False, "question": asked}
    assert news["choice"] == 2
    status = leader.report(poll=POLL).json
    assert (status["answers"], status["tally"]) == (1, None)

    leader.report(poll=REVEALED)
    poll = follower.news().json["poll"]
    assert (poll["question"], poll["tally"]) == (QUESTION, [0, 0, 1])


def test_the_right_option_can_be_marked_after_the_reveal(leader, follower):
    def answer_after(poll, **changes):
        leader.report(poll=poll | {"question": QUESTION | changes})
        return follower.news().json["poll"]["question"].get("answer")

    assert answer_after(POLL, answer=None) is None and answer_after(POLL, answer=2) is None
    assert [answer_after(REVEALED, answer=marked) for marked in (None, 0, 2)] == [None, 0, 2]
    assert answer_after(REVEALED, options=[*"abcde"], answer=4) == 2
    assert "elm,1,0" in leader.client.get(f"{leader.path}/answers.csv").text


@pytest.mark.parametrize(("spoken", "read"), [("en", "pt-BR"), ("pt-BR", "en")])
def test_the_ready_class_asks_in_each_phones_language(leader, follower, spoken, read):
    asked, translated = (
        leader.client.get(f"/demonstrations/ready?lang={language}").json["views"][0]["question"]
        for language in (spoken, read)
    )

    def heard(identifier, **changes):
        leader.report(poll={"id": identifier, "question": asked | changes, "isRevealed": True})
        return follower.client.get(f"{follower.path}/news?lang={read}").json["poll"]["question"]

    assert heard("as it ships") == translated != asked
    assert heard("explained", explanation="Mine") == translated | {"explanation": "Mine"}
    assert heard("rewritten", text="Mine") == asked | {"text": "Mine"}


def test_a_withdrawn_question_is_never_revealed_nor_opened_again(leader, follower):
    leader.report(poll=POLL), follower.vote(0), leader.report()
    for poll in (None, POLL, REVEALED):
        leader.report(poll=poll)
        assert follower.news().json["poll"] is None
    assert list((store.rooms_folder() / leader.code / "answers").iterdir()) == []


def test_each_browser_has_its_last_answer_counted(site, leader):
    leader.report(poll=POLL)
    followers = [Follower(site, leader.code) for _ in range(40)]
    choices = np.random.default_rng(0).integers(3, size=(40, 3)).tolist()
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda one, made: [one.vote(c) for c in made], followers, choices))
    last = Counter(made[-1] for made in choices)
    expected = [last[option] for option in range(3)]
    assert leader.report(poll=REVEALED).json["tally"] == expected

    assert followers[0].vote(0).json["message"] == "This question is closed."
    assert leader.report(poll=POLL).json["tally"] == expected
    assert leader.report(poll=POLL | {"id": "second"}).json["answers"] == 0


def test_answers_that_cannot_count_are_refused(site, leader, follower, monkeypatch):
    assert follower.vote(0).status_code == 400
    leader.report(poll=POLL)
    answers = [follower.vote(3), follower.vote(-1), follower.vote("a"), follower.vote(0, "other")]
    body = {"poll": "first", "choice": 0}
    answers.append(site.test_client().post(f"{follower.path}/vote", json=body))
    assert [answer.status_code for answer in answers] == [400] * 5

    monkeypatch.setattr(audience, "MAX_FOLLOWERS", 1)
    monkeypatch.setattr(leading, "MAX_POLLS", 1)
    assert follower.vote(0).status_code == follower.vote(1).status_code == 200
    assert Follower(site, leader.code).vote(0).status_code == 507
    assert leader.report(poll=POLL | {"id": "second"}).status_code == 507


@pytest.mark.parametrize(
    "fault",
    [
        *({"text": " "}, {"text": "a" * 501}, {"options": ["one"]}, {"options": ["a"] * 7}),
        *({"options": ["a", "b" * 121]}, {"answer": 3}, {"explanation": "a" * 1001}),
    ],
)
def test_a_question_past_its_limits_is_told_them(leader, fault):
    answer = leader.report(poll=POLL | {"question": QUESTION | fault})
    assert answer.status_code == 400 and "up to 500 characters" in answer.json["message"]


def test_the_form_has_the_same_limits():
    form = Path(__file__).parents[4] / "assets/js/features/rooms/question-form.js"
    limits = re.findall(r"\d+", re.findall("LIMITS = {.*}", form.read_text(encoding="utf-8"))[0])
    ours = question.MAX_TEXT, question.MAX_OPTION, question.MAX_EXPLANATION, question.MAX_OPTIONS
    assert tuple(map(int, limits)) == ours


def test_the_answers_download_as_text_that_no_spreadsheet_runs(leader, follower):
    leader.report(poll=POLL), follower.vote(1), leader.report(poll=REVEALED)
    typed = {"text": '=1+1, "maçã"\nor', "options": ["@a", "<b>"]}
    leader.report(poll={"id": "second", "question": typed}), follower.vote(0, "second")
    assert rows_of(leader.client.get(f"{leader.path}/answers.csv").data) == [
        ["question_number", "question", "option", "is_right", "answers"],
        ["1", "Which is largest?", "ash", "0", "0"],
        ["1", "Which is largest?", "oak", "1", "1"],
        ["1", "Which is largest?", "elm", "0", "0"],
        ["2", f"'{typed['text']}", "'@a", "", "1"],
        ["2", f"'{typed['text']}", "<b>", "", "0"],
    ]
