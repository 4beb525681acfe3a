"""The page's two charts, as SVG. They need no script: hovering shows a title, and a click follows a link."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from pyrnnlu.evaluation.markup import Markup, tag
from pyrnnlu.evaluation.scores import CurvePoint

Pair = tuple[str, str]

LONGEST_LABEL = 28
LETTER_WIDTH = 0.62  # of the font's size
WIDTH, HEIGHT, LEFT, BOTTOM, EDGE = 720, 320, 60, 46, 14  # of the curve
MOST_POINTS = 200


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…"


def confusion_matrix(counts: Mapping[Pair, int], categories: Mapping[str, str], links: Mapping[Pair, str]) -> Markup:
    """Only cells with sentences are drawn, so its size grows with the errors and not with the commands squared."""
    names = sorted({name for pair in counts for name in pair}, key=lambda name: (categories.get(name, ""), name))
    cell, font = (30, 13) if len(names) <= 24 else (15, 11)
    margin = 12 + font * LETTER_WIDTH * max(len(shortened(name)) for name in names)
    place, side = {name: margin + at * cell for at, name in enumerate(names)}, len(names) * cell
    totals = Counter[str]()
    for (expected, _), count in counts.items():
        totals[expected] += count

    parts = [tag("rect", class_="frame", x=margin, y=margin, width=side, height=side)]
    for category, group in groupby(names, lambda name: categories.get(name, "")):
        members = list(group)
        start, length = place[members[0]], len(members) * cell
        parts.append(tag("rect", tag("title", category), class_="block", x=start, y=start, width=length, height=length))
    for name in names:
        label, middle = (shortened(name), tag("title", name)), place[name] + cell / 2
        parts.append(tag("text", *label, x=margin - 5, y=middle, text_anchor="end"))
        parts.append(tag("text", *label, transform=f"translate({middle:.1f} {margin - 5:.1f}) rotate(-90)"))
    for (expected, answered), count in counts.items():
        x, y, kind = place[answered], place[expected], "right" if expected == answered else "wrong"
        depth = 0.2 + 0.6 * math.sqrt(count / totals[expected])
        size = min(font, cell / LETTER_WIDTH / len(str(count)) * 0.9)
        content = (
            tag("title", f"{expected} → {answered}: {count} of {totals[expected]}"),
            tag("rect", class_=kind, x=x, y=y, width=cell, height=cell, fill_opacity=round(depth, 2)),
            tag("text", str(count), x=x + cell / 2, y=y + cell / 2, text_anchor="middle", font_size=size),
        )
        link = links.get((expected, answered))
        parts.append(tag("a", *content, href=f"#{link}") if link else tag("g", *content))
    full = math.ceil(margin + side + 1)
    return tag("svg", *parts, viewBox=f"0 0 {full} {full}", width=full, font_size=font, aria_label="Confusion matrix")


def refusal_chart(curve: Sequence[CurvePoint], own: tuple[float, float] | None) -> Markup:
    """`own` is the share refused and the accuracy under the model's own refusal."""
    points = [*curve[: -1 : 1 + len(curve) // MOST_POINTS], curve[-1]]
    lowest = min(point.accuracy for point in points)
    floor = min(5 * math.floor(min(lowest, own[1] if own else 100) / 5), 95)

    def x(refused: float) -> float:
        return round(LEFT + (WIDTH - LEFT - EDGE) * refused / 100, 1)

    def y(accuracy: float) -> float:
        return round(EDGE + (HEIGHT - BOTTOM - EDGE) * (100 - accuracy) / (100 - floor), 1)

    def dot(refused: float, accuracy: float, cause: str, kind: str) -> Markup:
        title = tag("title", f"{cause}: {refused:.1f}% refused, {accuracy:.1f}% of the rest right")
        return tag("circle", title, class_=kind, cx=x(refused), cy=y(accuracy), r=5)

    parts = []
    for step in range(6):
        refused, accuracy = 20 * step, floor + (100 - floor) * step / 5
        parts += [
            tag("path", class_="grid", d=f"M{x(refused)} {y(100)}V{y(floor)}M{x(0)} {y(accuracy)}H{x(100)}"),
            tag("text", str(refused), x=x(refused), y=y(floor) + 14, text_anchor="middle"),
            tag("text", f"{accuracy:g}", x=LEFT - 8, y=y(accuracy), text_anchor="end"),
        ]
    upright = f"translate(12 {y((100 + floor) / 2)}) rotate(-90)"
    parts += [
        tag("text", "Sentences refused, %", x=x(50), y=HEIGHT - 10, text_anchor="middle"),
        tag("text", "Right commands among the rest, %", transform=upright, text_anchor="middle"),
        tag("polyline", class_="curve", points=" ".join(f"{x(at.refused)},{y(at.accuracy)}" for at in points)),
        *(dot(at.refused, at.accuracy, f"Confidence of at least {at.threshold:g}", "point") for at in points),
    ]
    if own:
        parts.append(dot(*own, "The model's own refusal", "own"))
    size = f"0 0 {WIDTH} {HEIGHT}"
    return tag("svg", *parts, viewBox=size, width=WIDTH, font_size=13, aria_label="Accuracy against refusal")
