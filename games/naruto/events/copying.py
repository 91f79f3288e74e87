"""Reading another play on the chain, to carry out its effect or to change its target."""

from ....model.abilities import Script, Slot
from ....model.errors import NotUnderstoodError
from ....model.records import Record
from ..language.abilities import Spell
from ..language.costs import ChakraCost, Entrance, HandCost
from ..state.board import ability_of, board_of
from ..state.keys import REWORDED, TEXT_OF
from ..state.protection import targetable
from .execution import BaseExecution


class CopyingExecution(BaseExecution):
    def _script_of(self, index: int) -> Script:
        ability, entry = ability_of(board_of(self), index), self.position.pieces[index]
        if ability is None or ability.unread or REWORDED in entry.state:
            raise NotUnderstoodError(ability.unread if ability and ability.unread else f"the effect of {entry.id}")
        return ability.script

    def _slots(self, script: Script) -> list[tuple[int, Slot]]:
        """Return each target slot of the declared modes, with the number of its mode's first."""
        return [(first, slot) for mode, first in script.parts(self.modes) for slot in mode.slots]

    def _candidates(self, first: int, slot: Slot) -> int:
        self.first_slot = first
        found = targetable(self, slot.filter.find(self))
        self.first_slot = 0
        return found

    def _choose_targets(self, script: Script) -> None:
        self.targets = ()
        for first, slot in self._slots(script):
            if slot.couplings or slot.divides:
                raise NotUnderstoodError(f"choosing on resolution the targets {slot}")
            among = self._candidates(first, slot) & ~(1 << self.source)
            most = among.bit_count() if slot.most is None else slot.most.evaluate(self)
            least = most if slot.every else slot.least.evaluate(self)
            chosen = self.choose_objects(self.controller, "objects", f"Choose {slot}", among, least, most)
            self.targets = (*self.targets, chosen)

    def copy(self, index: int, fresh: bool) -> None:
        entry, script = self.position.pieces[index], self._script_of(index)
        if self.copies >> index & 1:
            raise NotUnderstoodError(f"{entry.id} copying itself")
        original = BaseExecution(self.position, entry)
        fields = (
            "script",
            TEXT_OF,
            "targets",
            "modes",
            "x",
            "alternative",
            "shares",
            "first_slot",
            "bound",
            "copies",
        )
        own = {name: getattr(self, name) for name in fields}
        original.script, original.copies = script, self.copies | 1 << index
        for name in fields:
            setattr(self, name, getattr(original, name))
        if fresh:
            self._choose_targets(script)
        else:
            gone = self.position.roster.mask(entry.state.get("departed", ()))
            self.targets = tuple(targetable(self, slot & ~gone) for slot in self.targets)
        if any(self.targets) or not self.targets:
            script.main.effect.perform(self)
        for name in fields:
            setattr(self, name, own[name])

    def apply_text(self, index: int) -> None:
        """Carry out, as this effect's own, that of a Jutsu or Mission card which is not on the chain."""
        own = self.script, self.text_of, self.targets, self.modes, self.first_slot
        self.script, self.text_of, self.modes = self._plain_spell(index).script, self.position.roster.ids[index], ()
        self._choose_targets(self.script)
        if any(self.targets) or not self.targets:
            self.script.main.effect.perform(self)
        self.script, self.text_of, self.targets, self.modes, self.first_slot = own

    def _plain_spell(self, index: int) -> Spell:
        """Return what a card does, provided that it is declared by choosing nothing but a user and targets."""
        spell = board_of(self).reading(index).spell
        plain = all(
            isinstance(part, Entrance | HandCost) or (isinstance(part, ChakraCost) and not part.xs)
            for part in spell.costs[0].cost
        )
        if spell.unread or spell.script.modes or spell.once_a_game or not plain:
            raise NotUnderstoodError(spell.unread or f"using {self.board.label(index)} during a resolution")
        return spell

    def targets_for(self, index: int, user: int) -> tuple[int, ...] | None:
        """Choose the targets of a card that an effect plays, or return None if it cannot have them all."""
        script = self._plain_spell(index).script
        own = self.source, self.controller, self.user, self.targets, self.modes, self.first_slot
        self.source, self.controller, self.user, self.modes = index, self.actor, user, ()
        self._choose_targets(script)
        slots = zip(self._slots(script), self.targets, strict=True)
        enough = all(chosen.bit_count() >= max(slot.least.evaluate(self), slot.every) for (_, slot), chosen in slots)
        targets = self.targets
        self.source, self.controller, self.user, self.targets, self.modes, self.first_slot = own
        return targets if enough else None

    def retarget(self, index: int, allowed: int) -> bool:
        entry, script = self.position.pieces[index], self._script_of(index)
        play = CopyingExecution(self.position, entry)
        slots = play._slots(script)
        if len(slots) != 1 or slots[0][1].every or slots[0][1].couplings or sum(play.targets).bit_count() != 1:
            return False
        others = play._candidates(*slots[0]) & allowed & ~play.targets[0] & ~(1 << index)
        if not others:
            return False
        prompt = f"Choose the new target of {self.board.label(index)}"
        (new,) = self.position.roster.names(self.choose_objects(self.actor, "objects", prompt, others, 1, 1))
        shares = {new: sum(entry.state["distribution"].values())} if entry.state.get("distribution") else {}
        departed = tuple(id for id in entry.state.get("departed", ()) if id not in (new, *entry.state["targets"][0]))
        self.change(index, {"targets": ((new,),), "distribution": Record(shares), "departed": departed})
        self.report("change", index, f"now targets {new}")
        return True
