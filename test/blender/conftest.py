import bpy
import pytest

from studio import Studio


@pytest.fixture
def studio(tmp_path):
    bpy.ops.wm.read_homefile(use_empty=True)
    return Studio(tmp_path)
