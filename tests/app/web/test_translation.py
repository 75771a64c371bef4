"""Every sentence exists in every language."""

import re
from collections import defaultdict

import pytest
from babel.messages.pofile import read_po

from scripts.messages import catalogue_files, sentences, translated
from tsne_playground.app.web.translation import LANGUAGES, say, translate
from tsne_playground.engine.messages import Message, Plural


def gaps(sentence):
    forms = [sentence] if isinstance(sentence, str) else sentence
    assert all(forms)
    return set(re.findall(r"\{(\w+)\}", " ".join(forms)))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_catalogue_has_exactly_the_sentences_of_the_code(language):
    entries = {entry.id: entry.string for entry in translated(language) if entry.id}
    assert entries.keys() ^ sentences().keys() == set()
    assert [english for english, own in entries.items() if gaps(english) != gaps(own)] == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_sentence_is_translated_once(language):
    places = defaultdict(list)
    for path in catalogue_files(language):
        with path.open("rb") as file:
            for entry in read_po(file):
                places[entry.id].append(path)
    assert {sentence: files for sentence, files in places.items() if sentence and files[1:]} == {}


@pytest.mark.parametrize(
    ("path", "accepted", "language"),
    [
        ("/", "pt-BR,pt;q=0.9,en;q=0.8", "pt-BR"),
        ("/", "de,pt-PT;q=0.5", "pt-BR"),
        ("/", "en-US,pt;q=0.5", "en"),
        ("/", "ja", "en"),
        ("/?lang=en", "pt-BR", "en"),
        ("/?lang=PT-br", "en", "pt-BR"),
        ('/?lang="><script>', "en", "en"),
    ],
)
def test_the_link_then_the_browser_choose_the_language(client, path, accepted, language):
    page = client.get(path, headers={"Accept-Language": accepted}).text
    assert f'<html lang="{language}"' in page


@pytest.mark.parametrize(
    ("language", "count", "sentence"),
    [
        ("en", 1, "One row repeats another."),
        ("en", 1200, "1,200 rows repeat another."),
        ("pt-BR", 1, "Uma linha repete outra."),
        ("pt-BR", 1200, "1.200 linhas repetem outra."),
    ],
)
def test_a_plural_takes_the_form_that_its_language_wants(site, language, count, sentence):
    repeats = Plural("One row repeats another.", "{count} rows repeat another.", count=count)
    with site.test_request_context(f"/?lang={language}"):
        assert translate(repeats) == sentence


def test_numbers_follow_the_language_and_users_text_is_left_alone(site):
    with site.test_request_context("/?lang=pt-BR"):
        assert say("Using {value}.", value=1234.5) == "Usando 1.234,5."
        assert translate(Message("Use {value}", value="{Play}")) == "Usar {Play}"
        assert translate("Play") == "Play"
