"""`retrodice party`, skipping through what nobody can act on. Players keep their whole time."""

from engine.prompts import Kind
from retrodice import cli
from retrodice.hosts.party.game import PartyGame


def _needs_a_player(panel):
    offered = (each for each in panel.prompts if each.enabled and each.seat is not None)
    return panel.racing or any(each.kind not in (Kind.UNSEEN, Kind.BUZZER) for each in offered)


def main(speed):
    advance = PartyGame.advance

    def hurry(game, clocks):
        sound = advance(game, clocks)
        for _ in range(speed - 1):
            if _needs_a_player(game.panel) or not game.runner.advance():
                break
            game.panel = game.runner.machine.panel()
        return sound

    PartyGame.advance = hurry
    cli.main()
