import contextlib
import os
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tabletop_aids.files import GuardedFile, write_bytes, write_text, writing

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and devices")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "file.txt"


def test_a_failed_write_leaves_the_old_file_whole(file, refused, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    write_text(file, "old")
    refused(write_text, file, "\ud800")
    monkeypatch.setattr(os, "fsync", fail)
    assert "No space left" in str(refused(write_text, file, "new"))
    assert file.read_text() == "old"
    assert list(file.parent.iterdir()) == [file]


@posix_only
def test_a_write_keeps_the_mode_and_follows_a_link(file):
    file.write_text("old")
    file.chmod(0o640)
    link = file.with_name("link")
    link.symlink_to(file)
    write_bytes(link, b"new")
    assert link.is_symlink()
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("new", 0o640)


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")
def test_a_write_keeps_the_owner(file):
    file.write_text("old")
    os.chown(file, 1234, 5678)
    write_text(file, "new")
    assert (file.stat().st_uid, file.stat().st_gid) == (1234, 5678)


def test_a_refused_rename_is_tried_again(file, monkeypatch):
    replace, refusals = Path.replace, [PermissionError()] * 2

    def busy(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(Path, "replace", busy)
    write_text(file, "new")
    assert file.read_text() == "new"


def test_writers_that_race_all_keep_their_text(file):
    file.write_text("old")
    writers = [GuardedFile(file) for _ in range(8)]
    assert {writer.read(100) for writer in writers} == {"old"}
    threads = [threading.Thread(target=w.write, args=(str(n),)) for n, w in enumerate(writers)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(path.read_text() for path in file.parent.iterdir()) == list("01234567")


def test_one_writer_at_a_time_holds_a_lock_whose_file_is_deleted(file):
    def count():
        for _ in range(25):
            with writing._writer(file) as write:
                write(b"%d" % (int(file.read_text()) + 1))

    file.write_text("0")
    threads = [threading.Thread(target=count) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (file.read_text(), list(file.parent.iterdir())) == ("100", [file])


@contextlib.contextmanager
def halfway_through_writing(file):
    """Hold another process just before its draft takes the file's place, and then kill it."""
    code = (
        "import os, sys; from tabletop_aids.files import write_text\n"
        "os.fsync = lambda _: input('waiting\\n')\n"
        "write_text(sys.argv[1], 'theirs')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, file], **pipes) as process:
        try:
            assert process.stdout.readline().strip() == b"waiting"
            yield
        finally:
            process.kill()


def test_a_writer_holds_up_only_its_own_file_and_keeps_its_draft(file, refused, monkeypatch):
    monkeypatch.setattr(writing, "_LOCK_SECONDS", 0.05)
    with halfway_through_writing(file):
        theirs, other = set(file.parent.iterdir()), file.with_name("other.txt")
        GuardedFile(other).write("ours")
        assert "another program is still writing" in str(refused(write_text, file, "ours"))
        assert (len(theirs), set(file.parent.iterdir())) == (2, {*theirs, other})


@pytest.mark.parametrize("name", ["file.txt", "other.txt"])
def test_the_next_writer_clears_away_what_a_kill_left(file, name):
    mine = {"file.txt", ".notes.tmp", ".tabletop-aids-notes.tmp", "uv.lock"}
    for each in mine:
        file.with_name(each).write_text("old")
    with halfway_through_writing(file):
        assert len(list(file.parent.iterdir())) == len(mine) + 2
    assert file.read_text() == "old"
    write_text(file.with_name(name), "new")
    assert {path.name for path in file.parent.iterdir()} == {*mine, name}


def test_a_drive_without_locks_is_written_to(file, monkeypatch):
    def fail(*_, **__):
        raise OSError(37, "No locks available")

    monkeypatch.setattr("filelock.FileLock.acquire", fail)
    write_text(file, "new")
    assert file.read_text() == "new"


@posix_only
@pytest.mark.parametrize("name", ["missing/new.txt", "missing/../file.txt"])
def test_a_path_through_a_missing_folder_changes_nothing(file, refused, name):
    file.write_text("old")
    assert "folder does not exist" in str(refused(GuardedFile(file.parent / name).write, "new"))
    assert (file.read_text(), list(file.parent.iterdir())) == ("old", [file])
