"""Keeping Snakemake's scheduler from taking a core for itself.

Each finished job makes it set a timer, and each timer makes it weigh all waiting jobs and set another. So its work
grows with every job. One timer is enough to wake it when a limit on the rate of jobs has passed.
"""

import threading


def thin_out_timers() -> None:
    threading.Thread(target=_keep_the_newest, daemon=True).start()


def _keep_the_newest() -> None:
    main = threading.main_thread()
    while main.is_alive():
        main.join(1)
        _cancel(_timers()[:-1])
    _cancel(_timers())  # The exit would wait for it.


def _timers() -> list[threading.Timer]:
    every = (thread for thread in threading.enumerate() if isinstance(thread, threading.Timer))
    return [timer for timer in every if "scheduler" in getattr(timer.function, "__module__", "")]


def _cancel(timers: list[threading.Timer]) -> None:
    for timer in timers:
        timer.cancel()
