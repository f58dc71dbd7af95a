from threadpoolctl import threadpool_info, threadpool_limits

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
