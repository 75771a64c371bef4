"""Python source, written so that a user's text can only ever be a string in it."""

import json

_MAX_LINE_LENGTH = 80


def literal(value: object) -> str:
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False) if value.isprintable() else repr(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    return repr(value).removesuffix(".0")


def call(function: str, /, *expressions: str, **values: object) -> str:
    arguments = [*expressions, *(f"{name}={literal(value)}" for name, value in values.items())]
    line = f"{function}({', '.join(arguments)})"
    if len(line) <= _MAX_LINE_LENGTH:
        return line
    return "\n".join([f"{function}(", *(f"    {argument}," for argument in arguments), ")"])
