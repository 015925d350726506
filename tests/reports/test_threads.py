from threadpoolctl import threadpool_info, threadpool_limits

import banquete as bq
from reports.chapters import seats


def threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


def test_a_chapter_uses_one_thread_and_gives_the_caller_its_own_back(small_run, monkeypatch):
    seen = []
    write = seats.write

    def write_and_look(writer):
        seen.append(threads())
        write(writer)

    monkeypatch.setattr(seats, "write", write_and_look)
    with threadpool_limits(2):
        before = threads()
        bq.seats(small_run)
        assert threads() == before
    assert seen == [{1} if before else set()]  # macOS's library cannot be asked
