"""The proof of a fair deal, written out again from its description."""

import hashlib
import hmac


def cards_by_the_book(proof, decks, count):
    """The published recipe, written apart from the product's code."""
    names = [rank + suit for rank in [*map(str, range(2, 11)), *"JQKA"] for suit in "CDHS"]
    secret = bytes.fromhex(proof["secret"])
    assert hashlib.sha256(secret + bytes(proof["shoe"])).hexdigest() == proof["commitment"]
    key = hmac.new(secret, bytes.fromhex("".join(proof["seeds"])), "sha256").digest()
    left = [name for name, copies in zip(names, proof["shoe"], strict=True) for _ in range(copies)]
    dealt, attempt = [], 0
    while len(dealt) < count:
        left = left or [
            name for name, kept in zip(names, proof["shoe"], strict=True) for _ in range(decks - kept)
        ]
        x = int.from_bytes(hmac.new(key, attempt.to_bytes(4, "big"), "sha256").digest()[:4], "big")
        attempt += 1
        if x < 2**32 - 2**32 % len(left):
            dealt.append(left.pop(x % len(left)))
    return dealt
