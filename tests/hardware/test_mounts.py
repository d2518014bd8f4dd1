import os
from pathlib import Path

import pytest

from hardware import mounts


def line(path, mount):
    device = Path(path).stat().st_dev
    return f"21 1 {os.major(device)}:{os.minor(device)} / {path} rw shared:1 - {mount}\n"


@pytest.mark.parametrize(
    ("mount", "upper", "in_memory"),
    [
        ("ext4 /dev/mmcblk0p2 rw", "tmpfs tmpfs rw", False),
        ("tmpfs tmpfs rw", "ext4 /dev/sda1 rw", True),
        ("ext4 /dev/zram1 rw", "ext4 /dev/sda1 rw", True),
        ("overlay overlayroot rw,upperdir=/proc/sys,workdir=/w", "tmpfs tmpfs-root rw", True),
        ("overlay overlay rw,upperdir=/proc/sys,workdir=/w", "ext4 /dev/sda1 rw", False),
        ("overlay overlay rw,upperdir={}/hidden,workdir=/w", "ext4 /dev/sda1 rw", True),
    ],
)
def test_a_folder_is_in_memory_if_its_writes_end_there(
    tmp_path, monkeypatch, mount, upper, in_memory
):
    table = tmp_path / "mountinfo"
    table.write_text(line("/proc", upper) + line(tmp_path, mount.format(tmp_path)))
    monkeypatch.setattr(mounts, "MOUNTS", table)
    assert mounts.is_in_memory(tmp_path / "not" / "made") == in_memory
