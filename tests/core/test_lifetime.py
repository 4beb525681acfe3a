"""Memory, threads, closing and fork."""

import gc
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pyrnnlu import Engine, Error

SCALE = 10 if os.environ.get("PYRNNLU_LONG_TESTS") else 1
needs_proc = pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="reads the process's use from /proc")

CHURN = """
    import gc, os, sys
    from pyrnnlu import Context, Engine

    work, count, path, *texts = sys.argv[1:]
    engine, context = Engine(path, max(Engine(path).model.pack_sizes)), Context()
    stream = engine.stream()

    def parse(step):
        text = texts[step % len(texts)]
        if step % 11:
            engine.parse(text).slots
        else:
            engine.parse(text, context=context, allow=["home", "email"], area="hall").values
            stream.feed(text)
            stream.finish()

    def swap(step):
        global engine
        engine = Engine(path)
        engine.add_values("person", [f"Guest {step}"])
        engine.parse_many(texts)
        engine.stream().feed(texts[0])

    def use_after(steps):
        for step in range(steps):
            globals()[work](step)
        gc.collect()
        with open("/proc/self/statm") as pages:
            return int(pages.read().split()[1]) * os.sysconf("SC_PAGE_SIZE"), len(os.listdir("/proc/self/fd"))

    gc.disable()  # an engine must not wait for the collector to give its memory back
    print(*use_after(int(count) // 5), *use_after(int(count)))
"""


@needs_proc
@pytest.mark.parametrize("work, count, slack", [("parse", 100_000, 1 << 19), ("swap", 100, 1 << 20)])
def test_memory_stays_flat(python, small_assistant, sentences, work, count, slack):
    done = python(CHURN, work, count * SCALE, small_assistant, *sentences)
    assert done.returncode == 0, done.stderr
    memory, files, later_memory, later_files = map(int, done.stdout.split())
    assert later_memory - memory < slack and later_files == files


@pytest.fixture
def threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(6) as pool:
        yield pool
    sys.setswitchinterval(interval)


def test_threads_share_an_engine_while_names_are_added(assistant, engine, sentences, threads):
    expected, shared = engine.parse_many(sentences), Engine(assistant, max(engine.model.pack_sizes))

    def work(worker):
        stream = shared.stream()
        for step in range(15):
            shared.add_values("person", [f"Guest {worker * 100 + step}"])
            assert [shared.parse(text) for text in sentences] == shared.parse_many(sentences) == expected
            assert [stream.feed(text) and stream.finish() for text in sentences] == expected
        return [f"Guest {worker * 100 + step}" for step in range(15)]

    added = [name for names in threads.map(work, range(6)) for name in names]
    assert [shared.parse(f"ring {name.lower()}").values["contact"] for name in added] == added


def test_closing_under_running_threads_gives_answers_and_then_errors(tiny_path, tiny, threads):
    expected = [tiny.parse("call mum")] * 20

    def work(engine):
        stream = engine.stream()
        while True:
            assert engine.parse_many(["call mum"] * 20) == expected
            stream.feed("call mum")
            assert stream.finish() == engine.parse("call mum", area="hall") == expected[0]

    for _ in range(20):
        engine = Engine(tiny_path)
        running = [threads.submit(work, engine) for _ in range(4)]
        engine.parse_many(["stop"] * 200)
        engine.close()
        assert [str(job.exception()) for job in running] == ["the engine is closed"] * 4


def test_a_closed_engine_says_so_and_its_results_last(tiny):
    stream, result = tiny.stream(), tiny.parse("call mum")
    stream.feed("call")
    tiny.close()
    tiny.close()
    calls = [tiny.stream, stream.finish, lambda: tiny.loaded_categories, lambda: tiny.add_values("person", ["Zed"])]
    for call in [*calls, lambda: tiny.parse("stop"), lambda: tiny.parse_many(["stop"]), lambda: stream.feed("stop")]:
        with pytest.raises(Error, match="the engine is closed"):
            call()
    assert result.values == {"contact": "Mother"}


@needs_proc
def test_closing_or_failing_to_open_gives_the_file_back(tiny_path):
    gc.collect()
    before = len(os.listdir("/proc/self/fd"))
    with Engine(tiny_path) as engine:
        stream = engine.stream()
        stream.feed("call mum")
    with pytest.raises(Error):
        Engine(__file__)
    assert len(os.listdir("/proc/self/fd")) == before


def test_a_stream_keeps_its_engine_alive(tiny_path):
    stream = Engine(tiny_path).stream()
    stream.feed("call ")
    gc.collect()
    stream.feed("mum")
    assert str(stream.finish()) == 'call(contact="Mother")'


def test_fork_while_other_threads_parse_and_add_names(python, tiny_path):
    script = """
        import os, signal, sys, threading
        from pyrnnlu import Engine

        engine = Engine(sys.argv[1], max(Engine(sys.argv[1]).model.pack_sizes))
        texts = ["call mum", "turn on the kettle", "wake me at six"] * 20
        expected, stop = engine.parse_many(texts), threading.Event()

        def work():
            while not stop.is_set():
                engine.add_values("device", ["Blower"], replace=True)
                assert engine.parse_many(texts) == expected

        threads = [threading.Thread(target=work) for _ in range(2)]
        for thread in threads:
            thread.start()
        for _ in range(20):
            if not (child := os.fork()):
                signal.alarm(60)
                engine.add_values("person", ["Zed"])
                os._exit(engine.parse_many(texts) != expected or engine.parse("call zed").values["contact"] != "Zed")
            print(os.waitpid(child, 0)[1], end=" ", flush=True)
        stop.set()
        print(engine.parse("call zed"))
    """
    done = python(script, tiny_path)
    assert done.stdout == "0 " * 20 + 'call(contact="zed")\n' and "Traceback" not in done.stderr
