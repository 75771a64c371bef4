import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tsne_playground.app.runs.cache import MemoryCache, cached_once, evict_everywhere


def keep(cache, key, size=10, tag="iris"):
    cache.get_or_compute(tag, key, lambda: np.zeros(size, np.uint8))


def test_one_outsized_value_is_kept_beside_small_ones():
    cache = MemoryCache(max_bytes=100)
    keep(cache, "P", 500)
    keep(cache, "start")
    assert cache.get("iris", "P") is not None
    keep(cache, "another P", 500)
    assert cache.get("iris", "P") is None


def test_the_least_recently_used_goes_first():
    cache, computed = MemoryCache(max_bytes=20), []
    for key in "abacab":
        cache.get_or_compute("", key, lambda key=key: computed.append(key) or np.zeros(10, "u1"))
    assert computed == list("abcb")


def test_eviction_goes_by_the_whole_tag_and_never_by_the_key():
    caches = MemoryCache(100), MemoryCache(100)
    for cache in caches:
        keep(cache, "P", tag="abc")
        keep(cache, "abc", tag="abcd")
    evict_everywhere("abc")
    assert all(cache.get("abc", "P") is None for cache in caches)
    assert all(cache.get("abcd", "abc") is not None for cache in caches)


def test_a_crowd_that_asks_at_once_makes_one_call():
    calls, crowd = [], threading.Barrier(20)

    @cached_once
    def slow(language):
        calls.append(language)
        time.sleep(0.05)
        return language.upper()

    def ask(_):
        crowd.wait()
        return slow("pt")

    with ThreadPoolExecutor(20) as pool:
        assert set(pool.map(ask, range(20))) == {"PT"}
    assert calls == ["pt"]


def test_small_values_are_bounded_by_their_number():
    cache = MemoryCache(max_bytes=1024, max_values=4)
    for key in range(6):
        keep(cache, key)
    assert [key for key in range(6) if cache.get("iris", key) is not None] == [2, 3, 4, 5]
