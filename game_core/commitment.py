"""Makes and verifies the hash that is posted at the start, so that anyone can check the deal at the end."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from game_core.dealing import shuffle
from game_core.events import CentreDealt
from game_core.log import GameLog
from game_core.setup import Setup


def _digest(seed: str, names: Sequence[str], setup: Setup) -> str:
    sealed = ["werewolf.commitment.1", seed, list(names), setup.to_json()]
    return sha256(json.dumps(sealed, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def commitment(game: GameLog, names: Sequence[str]) -> str:
    """The hash of a dealt game's seed, its seats' names at the deal, and its setup."""
    assert game.state.seed is not None
    return _digest(game.state.seed, names, game.state.setup)


def proof(game: GameLog, names: Sequence[str]) -> dict[str, Any]:
    """What `verify` needs, as JSON. It holds the seed and every role, so it is for finished games."""
    state = game.state
    return {
        "commitment": commitment(game, names),
        "seed": state.seed,
        "names": list(names),
        "setup": state.setup.to_json(),
        "cards": [*state.dealt.values(), *(card for dealt in state.events(CentreDealt) for card in dealt.cards)],
    }


def verify(proof: Mapping[str, Any], posted: str | None = None) -> list[str]:
    """What is wrong with a deal: "hash" (against the one posted, or else the proof's own), "cards", or nothing."""
    setup = Setup.from_json(proof["setup"])
    checks = {
        "hash": _digest(proof["seed"], proof["names"], setup) == (posted or proof["commitment"]).strip().lower(),
        "cards": shuffle(setup, proof["seed"], {}) == list(proof["cards"]),
    }
    return [name for name, holds in checks.items() if not holds]
