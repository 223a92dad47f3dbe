"""Long calls let other threads run, and can be stopped."""

import multiprocessing
import signal
import threading

import pytest

import polycensus as pc

# Its count takes many seconds.
SLOW = "weekday"


def interrupt_soon():
    # A shell makes its background jobs ignore Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can run only if the call has released the GIL.
    main = threading.main_thread().ident
    threading.Timer(0.3, signal.pthread_kill, [main, signal.SIGINT]).start()


def test_ctrl_c_stops_a_question_and_the_next_is_answered():
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        pc.packing.count(SLOW)
    assert pc.packing.count("pentomino-3x20") == 8


def test_a_timeout_stops_a_question():
    with pytest.raises(TimeoutError):
        pc.packing.count(SLOW, timeout=0.1)


def test_a_run_resumes_after_ctrl_c_and_after_its_time_limit(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        pc.run("pell", tmp_path, threads=1)
    assert not pc.open(tmp_path / "pell").is_complete
    with pytest.raises(TimeoutError):
        pc.run("pell", tmp_path, threads=1, time_limit=0.1)
    assert pc.run("pell", tmp_path).figures["unique_boards"] == 8_885_505_312


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_gets_threads_of_its_own():
    assert pc.packing.count("pentomino-3x20") == 8
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(pc.packing.count, ["soma", "pentomino-3x20"]).get(60) == [11_520, 8]
