"""Every sentence exists in every language."""

import re
from collections import defaultdict

import pytest
from babel.messages.pofile import read_po

from scripts.messages import sentences
from tsne_playground.app.web.translation import LANGUAGES, LOCALES, say, translate, translations
from tsne_playground.engine.messages import Message


def gaps(sentence):
    return set(re.findall(r"\{(\w+)\}", sentence))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_catalogue_has_exactly_the_sentences_of_the_code(language):
    translated = translations(language)
    assert translated.keys() == sentences().keys()
    assert [en for en, own in translated.items() if not own or gaps(en) != gaps(own)] == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_sentence_is_translated_once(language):
    places = defaultdict(list)
    for path in (LOCALES / language).glob("*.po"):
        with path.open("rb") as file:
            for entry in read_po(file):
                places[entry.id].append(path.name)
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
    assert f'<html lang="{language}">' in page


def test_numbers_follow_the_language_and_users_text_is_left_alone(site):
    with site.test_request_context("/?lang=pt-BR"):
        assert say("Using {value}.", value=1234.5) == "Usando 1.234,5."
        assert translate(Message("Use {value}", value="{Play}")) == "Usar {Play}"
        assert translate("Play") == "Play"
