"""The queue for cores and for memory."""

import threading
from contextlib import suppress

import pytest

from tsne_playground.app.jobs.pool import Claim, Pool, WithdrawnError


def queue_up(pool, amount, rank):
    claim = Claim(amount, (rank,))

    def take():
        with suppress(WithdrawnError):
            pool.take(claim)

    thread = threading.Thread(target=take, daemon=True)
    thread.start()
    while thread.is_alive() and not pool.place(claim):
        thread.join(0.001)
    return claim


def test_the_lowest_rank_goes_first():
    pool = Pool(1)
    holder, *waiting = (queue_up(pool, 1, rank) for rank in (9, 3, 1, 2))
    order = []
    for _ in waiting:
        pool.give_back(holder)
        (holder,) = (claim for claim in waiting if claim.is_held)
        order += holder.rank
    assert order == [1, 2, 3]


def test_only_small_claims_pass_a_large_one_or_use_the_headroom():
    pool = Pool(100, headroom=12)
    claims = [queue_up(pool, amount, rank) for rank, amount in enumerate([60, 40, 20, 3])]
    assert [claim.is_held for claim in claims] == [True, False, False, True]
    pool.withdraw(claims[1])
    assert [claim.is_held for claim in claims] == [True, False, True, True]
    assert [queue_up(pool, amount, 9).is_held for amount in (6, 3, 3)] == [False, True, True]


def test_a_withdrawn_claim_never_queues_again():
    pool, claim = Pool(1), Claim(1, (0,))
    pool.withdraw(claim)
    with pytest.raises(WithdrawnError):
        pool.take(claim)
