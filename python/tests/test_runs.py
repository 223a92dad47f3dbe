"""Running, planning, opening and verifying runs and studies."""

import pickle
import shutil

import pytest

import polycensus as pc


def test_a_run_has_the_figures_and_the_digest_of_the_command(tmp_path, command):
    run = pc.run("pell", tmp_path / "python", board="5x3")
    command("run", "pell", "--set", "board=5x3", "--out", tmp_path / "command")
    assert run.figures["tilings"] == 2512
    assert run.is_complete
    assert run.verify().digest == command("verify", tmp_path / "command/pell")["digest"]
    assert pickle.loads(pickle.dumps(run)).figures == pc.open(run.folder).figures
    assert "2,512" in run.report()


def test_a_run_resumes_after_a_stage_and_takes_over_from_another(tmp_path):
    first = pc.run("packing", tmp_path / "a", puzzle="soma", max_swap=1, stage="placements")
    assert first.tables == ["placements"]
    assert not first.is_complete
    assert not first.verify()
    with pytest.raises(ValueError):
        first.table("configurations")
    assert pc.run(first).figures["configurations"] == 11_520
    second = pc.run("packing", tmp_path / "b", puzzle="soma", max_swap=2, take_from=first)
    assert second.figures["graphs"][1]["components"] == 21


def test_a_plan_writes_nothing(tmp_path):
    plan = pc.plan("pell", tmp_path / "runs", board="7x4")
    assert plan["disk_bytes"] > 1_000_000
    assert not (tmp_path / "runs").exists()


def test_a_study_has_a_row_for_each_run(tmp_path):
    study = pc.run("packing-count", tmp_path, each={"board": "2x1..2x100"}, puzzle="dominoes")
    fibonacci = [1, 2]
    while len(fibonacci) < 100:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    assert [row["configurations"] for row in study.results] == fibonacci
    assert study.table().count_rows() == len(study.runs) == 100
    assert pc.verify(study)


def test_a_setting_of_numbers_is_integers(tmp_path):
    study = pc.run("latin", tmp_path, each={"order": range(2, 4)})
    assert [row["order"] for row in study.results] == [2, 3]


def test_damage_is_named(tmp_path, pell_run):
    copy = shutil.copytree(pell_run, tmp_path / "pell")
    shard = copy / "tilings/part-00000.parquet"
    shard.write_bytes(shard.read_bytes()[:-1] + b"?")
    verdict = pc.verify(copy)
    assert not verdict
    assert shard.name in verdict.problems[0]
    with pytest.raises(pc.DamageError):
        pc.open(copy).boards([0])


def test_the_progress_bar_names_each_stage(tmp_path, capsys):
    pc.run("pell", tmp_path, board="5x3", progress=True)
    assert "pell variants: 100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments",
    [
        {"board": "4x4"},
        {"bored": "5x3"},
        {"memory": "plenty"},
        {"threads": 0},
        {"threads": -1},
        {"time_limit": -1},
        {"each": {"board": []}},
        {"each": {"board": "9x9..2x2"}},
    ],
)
def test_bad_arguments_write_nothing(tmp_path, arguments):
    with pytest.raises(ValueError):
        pc.run("pell", tmp_path / "runs", **arguments)
    assert not (tmp_path / "runs").exists()
