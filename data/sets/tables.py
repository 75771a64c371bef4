"""Real tables of measurements, and one of distances."""

from dataclasses import replace
from typing import Annotated

from ...engine.messages import Message, Text
from ..dataset import UNTITLED, Dataset
from ..sampling import sample, size_control
from .bundled import bundled


def breast_cancer(points: Annotated[int, size_control(569)] = 569) -> Dataset:
    measures = (
        *(Message("Radius"), Message("Texture"), Message("Perimeter"), Message("Area")),
        *(Message("Smoothness"), Message("Compactness"), Message("Concavity")),
        *(Message("Concave points"), Message("Symmetry"), Message("Fractal dimension")),
    )
    features = (
        *(Message("{measure} (mean)", measure=measure) for measure in measures),
        *(Message("{measure} (standard error)", measure=measure) for measure in measures),
        *(Message("{measure} (worst)", measure=measure) for measure in measures),
    )
    classes = (Message("Malignant"), Message("Benign"))
    return sample(_table("breast-cancer", features, Message("Diagnosis"), classes), points)


def iris(points: Annotated[int, size_control(150)] = 150) -> Dataset:
    features = (
        *(Message("Sepal length (cm)"), Message("Sepal width (cm)")),
        *(Message("Petal length (cm)"), Message("Petal width (cm)")),
    )
    classes = ("setosa", "versicolor", "virginica")
    # All four are in centimetres, so they compare as they are.
    return sample(_table("iris", features, Message("Species"), classes, scaling="none"), points)


def wine(points: Annotated[int, size_control(178)] = 178) -> Dataset:
    features = (
        *(Message("Alcohol"), Message("Malic acid"), Message("Ash"), Message("Alkalinity of ash")),
        *(Message("Magnesium"), Message("Total phenols"), Message("Flavonoids")),
        *(Message("Non-flavonoid phenols"), Message("Proanthocyanins")),
        *(Message("Colour intensity"), Message("Hue"), "OD280/OD315", Message("Proline")),
    )
    return sample(_table("wine", features, Message("Cultivar"), ("1", "2", "3")), points)


def cars(points: Annotated[int, size_control(392)] = 392) -> Dataset:
    features = (
        *(Message("Miles per gallon"), Message("Cylinders"), Message("Displacement (in³)")),
        *(Message("Horsepower"), Message("Weight (lb)"), Message("Time to 60 mph (s)")),
        Message("Model year"),
    )
    classes = (Message("USA"), Message("Europe"), Message("Japan"))
    return sample(_table("cars", features, Message("Origin"), classes), points)


def pbmc(points: Annotated[int, size_control(700)] = 700) -> Dataset:
    genes = tuple(bundled("pbmc")["genes"].tolist())
    cell_types = (
        *(Message("CD4+/CD25 T Reg"), Message("CD4+/CD45RA+/CD25- Naive T")),
        *(Message("CD4+/CD45RO+ Memory"), Message("CD8+ Cytotoxic T")),
        *(Message("CD8+/CD45RA+ Naive Cytotoxic"), Message("CD14+ Monocyte")),
        *(Message("CD19+ B"), "CD34+", Message("CD56+ NK"), Message("Dendritic")),
    )
    return sample(_table("pbmc", genes, Message("Cell type"), cell_types), points)


def cities() -> Dataset:
    regions = (
        *(Message("North"), Message("North-East"), Message("Centre-West")),
        *(Message("South-East"), Message("South")),
    )
    return replace(
        _table("cities", (), Message("Region"), regions),
        view=bundled("cities")["places"],
        recommended={"metric": "precomputed"},
    )


def _table(
    name: str,
    features: tuple[Text, ...],
    colour_name: Message,
    classes: tuple[Text, ...],
    scaling: str = "standard",
) -> Dataset:
    arrays = bundled(name)
    return Dataset(
        UNTITLED,
        arrays["X"],
        feature_names=features,
        labels=arrays["labels"],
        classes=classes,
        colour_name=colour_name,
        names=tuple(arrays["names"].tolist()) if "names" in arrays else None,
        choices={"scaling": scaling},
    )
