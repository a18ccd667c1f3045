#!/usr/bin/env python3
"""A port adapter for an engine that is a command: python3 adapter.py COMMAND [ARGUMENT...]

To keep your engine loaded between examples, replace `execute` with a call to it.
"""
import base64
import itertools
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

OUTPUT_LIMIT = 8 << 20
FILE_LIMIT = 256 << 20


class Refusal(Exception):
    """Its message becomes the reply's error."""


def decode(value) -> bytes:
    return value.encode() if isinstance(value, str) else base64.b64decode(value["base64"])


def encode(data: bytes):
    try:
        return data.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(data).decode()}


def lay_out(directory: Path, files: dict) -> None:
    for name, content in files.items():
        path = directory / name
        if name.endswith("/"):
            path.mkdir(parents=True, exist_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(decode(content))


def gather(directory: Path) -> dict:
    files = {}
    for path in directory.rglob("*"):
        name = path.relative_to(directory).as_posix()
        if path.is_dir():
            files[name + "/"] = ""
        elif path.is_file() and not path.is_symlink():
            files[name] = encode(path.read_bytes())
    return files


def execute(payload: dict, directory: Path) -> tuple[bytes, bytes, int]:
    # The engine runs in another directory, where relative paths would mean something else.
    command = [os.path.abspath(shutil.which(sys.argv[1]) or sys.argv[1])]
    command += [os.path.abspath(word) if os.path.exists(word) else word for word in sys.argv[2:]]
    kept = {name: os.environ[name] for name in ("PATH", "JAVA_HOME") if name in os.environ}
    limit = payload.get("line_limit")
    # Only standard output is a pipe, so the engine never waits on one that nobody serves.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stderr:
        stdin.write(decode(payload.get("stdin", "")))
        stdin.seek(0)
        with subprocess.Popen(
            command + payload["arguments"],
            cwd=directory,
            env=kept | payload.get("environment", {}),
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
        ) as engine:
            if limit is None:
                stdout = engine.stdout.read(OUTPUT_LIMIT + 1)
            else:
                stdout = b"".join(itertools.islice(engine.stdout, limit))
        if max(len(stdout), os.fstat(stderr.fileno()).st_size) > OUTPUT_LIMIT:
            raise Refusal("flood: the engine printed over 8 MiB")
        cut_short = limit is not None and engine.returncode == -signal.SIGPIPE
        if engine.returncode < 0 and not cut_short:
            raise Refusal(f"crash: killed by signal {-engine.returncode}")
        stderr.seek(0)
        return stdout, stderr.read(), 0 if cut_short else engine.returncode


def run(payload: dict) -> dict:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        lay_out(directory, payload.get("files", {}))
        stdout, stderr, status = execute(payload, directory)
        files = gather(directory)
        # The directory's name differs from run to run, so the book calls it $PWD.
        here = os.fsencode(directory.resolve())
        stdout, stderr = stdout.replace(here, b"$PWD"), stderr.replace(here, b"$PWD")
    return {"stdout": encode(stdout), "stderr": encode(stderr), "status": status, "files": files}


def health(_payload: dict) -> dict:
    return {"protocol": 1, "operations": list(OPERATIONS), "name": Path(sys.argv[1]).name}


OPERATIONS = {"health": health, "run": run}


def answer(request: dict) -> dict:
    try:
        if request.get("version") != 1:
            raise Refusal("incompatible_protocol")
        if request.get("operation") not in OPERATIONS:
            raise Refusal("unknown_operation")
        return {"ok": True, "data": OPERATIONS[request["operation"]](request.get("payload", {}))}
    except Refusal as refusal:
        return {"ok": False, "error": str(refusal)}
    except OSError as error:
        return {"ok": False, "error": f"crash: {error}"}


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    # Standard error goes to a file, and a flood there must not fill the disk.
    resource.setrlimit(resource.RLIMIT_FSIZE, (FILE_LIMIT, FILE_LIMIT))
    for line in sys.stdin.buffer:
        try:
            request = json.loads(line)
        except ValueError:
            sys.exit("adapter.py: a line of the input is not JSON")
        reply = {"version": 1, "request_id": request.get("request_id"), **answer(request)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
