"""The ready class's questions. The tests check each answer against its demonstration's runs."""

from ...web.translation import say
from ..rooms.question import Question


def predictions() -> dict[str, Question]:
    """By the id of the view, in the reader's language."""
    return {
        "digits": Question(
            text=say(
                "Each dot is an image of a digit, and t-SNE never sees its label. How many "
                "will end up next to one of the same digit?"
            ),
            options=[say("About one in ten"), say("About half"), say("More than nine in ten")],
            answer=2,
            explanation=say(
                "Images of one digit have similar pixels, and t-SNE keeps each image beside "
                "those most like it."
            ),
            hold="run",
        ),
        "wines": Question(
            text=say(
                "Thirteen measurements of each wine, in different units. Which map will part "
                "the three cultivars better?"
            ),
            options=[
                say("That of the raw numbers"),
                say("That of the standardised ones"),
                say("They will do equally well"),
            ],
            answer=1,
            explanation=say(
                "Proline has by far the largest numbers, so the raw map sees little else."
            ),
            hold="colours",
        ),
        "methods": Question(
            text=say("Which of these will put the most images next to one of the same digit?"),
            options=["PCA", "MDS", "t-SNE"],
            answer=2,
            explanation=say(
                "PCA and MDS spend the map on the long distances. t-SNE spends it on neighbours."
            ),
            hold="colours",
        ),
        "outlier": Question(
            text=say(
                "One point lies far from both clusters in the data. Where will the map put it?"
            ),
            options=[
                say("Far from both"),
                say("Halfway between them"),
                say("Right beside one of them"),
            ],
            answer=2,
            explanation=say(
                "Its σ grows until it has as many neighbours as any other point, and they "
                "pull it in."
            ),
            hold="run",
        ),
        "tails": Question(
            text=say(
                "As the kernel’s tail gets lighter, what will the gaps between the digits do?"
            ),
            options=[
                say("They will widen"),
                say("They will close"),
                say("They will stay the same"),
            ],
            answer=1,
            explanation=say(
                "With a light tail, points that are only fairly near in the data must be "
                "close on the map, so the clusters crowd."
            ),
            hold="run",
        ),
        "learning": Question(
            text=say("Each run has only 200 steps. Which learning rate will sort the digits best?"),
            options=[say("The smallest"), say("The middle one"), say("The largest")],
            answer=1,
            explanation=say(
                "The smallest has hardly begun, and the largest throws points past their "
                "neighbours."
            ),
            hold="run",
        ),
        "noise": Question(
            text=say("This data is one cloud of noise. Which map will look the most clumped?"),
            options=[
                say("That of the lowest perplexity"),
                say("That of the highest"),
                say("None, since there are no clumps"),
            ],
            answer=0,
            explanation=say(
                "Random points have chance neighbours, and a low perplexity makes an island "
                "of each huddle."
            ),
            hold="run",
        ),
        "seeds": Question(
            text=say(
                "The same data and settings, from six random starts. What will the maps share?"
            ),
            options=[
                say("The clusters and their places"),
                say("The clusters, but not their places"),
                say("Neither the one nor the other"),
            ],
            answer=1,
            explanation=say(
                "The cost keeps neighbours together, and says little about where each cluster goes."
            ),
            hold="run",
        ),
        "shuffle": Question(
            text=say(
                "Each gene’s values are dealt out again among the cells. Will the cell types "
                "still lie apart?"
            ),
            options=[say("They will still lie apart"), say("They will be mixed")],
            answer=1,
            explanation=say(
                "A cell type is genes that vary together, and shuffling breaks every such link."
            ),
            hold="run",
        ),
    }
