"""Cut Latin Modern Math down to the font that the lessons' equations are set in.

python -m scripts.build_maths_font latinmodern-math.otf

The font is in Debian's fonts-lmodern, and the script needs `pip install fonttools brotli`.
It prints each file's `unicode-range`, for `assets/css/features/lessons/equations.css`.
"""

import sys
from itertools import groupby
from pathlib import Path

from fontTools import subset

VENDOR = Path(__file__).parent.parent / "assets" / "vendor"
NAME = "LessonMaths"
"""The font's licence asks that a derived font take another name."""

COMMON = (
    "20-7E,A0,AC,AF,B1,B7,D7,E0-E3,E7,E9,EA,ED,F3-F5,FA,2C6,2C7,2D8-2DC,300-30C,332,338,393-3C9,"
    "2013,2016,2026,2032,203E,2061,20D7,210E,211D,2190,2192,2202,2207,2208,220F,2211,2212,2217,"
    "221A,221D,221E,2223,2225,222B,223C,2248,2260,2264,2265,22A4,22C5,22EF,23DE,23DF,27E8,27E9,"
    "1D434-1D467,1D6FC-1D71B"
)
"""Enough for the built-in course."""
ALL = "20-17F,2C6-3FF,2000-2AFF,1D400-1D7FF"


def build(source: str, name: str, characters: set[int]) -> None:
    options = subset.Options(flavor="woff2", layout_features=["ssty", "dtls"], hinting=False)
    options.desubroutinize = True
    font = subset.load_font(source, options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    # Browsers apply this drop to single letters too, which would sink the i of pᵢ below that of xᵢ.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 50
    font["CFF "].cff.fontNames = [NAME]
    for family_or_full_name in (1, 3, 4, 6):
        font["name"].setName(NAME, family_or_full_name, 3, 1, 0x409)
    subset.save_font(font, str(VENDOR / name), options)
    print(f"{name}: {css_ranges(characters)}")


def css_ranges(characters: set[int]) -> str:
    runs = groupby(enumerate(sorted(characters)), lambda pair: pair[1] - pair[0])
    codes = ([f"{code:X}" for _, code in run] for _, run in runs)
    return ", ".join(f"U+{run[0]}-{run[-1]}" if run[1:] else f"U+{run[0]}" for run in codes)


if __name__ == "__main__":
    common, every = (set(subset.parse_unicodes(ranges)) for ranges in (COMMON, ALL))
    build(sys.argv[1], "maths-common.woff2", common)
    build(sys.argv[1], "maths-rare.woff2", every - common)
