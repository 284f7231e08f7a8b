"""The dice and the card, as prompts for a device that draws them itself."""

from amiga.dicey.views.wording import box_name
from engine.prompts import Action, Kind, Prompt
from rules.dicey import Category, Game


def box_action(category: Category) -> Action:
    return Action("box", category)


def die_prompt(number: int, face: int | None, kept: bool, enabled: bool) -> Prompt:
    """A die in the air has no face yet."""
    label, detail = f"Die {number + 1}", str(face or "")
    return Prompt(Action("die", number), label, None, Kind.DIE, detail, kept, enabled)


def box_prompts(game: Game, offers: dict[Category, int], enabled: bool) -> list[Prompt]:
    """Each box, with the points that it holds (it is then `chosen`) or would give."""
    return [
        Prompt(
            box_action(box),
            box_name(box),
            kind=Kind.BOX,
            detail=str(offers.get(box, "") if game.card[box] is None else game.card[box]),
            chosen=game.card[box] is not None,
            enabled=enabled and box in offers,
        )
        for box in Category
    ]
