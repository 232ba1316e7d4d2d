"""Where the room's cards come from."""

import secrets
from collections.abc import Mapping

from chiplead.core.chips import Chips
from chiplead.core.errors import InvalidInput
from chiplead.core.round import Round
from chiplead.core.rules import Rules
from chiplead.games import start_round
from chiplead.records.proof import NO_SEED, SECRET_BYTES, SEED_BYTES, Proof, ProvenCards


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def parse_seed(text: str | None) -> bytes:
    try:
        seed = NO_SEED if text is None else bytes.fromhex(text)
    except ValueError:
        seed = b""
    if len(seed) != SEED_BYTES:
        raise InvalidInput(f"a seed must be {SEED_BYTES} bytes in hex")
    return seed


def start(rules: Rules, stacks: Mapping[int, Chips], proof: Proof) -> Round:
    return start_round(rules, stacks, ProvenCards(proof, rules.decks))
