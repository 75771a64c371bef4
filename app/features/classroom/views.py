"""A saved view, and the file that holds a list of them. `docs/teaching.md` describes the format."""

import base64
import codecs
import hashlib
import io
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self
from urllib.parse import unquote

from PIL import Image
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)
from pydantic_core import ErrorDetails, from_json

from ....engine.messages import InputError, Message, shortened
from ..rooms.aliases import PREFIX as ALIAS_PREFIX
from ..rooms.question import Question, read_question
from ..uploads.store import PREFIX

FORMAT = 1
MAX_VIEWS = 100
MAX_TITLE = 120
MAX_NOTE = 2000
MAX_LINK = 60_000
MAX_PICTURE_BYTES = 150_000
MAX_PICTURE_SIDE = 2000
MAX_FILE_BYTES = 30_000_000
"""Holds the longest list."""
LIMITS = {"title": MAX_TITLE, "note": MAX_NOTE, "fileBytes": MAX_FILE_BYTES}
"""`Limits` in `assets/js/features/classroom/server.js`."""

_UPLOAD_NAME = re.compile(rf"({PREFIX}|{ALIAS_PREFIX}\w+-)[0-9a-f]{{32}}")
"""An upload's own name, or the one under which a room shows it."""
_LINK = re.compile(r"/(compare|lessons/(?!\.|%2[eE])[^/\\?#]+)?(\?[^#]*)?(#.*)?")
_PICTURE_KINDS = ("jpeg", "png", "webp")


def names_upload(text: str) -> bool:
    return bool(_UPLOAD_NAME.search(unquote(text)))


def _within_the_site(link: str) -> str:
    if not (_LINK.fullmatch(link) and link.isprintable()):
        raise InputError("Its link must lead to /, /compare or a lesson, with no server’s name.")
    return link


class Words(BaseModel):
    """What a view's owner types. All of it is plain text."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    title: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TITLE)
    ]
    note: str = Field(default="", max_length=MAX_NOTE)
    question: Question | None = None


class View(Words):
    link: Annotated[str, Field(max_length=MAX_LINK), AfterValidator(_within_the_site)]
    """From the site's root, so that it holds on any server and under any prefix."""
    picture: str | None = None
    """Its name among a bundle's pictures."""
    id: str = Field(default_factory=lambda: secrets.token_hex(8))

    @property
    def has_upload(self) -> bool:
        """Whether its link, or a link among its words, gives access to an upload."""
        return names_upload(self.model_dump_json())

    def repeats(self, other: "View") -> bool:
        return all(
            getattr(self, name) == getattr(other, name) for name in (*Words.model_fields, "link")
        )


@dataclass(frozen=True)
class Picture:
    kind: str
    content: bytes

    @classmethod
    def from_url(cls, url: str) -> Self:
        """The picture in a data URL. Its kind is read from its bytes, whatever the URL claims."""
        try:
            content = base64.b64decode(url.partition(";base64,")[2], validate=True)
            image = Image.open(io.BytesIO(content), formats=_PICTURE_KINDS)
            if len(content) <= MAX_PICTURE_BYTES and max(image.size) <= MAX_PICTURE_SIDE:
                return cls(str(image.format).lower(), content)
        except (OSError, ValueError, Image.DecompressionBombError):
            pass
        raise InputError(
            "Its picture must be a JPEG, PNG or WebP "
            "of at most {size} kB and {side} pixels a side.",
            size=MAX_PICTURE_BYTES // 1000,
            side=MAX_PICTURE_SIDE,
        )

    @property
    def name(self) -> str:
        return f"{hashlib.sha256(self.content).hexdigest()[:16]}.{self.kind}"

    @property
    def url(self) -> str:
        return f"data:image/{self.kind};base64,{base64.b64encode(self.content).decode()}"


@dataclass(frozen=True)
class Bundle:
    """Views on their way to or from a list, with the pictures that they name."""

    views: Sequence[View]
    pictures: dict[str, Picture]

    def as_json(self) -> dict[str, Any]:
        """The pictures come last, so that a person can read the rest."""
        fields = ("title", "link", "note", "question", "picture")
        dumps = (view.model_dump() for view in self.views)
        return {
            "format": FORMAT,
            "views": [{name: dump[name] for name in fields} for dump in dumps],
            "pictures": {name: picture.url for name, picture in self.pictures.items()},
        }


class _File(BaseModel):
    format: Literal[1]
    views: list[Any]
    pictures: dict[str, str] = {}


def read_bundle(content: bytes) -> Bundle:
    """What `Bundle.as_json` wrote, with new ids, or an `InputError` that gives the first fault."""
    file = _read_file(content)
    check_count(len(file.views))
    views, pictures = [], {}
    for number, fields in enumerate(file.views, 1):
        try:
            view = read_view(fields)
            url = file.pictures.get(view.picture or "")
            picture = None if url is None else Picture.from_url(url)
        except InputError as error:
            if len(file.views) == 1:
                raise
            raise InputError("View {number}: {why}", number=number, why=error.message) from None
        if picture:
            pictures[picture.name] = picture
        views.append(
            View(**view.model_dump(exclude={"id", "picture"}), picture=picture and picture.name)
        )
    return Bundle(views, pictures)


def read_view(fields: Any) -> View:
    try:
        return View.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
    if fault["loc"][:1] == ("question",):
        read_question(fields["question"])  # which states a question's limits
    raise _explained(fault)


def check_count(count: int) -> None:
    if count > MAX_VIEWS:
        raise InputError(
            "A list holds at most {most} views, and this one would have {count}. "
            "Delete some first.",
            most=MAX_VIEWS,
            count=count,
        )


def _read_file(content: bytes) -> _File:
    try:
        fields = from_json(content.removeprefix(codecs.BOM_UTF8))
    except ValueError as error:
        line = re.search(r"line (\d+)", str(error))
        raise InputError(
            "It is not JSON, or is damaged at line {line}. Choose a file from “Download the list”.",
            line=int(line[1]) if line else 1,
        ) from None
    number = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(number, int) and number > FORMAT:
        raise InputError(
            "It has format {number}, and this version reads format {known}. "
            "Update t-SNE Playground.",
            number=number,
            known=FORMAT,
        )
    try:
        return _File.model_validate(fields)
    except ValidationError:
        raise InputError(
            "It is not a list of views, which has a “format” and “views”. "
            "Choose a file from “Download the list”."
        ) from None


def _explained(fault: ErrorDetails) -> InputError:
    name, context = shortened(str((*fault["loc"], "")[0])), fault.get("ctx", {})
    label = {"title": Message("Title"), "note": Message("Note")}.get(name, name)
    match fault["type"]:
        case "value_error":
            return context["error"]
        case "missing" | "string_too_short":
            return InputError("“{field}” is missing. Fill it in.", field=label)
        case "string_too_long":
            return InputError(
                "“{field}” has {count} characters. Shorten it to {most}.",
                field=label,
                count=len(fault["input"]),
                most=context["max_length"],
            )
        case "extra_forbidden":
            return InputError("A view has no field called “{field}”.", field=name)
        case "model_type":
            return InputError("A view must have a title and a link.")
    return InputError("“{field}” must be text.", field=label)
