"""The gallery: every built-in dataset with its title and a hint of what to try."""

from ..engine.messages import Message
from .entry import Entry
from .sets import batches, clusters, drawn, pictures, shapes, sixteen, tables

_REAL = Message("Real data")
_CLUSTERS = Message("Clusters")
_SHAPES = Message("Shapes")
_NOISE = Message("No clusters")

_ENTRIES = {
    "digits": Entry(
        Message("Handwritten digits"),
        Message("Watch the ten digits sort themselves, then pick out the strays."),
        _REAL,
        pictures.digits,
    ),
    "mnist": Entry(
        Message("MNIST digits"),
        Message("Look for the 4s and 9s, which t-SNE finds hard to part. Then try PCA."),
        _REAL,
        pictures.mnist,
    ),
    "fashion-mnist": Entry(
        Message("Fashion-MNIST"),
        Message("Shoes and trousers stand apart; shirts, coats and pullovers mix. Try all 70,000."),
        _REAL,
        pictures.fashion_mnist,
    ),
    "breast-cancer": Entry(
        Message("Breast cancer"),
        Message("From perplexity 2 to 500 the shape changes, but the diagnoses keep their sides."),
        _REAL,
        tables.breast_cancer,
    ),
    "pbmc": Entry(
        Message("Blood cells"),
        Message("B cells stand apart, while the kinds of T cell run into one another."),
        _REAL,
        tables.pbmc,
    ),
    "iris": Entry(
        Message("Iris flowers"),
        Message("One species stands alone and the other two touch, at any seed."),
        _REAL,
        tables.iris,
    ),
    "wine": Entry(
        Message("Wines"),
        Message("Turn scaling off: proline swamps the other twelve columns and the cultivars mix."),
        _REAL,
        tables.wine,
    ),
    "cars": Entry(
        Message("Cars"),
        Message(
            "The islands follow the number of cylinders, not the origin. Pick a car for its name."
        ),
        _REAL,
        tables.cars,
    ),
    "cities": Entry(
        Message("Brazil’s capitals"),
        Message("Only distances are given. Try classical MDS: it redraws the country."),
        _REAL,
        tables.cities,
    ),
    "drawn": Entry(
        Message("Draw your own"),
        Message("Draw some clusters, then drag one twice as far. Does the map notice?"),
        _CLUSTERS,
        drawn.drawn,
    ),
    "batches": Entry(
        Message("Simulated cells"),
        Message("Five cell types make ten islands. Why? Select one, then colour by batch."),
        _CLUSTERS,
        batches.batches,
    ),
    "sixteen-points": Entry(
        Message("Sixteen points"),
        Message("Four groups on a line: few enough to follow every point, one step at a time."),
        _CLUSTERS,
        sixteen.sixteen_points,
    ),
    "two-clusters": Entry(
        Message("Two clusters"),
        Message("Lower perplexity to 2 and each cluster shatters into clumps that are not there."),
        _CLUSTERS,
        clusters.two_clusters,
    ),
    "three-clusters": Entry(
        Message("Unequal distances"),
        Message("C is four times as far from B as A is. Does the map show it? Try perplexity 100."),
        _CLUSTERS,
        clusters.three_clusters,
    ),
    "unequal-spread": Entry(
        Message("Unequal spreads"),
        Message("One cluster is ten times as wide as the other, yet the map draws them alike."),
        _CLUSTERS,
        clusters.unequal_spread,
    ),
    "nested-clusters": Entry(
        Message("Cluster in a cluster"),
        Message("The tight cluster is a speck inside the wide one, and the map blows it up."),
        _CLUSTERS,
        clusters.nested_clusters,
    ),
    "long-clusters": Entry(
        Message("Long clusters"),
        Message("Two straight, parallel lines. At perplexity 2 they bend and break."),
        _CLUSTERS,
        clusters.long_clusters,
    ),
    "outlier": Entry(
        Message("An outlier"),
        Message("Find the far outlier: the map tucks it in beside a cluster."),
        _CLUSTERS,
        clusters.outlier,
    ),
    "moons": Entry(
        Message("Moons"),
        Message("No straight line parts the moons, but t-SNE does, even in 1-D."),
        _SHAPES,
        shapes.moons,
    ),
    "circles": Entry(
        Message("Circles"),
        Message("One lies inside the other. A random start at perplexity 5 forgets that."),
        _SHAPES,
        shapes.circles,
    ),
    "grid": Entry(
        Message("Grid"),
        Message("An even grid bulges in the middle. Lower perplexity to 2 and it tears."),
        _SHAPES,
        shapes.grid,
    ),
    "ring": Entry(
        Message("Ring"),
        Message("Try 1-D: a line has no room for a loop, so neighbours must part somewhere."),
        _SHAPES,
        shapes.ring,
    ),
    "linked-rings": Entry(
        Message("Linked rings"),
        Message("The rings are linked in space, and the map pulls them apart."),
        _SHAPES,
        shapes.linked_rings,
    ),
    "trefoil": Entry(
        Message("Trefoil knot"),
        Message("A flat map cannot hold a knot. Compare perplexities 5 and 100, then 3-D."),
        _SHAPES,
        shapes.trefoil,
    ),
    "swiss-roll": Entry(
        Message("Swiss roll"),
        Message("t-SNE peels the layers apart, though it may tear the sheet. Compare with PCA."),
        _SHAPES,
        shapes.swiss_roll,
    ),
    "random-walk": Entry(
        Message("Random walk"),
        Message("Every step is random, yet the map draws one smooth path."),
        _SHAPES,
        shapes.random_walk,
    ),
    "gaussian-noise": Entry(
        Message("Gaussian noise"),
        Message("There is nothing to find, but perplexity 2 draws clumps all the same."),
        _NOISE,
        clusters.gaussian_noise,
    ),
    "uniform-noise": Entry(
        Message("Uniform noise"),
        Message("An evenly filled square. Lower perplexity to 5 and it breaks into islands."),
        _NOISE,
        clusters.uniform_noise,
    ),
    "ellipsoid": Entry(
        Message("Ellipsoid"),
        Message("One stretched cloud: lumpy at perplexity 5, smooth at 100."),
        _NOISE,
        clusters.ellipsoid,
    ),
    "equidistant": Entry(
        Message("Equidistant points"),
        Message("Every pair is equally far apart, so any neighbours in the map are made up."),
        _NOISE,
        clusters.equidistant,
    ),
}


def catalogue() -> dict[str, Entry]:
    """The datasets on offer by name, in the gallery's order."""
    return {name: entry for name in _ENTRIES if (entry := find_entry(name))}


def find_entry(name: str) -> Entry | None:
    """One dataset, if it is on offer. Only Fashion-MNIST needs a look at the disk."""
    return None if name == "fashion-mnist" and not pictures.fashion_files() else _ENTRIES.get(name)
