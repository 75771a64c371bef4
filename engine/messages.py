"""Sentences for people, kept as template and values so that an app can translate them."""


class Message:
    """An English sentence with `{named}` gaps, and what fills them."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format_map({name: _plain(v) for name, v in self.values.items()})

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class Plural(Message):
    """A sentence whose wording depends on its `count`, as with gettext's `ngettext`."""

    def __init__(self, singular: str, plural: str, /, *, count: int, **values: object) -> None:
        super().__init__(singular if count == 1 else plural, count=count, **values)
        self.forms = (singular, plural)
        self.count = count


Text = str | Message
"""A `str` is somebody's own text and is shown as it is; a `Message` is ours to translate."""


class InputError(ValueError):
    """Data or a setting that cannot be used. The message names the cause and the way out."""

    def __init__(self, template: str, /, setting: str | None = None, **values: object) -> None:
        super().__init__(template)
        self.message = Message(template, **values)
        self.setting = setting
        """The name of the setting to change, where one is at fault."""

    def __str__(self) -> str:
        return str(self.message)


class MisfitError(InputError):
    """A setting that is valid in itself, but that this data cannot take."""

    def __init__(self, template: str, /, setting: str, nearest: object, **values: object) -> None:
        super().__init__(template, setting, nearest=nearest, **values)
        self.nearest = nearest
        """The closest value that fits."""


class DivergedError(InputError):
    """A step threw the map out of bounds. The optimiser is left on its last good frame."""


def shortened(text: str, most: int = 60) -> str:
    """Somebody's own text, cut to fit in a sentence."""
    return text if len(text) <= most else f"{text[:most]}…"


def _plain(value: object) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:,.10g}"
    return str(value)
