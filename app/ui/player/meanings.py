"""What a method's two matrices and its cost mean, in a few words, and where each is taught."""

from dataclasses import dataclass, replace

from ....engine.messages import Message
from ...web.translation import translate


@dataclass(frozen=True)
class Meaning:
    text: Message
    help: Message
    lesson: str


_P = Meaning(
    Message("who is near in the data"),
    Message("A cell for each pair of points: the stronger, the closer neighbours they are."),
    "/lessons/perplexity#picking",
)
_Q = Meaning(
    Message("who is near on the map"),
    Message("The same pairs, measured on the map. The run tries to make the two pictures alike."),
    "/lessons/divergence#q",
)
_KL = Meaning(
    Message("how far Q is from P"),
    Message("One number for all the pairs. It is 0 when the map matches the data."),
    "/lessons/divergence#pair",
)
_GRAPHS = tuple(
    replace(meaning, lesson="/lessons/beyond#umap")
    for meaning in (_P, _Q, replace(_KL, text=Message("how far the graphs differ")))
)


def _distances(cost: Message, lesson: str) -> tuple[Meaning, ...]:
    apart = Message("A cell for each pair of points: the stronger, the shorter their distance.")
    return (
        Meaning(_P.text, apart, lesson),
        replace(_Q, lesson=lesson),
        Meaning(cost, _KL.help, lesson),
    )


_MISFIT = Message("how wrong the distances are")
MEANINGS = {
    "pca": _distances(Message("what the shadow misses"), "/lessons/distances#pca"),
    "classical-mds": _distances(_MISFIT, "/lessons/distances#pca"),
    "mds": _distances(_MISFIT, "/lessons/stress#pairs"),
    "sammon": _distances(_MISFIT, "/lessons/stress#sammon"),
    "nonmetric-mds": _distances(Message("how wrong their order is"), "/lessons/stress#ranks"),
    "sne": (_P, _Q, replace(_KL, text=Message("how far q is from p"))),
    "umap": _GRAPHS,
}
"""Any other method has t-SNE's."""


def meanings(method: str) -> list[dict[str, str]]:
    """`Meaning` in `assets/js/run/types.js`, for the data's matrix, the map's and the cost."""
    return [
        {"text": translate(meaning.text), "help": translate(meaning.help), "lesson": meaning.lesson}
        for meaning in MEANINGS.get(method, (_P, _Q, _KL))
    ]
