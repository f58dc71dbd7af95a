import time

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from nounsense.numerics.threads import worked_ahead
from nounsense.relations.model import Model


def blas_threads():
    return min(it["num_threads"] for it in threadpool_info() if it["user_api"] == "blas")


def test_blas_has_one_thread_during_a_call_and_the_hosts_number_after(interpreter, monkeypatch):
    during, predict = [], Model.predict

    def watched(*arguments, **options):
        during.append(blas_threads())
        return predict(*arguments, **options)

    monkeypatch.setattr(Model, "predict", watched)
    with threadpool_limits(2, "blas"):
        interpreter.classify("steel knife")
        assert (during, blas_threads()) == ([1], 2)


@pytest.mark.parametrize("count", [0, 1, 2, 11])
def test_work_done_ahead_comes_in_order_and_is_done_once(count):
    done = []

    def work(item):
        time.sleep(0.002)
        done.append(item)
        return -item

    with worked_ahead(work, range(count)) as results:
        assert list(results) == [-item for item in range(count)]
    assert sorted(done) == list(range(count))


def test_a_fault_in_work_done_ahead_reaches_the_caller():
    with pytest.raises(ZeroDivisionError), worked_ahead(lambda it: 1 / it, [1, 0, 2]) as results:
        list(results)
