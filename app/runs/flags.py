"""How a link's names are written on the command line."""

ROLE_OF = {
    "feature": "feature",
    "annotation": "annotation",
    "colour": "colour",
    "name": "name",
    "ignore": "ignored",
}
"""The role that each of these options gives to a column."""


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
