"""The ready class: the ninety minutes of `docs/teaching.md`, and its demonstrations.

`python -m scripts.take_class_pictures` makes the thumbnails.
"""

from ...web.bundles import ASSETS
from ...web.translation import say
from .predictions import predictions
from .views import Bundle, Picture, View

PICTURES = ASSETS / "pictures/ready"
PICTURES_URL = "/assets/pictures/ready"


def ready_views() -> list[View]:
    """In the reader's language. Each one's id also names its picture and its question."""
    questions = predictions()
    return [view.model_copy(update={"question": questions.get(view.id)}) for view in _plan()]


def ready_bundle() -> Bundle:
    """A copy for somebody's own list, with new ids."""
    views = [View(**view.model_dump(exclude={"id"})) for view in ready_views()]
    pictures = {path.name: Picture("webp", path.read_bytes()) for path in PICTURES.iterdir()}
    return Bundle(views, pictures)


def _view(name: str, link: str, title: str, note: str = "") -> View:
    return View(id=name, link=link, title=title, note=note, picture=f"{name}.webp")


def _plan() -> list[View]:
    return [
        _view(
            "digits",
            "/?dataset=digits&init=random",
            say("Digits sorting themselves"),
            say("Minutes 0–3. It never sees the colours. How can it know?"),
        ),
        _view(
            "shadows",
            "/lessons/projection#shadows-2",
            say("Shadows of sixteen points"),
            say("Minutes 3–10. Ask first: which shadow is the true one?"),
        ),
        _view("moons", "/lessons/projection#moons-2", say("Two moons on a line")),
        _view(
            "tetrahedron",
            "/lessons/distances#tetrahedron-2",
            say("The tetrahedron"),
            say("Minutes 10–17. Ask first: can you draw four points, all equally far apart?"),
        ),
        _view("cities", "/lessons/distances#centring-4", say("Cities from their distances")),
        _view(
            "brazil",
            "/?dataset=cities&method=classical-mds",
            say("Brazil from a table of distances"),
            say("Extra. The country returns, though perhaps turned or mirrored."),
        ),
        _view(
            "wines",
            "/compare?dataset=wine&cells=scaling:none;scaling:standard",
            say("Wines, raw and standardised"),
            say("Extra. Unscaled, one column decides every distance."),
        ),
        _view(
            "mistakes",
            "/lessons/stress#pairs-2",
            say("The two mistakes"),
            say("Minutes 17–24. Ask first: which is worse, 1 drawn as 2, or 50 as 48?"),
        ),
        _view("race", "/lessons/stress#race-2", say("The race of the methods")),
        _view(
            "methods",
            "/compare?dataset=digits&by=method",
            say("Six methods on the same digits"),
            say("Extra. Keeping distances is not keeping neighbours."),
        ),
        _view(
            "student",
            "/lessons/distributions#student-2",
            say("Normal against Student"),
            say("Minutes 24–29. Show the log axis. Ask first: where do the curves differ most?"),
        ),
        _view(
            "search",
            "/lessons/perplexity#perplexity-3",
            say("The search for σ"),
            say("Minutes 29–41. Ask first: can one σ suit a city and the countryside?"),
        ),
        _view("circles", "/lessons/perplexity#circles-2", say("A circle for every point")),
        _view("joining", "/lessons/perplexity#joint-2", say("An outlier’s neighbours")),
        _view(
            "outlier",
            "/?dataset=outlier",
            say("A hidden outlier"),
            say("Extra. Find it in the data, then on the map."),
        ),
        _view(
            "pair",
            "/lessons/divergence#pair-2",
            say("The price of one pair"),
            say("Minutes 41–49. Ask first: is it worse to part neighbours or to join strangers?"),
        ),
        _view(
            "beads",
            "/lessons/divergence#by-hand-2",
            say("The beads"),
            say("Have a volunteer drag the beads."),
        ),
        _view(
            "room",
            "/lessons/crowding#room-2",
            say("Room in a ball"),
            say("Minutes 49–57. Ask first: where do the points go as dimensions are added?"),
        ),
        _view("symmetric", "/lessons/crowding#dof-2", say("Symmetric SNE beside t-SNE")),
        _view(
            "tails",
            "/compare?dataset=digits&by=kernel",
            say("From heavy tails to Gaussian"),
            say("Extra. The gaps close as the tail gets lighter."),
        ),
        _view(
            "algorithm",
            "/lessons/descent#algorithm-2",
            say("One round of the algorithm"),
            say("Minutes 57–69. Ask first: what does Q look like at the start?"),
        ),
        _view("springs", "/lessons/descent#forces-2", say("The springs")),
        _view("rates", "/lessons/descent#learning-rate-2", say("The size of a step")),
        _view(
            "sixteen",
            "/?dataset=sixteen-points&frame=0",
            say("The sixteen points, paused at the start"),
            say("Extra. Step with →, and watch Q come to resemble P."),
        ),
        _view(
            "learning",
            "/compare?dataset=digits&init=random&exaggeration=1&iterations=200"
            "&cells=learning_rate:0.1;learning_rate:100;learning_rate:6000",
            say("Three learning rates"),
            say("Extra. Point out the scale bars."),
        ),
        _view(
            "gaps",
            "/lessons/pitfalls#gaps-2",
            say("The gaps between clusters"),
            say("Minutes 69–82."),
        ),
        _view("sizes", "/lessons/pitfalls#sizes-2", say("The sizes of clusters")),
        _view(
            "clumps",
            "/lessons/pitfalls#noise-2",
            say("Counting clusters"),
            say("It is pure noise. Ask first: how many clusters do you see?"),
        ),
        _view(
            "noise",
            "/compare?dataset=gaussian-noise&by=perplexity",
            say("Noise at five perplexities"),
            say("Extra. Clumps where there are none."),
        ),
        _view(
            "seeds",
            "/compare?dataset=digits&by=seed",
            say("Six seeds"),
            say("Extra. The clusters stay, and their places change."),
        ),
        _view(
            "shuffle",
            "/compare?dataset=pbmc&by=shuffle",
            say("Blood cells beside their shuffle"),
            say("Extra. A control for any map."),
        ),
        _view("tree", "/lessons/beyond#repulsion-2", "Barnes-Hut", say("Minutes 82–90.")),
        _view("ring", "/lessons/beyond#global-2", say("The shape of a ring")),
        _view(
            "family",
            "/compare?dataset=mnist&points=1000"
            "&cells=method:tsne;method:tsne,exaggeration:2,exaggeration_iterations:750;method:umap",
            say("t-SNE, exaggerated t-SNE and UMAP"),
            say("Extra. One family, with different balances of pull and push."),
        ),
        _view(
            "report",
            "/lessons/beyond#report",
            say("What a report needs"),
            say(
                "The ninety minutes end here. Ask first: what would you need to repeat somebody’s"
                " map?"
            ),
        ),
        _view(
            "answers",
            "/lessons/new-points#answers-2",
            say("Three ways to add a point"),
            say("Ten minutes more, or homework."),
        ),
        _view(
            "stranger",
            "/lessons/new-points#foreign-2",
            say("The stranger"),
            say("Ask first: where does a house land on a map of digits?"),
        ),
        _view(
            "draw",
            "/?dataset=digits&frame=750&panel=new-points",
            say("A digit of your own"),
            say("Extra. Have students draw a digit, then a letter, and read the flag."),
        ),
        _view(
            "grid",
            "/?dataset=moons&method=parametric-tsne",
            say("A network bends a grid"),
            say("Extra. The function has a value everywhere, even where there is no data."),
        ),
    ]
