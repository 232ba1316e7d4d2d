import subprocess
import sys

import pytest

from tests.support.contests import Contest


@pytest.mark.slow
@pytest.mark.long
def test_schemathesis_finds_no_crash_and_no_undescribed_reply(room, tmp_path):
    ann = room.player("Ann")
    ann.sit(table := ann.open_table())
    known = f'[parameters]\ntable_id = "{table}"\ntournament_id = "{Contest(ann).id}"\n'
    (tmp_path / "schemathesis.toml").write_text(known)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    command += [
        f"{room.url}/openapi.json",
        "--checks",
        checks,
        "--header",
        f"Authorization: Bearer {ann.token}",
    ]
    command += ["--max-examples", "40", "--seed", "1", "--phases", "examples,coverage,fuzzing"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
