"""A process that has the libraries loaded, and forks for each job. A short job would spend most of its time on them.

A job hands itself over, with its folder, environment and streams, and waits. Where there is no standby, as on a
cluster's nodes, in another environment's Python or while it is still loading, the job does its own work.
"""

import hashlib
import os
import pickle
import runpy
import signal
import socket
import socketserver
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from tempfile import TemporaryDirectory
from threading import Thread

FOLDER = "PANCANET_STANDBY"
"""The variable of the environment that names the socket's folder, which is closed to other users."""
_STREAMS = (0, 1, 2)
_TAKEN, _SUCCEEDED = b"t", b"s"


def limit_threads() -> None:
    """Libraries read these as they load. Snakemake gives OpenMP the job's threads; torch and pyarrow follow that."""
    for pool in ("NUMBA_NUM_THREADS", "RAYON_NUM_THREADS", "ARROW_IO_THREADS", "LOKY_MAX_CPU_COUNT"):
        os.environ[pool] = os.environ.get("OMP_NUM_THREADS", "1")
    # BLAS is called from within the job's own threads, and its rounding depends on how many it has.
    for pool in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[pool] = "1"


class Standby:
    """Serves the jobs that this process starts."""

    def __init__(self) -> None:
        os.environ.pop(FOLDER, None)  # On a cluster's node, the job must stay within its own allocation.
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if sys.platform != "linux":  # Elsewhere the system's own libraries do not survive a fork.
            return
        self._folder = TemporaryDirectory(prefix="pancanet-")
        os.environ[FOLDER] = self._folder.name
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | {"OMP_NUM_THREADS": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            os.environ.pop(FOLDER, None)
            process.kill()
            process.wait()
            self._folder.cleanup()


def hand_over() -> None:
    """Have the standby run this script, and end as it does there. Returns if there is none to take it."""
    if not (folder := os.environ.pop(FOLDER, None)):
        return
    with socket.socket(socket.AF_UNIX) as standby:
        try:
            standby.connect(_address(folder))
            socket.send_fds(standby, [b"."], _STREAMS)
            standby.sendall(pickle.dumps((sys.argv, os.getcwd(), dict(os.environ))))  # noqa: PTH109
            if standby.recv(1) != _TAKEN:
                return
        except OSError:
            return
        os._exit(standby.recv(1) != _SUCCEEDED)


def _address(folder: str) -> str:
    return f"{folder}/{hashlib.sha256(os.fsencode(sys.prefix)).hexdigest()[:8]}"


class _Job(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        for received, stream in zip(
            socket.recv_fds(self.request, 1, len(_STREAMS))[1], _STREAMS, strict=True
        ):
            os.dup2(received, stream)
            os.close(received)
        self.server.socket.close()  # type: ignore[attr-defined]
        sys.argv, folder, environment = pickle.load(self.request.makefile("rb"))
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        self.request.sendall(_TAKEN)
        Thread(target=self._end_with_sender, daemon=True).start()
        try:
            runpy.run_path(sys.argv[0], run_name="__main__")
        finally:
            sys.stdout.flush()
            sys.stderr.flush()
        self.request.sendall(_SUCCEEDED)

    def _end_with_sender(self) -> None:
        """The sender is the process that the workflow knows, and kills."""
        with suppress(OSError):
            self.request.recv(1)
        os.kill(os.getpid(), signal.SIGKILL)


class _Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    max_children = request_queue_size = 4096
    workflow = os.getppid()

    def service_actions(self) -> None:
        super().service_actions()
        if os.getppid() != self.workflow:  # It was killed.
            sys.exit()


if __name__ == "__main__":
    limit_threads()
    import_module("pancanet.preloaded")
    _Server(_address(os.environ[FOLDER]), _Job).serve_forever()
