"""The report of a run: as text, as JSON, and as a file of scenarios."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import yaml
from msgspec import to_builtins

from ..testing.scenarios import Json
from ..writing import write_atomically
from .findings import FAULTS, MINIMAL, PARTLY, UNREPEATED, Difference
from .run import Run

AGREED, DIFFERED, INCOMPLETE = 0, 1, 3

_SHOWN = 8
_NOTES = {MINIMAL: "", PARTLY: "; shrinking ran out of time", UNREPEATED: "; not shrunk, since it did not recur"}


def status_of(run: Run) -> int:
    if run.differences:
        return DIFFERED
    doubtful = run.stopped or run.own_errors or run.tally.declined or run.unlisted or not run.tally.answered
    return INCOMPLETE if doubtful else AGREED


def as_dict(run: Run) -> Json:
    return {
        "engine": run.engine.about.engine,
        "scenarios": run.trials,
        "scenarios_compared": run.compared["scenarios"],
        "resolutions": run.wanted["resolutions"],
        "resolutions_compared": run.compared["resolutions"],
        "not_compared": dict(run.obstacles.most_common()),
        "games": run.wanted["games"],
        "turns_in_step": run.tally.turns,
        "resumptions": run.tally.resumptions,
        "answered": dict(run.tally.answered),
        "differences": to_builtins(run.differences),
        "declined": dict(run.tally.declined),
        "unknown_to_legalplay": run.tally.unknown_to_us,
        "operations_not_offered": _not_offered(run),
        "games_not_offered": sorted(run.left_out),
        "cards_not_offered": run.unlisted,
        "legalplay_errors": run.own_errors,
        "stopped": run.stopped or None,
    }


def _not_offered(run: Run) -> list[str]:
    return [name for name in ("plays", "check", "apply", "resolve", "describe") if not run.engine.offers(name)]


def as_lines(run: Run) -> Iterator[str]:
    """Differences with one cause are told together: the smallest in full, and the others by their cards."""
    groups: dict[tuple[object, ...], list[Difference]] = {}
    for number, each in enumerate(run.differences):
        game = each.scenario and each.scenario["position"]["game"]
        groups.setdefault((number,) if each.kind in FAULTS else (each.kind, game, each.cause), []).append(each)
    for number, group in enumerate(groups.values(), 1):
        yield from _group_lines(number, sorted(group, key=lambda each: each.objects))
        yield ""
    yield from _summary(run, len(groups))


def _group_lines(number: int, group: Sequence[Difference]) -> Iterator[str]:
    first, times = group[0], sum(each.times for each in group)
    yield f"{number}. {first.kind}: {first.message}"
    yield from (f"   {' '.join(line.split())}" for line in first.details)
    yield f"   seen {_counted(times, 'time')}, as in {first.origin}{_NOTES[first.shrunk] if first.scenario else ''}"
    if others := sorted({each.card for each in group} - {first.card, ""}):
        yield f"   also with: {'; '.join(others)}"
    if first.scenario:
        shown = {key: first.scenario[key] for key in ("position", "steps")}
        yield from (f"     {line}" for line in _yaml(shown).splitlines())


def _summary(run: Run, sorts: int) -> Iterator[str]:
    tally = run.tally
    shares = [_share(run, noun) for noun in ("scenarios", "resolutions") if run.wanted[noun]]
    if games := run.wanted["games"]:
        resumed = f" (the engines parted {_counted(tally.resumptions, 'time')})" * bool(tally.resumptions)
        shares.append(f"{_counted(tally.turns, 'turn')} of {_counted(games, 'game')}{resumed}")
    found = f"{_counted(len(run.differences), 'difference')}" if sorts else "no difference"
    found += f" in {_counted(sorts, 'group')}" if sorts < len(run.differences) else ""
    yield f"compared {', '.join(shares) or 'nothing'}: {found}"
    answers = ", ".join(f"{number:,} {operation}" for operation, number in tally.answered.items())
    yield f"answers compared: {answers or 'none'}"
    yield from _causes("scenarios not compared in full", run.obstacles, tally.examples)
    if games or not run.trials:
        yield from _causes("requests declined", tally.declined, tally.examples)
    if tally.unknown_to_us:
        yield f"answers that legalplay does not know: {tally.unknown_to_us:,}"
    if run.unlisted:
        yield f"cards left out, since the engine does not list them: {run.unlisted:,}"
    if lacking := [*_not_offered(run), *sorted(run.left_out)]:
        yield f"not offered by the engine: {', '.join(lacking)}"
    if run.own_errors:
        yield f"not compared, since legalplay has a bug: {len(run.own_errors):,}"
        yield from (f"  {error}" for error in run.own_errors[:_SHOWN])
    if run.stopped:
        yield f"stopped early: {run.stopped}"


def _share(run: Run, noun: str) -> str:
    compared, wanted = run.compared[noun], run.wanted[noun]
    return f"{100 * compared // wanted}% of {_counted(wanted, noun.removesuffix('s'))}"


def _causes(heading: str, causes: Counter[str], examples: Mapping[str, str]) -> Iterator[str]:
    if causes:
        yield f"{heading}: {causes.total():,}"
    for why, number in causes.most_common(_SHOWN):
        example = f" (such as {examples[why]})" if why in examples else ""
        yield f"  {number:,} x {' '.join((why + example).split())}"
    if rest := causes.most_common()[_SHOWN:]:
        yield f"  {sum(number for _, number in rest):,} for {_counted(len(rest), 'other cause')}, which --json lists"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


class _Dumper(yaml.SafeDumper):
    """Writes each object and each step on one line, as people do."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_rows(self, data: list[object]) -> yaml.Node:
        node = self.represent_sequence("tag:yaml.org,2002:seq", data)
        for item in node.value:
            if isinstance(item, yaml.CollectionNode):
                item.flow_style = True
        return node

    def represent_text(self, data: str) -> yaml.Node:
        return self.represent_scalar("tag:yaml.org,2002:str", data, style='"' if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_rows)


def _yaml(data: Json) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)


def write_scenarios(path: Path, differences: Sequence[Difference]) -> None:
    """Write the shrunk differences as JSON Lines if the name ends in .jsonl, and else as a YAML list."""
    scenarios = [each.scenario for each in differences if each.scenario]
    if path.suffix == ".jsonl":
        text = "".join(json.dumps(scenario) + "\n" for scenario in scenarios)
    else:
        text = "\n".join("- " + _yaml(scenario).rstrip().replace("\n", "\n  ") + "\n" for scenario in scenarios)
    write_atomically(path, text.encode())
