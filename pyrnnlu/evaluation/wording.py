"""A summary in words and tables, for the terminal and the page alike."""

from typing import Any

from pyrnnlu.tables import Table

Summary = dict[str, Any]

WORST_CONFUSIONS = 10
HEADLINES = {
    "command": ("Command", "in-scope sentences with the right command"),
    "slot_f1": ("Slot F1", "over all slots, each wholly right or wrong"),
    "exact": ("Exact", "in-scope sentences with the command and every slot right"),
    "reject": ("Reject", "out-of-scope sentences that were refused"),
    "calibration_error": ("Calibration error", "the mean gap between confidence and accuracy"),
}


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def what_was_scored(summary: Summary) -> str:
    counts = summary["sentences"]
    kinds = {"out_of_scope": "out of scope", "by_value": "scored by value", "past_limit": "refused as too long"}
    parts = ", ".join(f"{counts[kind]:,} {words}" for kind, words in kinds.items() if counts[kind])
    text = f"Scored {counted(counts['all'], 'sentence')}{f' ({parts})' * bool(parts)}, "
    text += "with refusal off." if summary["no_reject"] else "with the model's own refusal."
    if templates := summary.get("unscored_templates"):
        text += f" Not scored: {counted(templates, 'template')}, since a template is no labelled sentence."
    return text


def headline_table(summary: Summary) -> Table:
    shown = [name for name in HEADLINES if summary.get(name) is not None]
    return Table(("Score", "%", ""), [(HEADLINES[name][0], summary[name], HEADLINES[name][1]) for name in shown])


def detail_tables(summary: Summary) -> dict[str, Table]:
    """By title, without the empty ones."""

    def tally_table(what: str, tallies: dict[str, Any]) -> Table:
        columns = what, "Expected", "Answered", "Precision", "Recall", "F1"
        rows = [(name, *(tally[column.lower()] for column in columns[1:])) for name, tally in tallies.items()]
        return Table(columns, rows)

    columns, worst = ("Count", "Expected", "Answered", "Example"), summary["confusions"][:WORST_CONFUSIONS]
    tables = {
        "Commands, most mistakes first": tally_table("Command", summary["commands"]),
        "Slots, most mistakes first": tally_table("Slot", summary["slots"]),
        "Worst confusions": Table(columns, [[pair[column.lower()] for column in columns] for pair in worst]),
    }
    return {title: table for title, table in tables.items() if table.rows}


def as_text(summary: Summary) -> str:
    """The headline comes last, where a terminal leaves it in view."""
    details = [f"{title}\n{table.as_text()}" for title, table in detail_tables(summary).items()]
    return "\n\n".join([*details, f"{what_was_scored(summary)}\n{headline_table(summary).as_text()}"])
