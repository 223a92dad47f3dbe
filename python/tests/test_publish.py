"""A published folder, as a stranger would read it."""

import hashlib
import os

import yaml

import polycensus as pc


def test_hugging_face_loads_each_table_offline(tmp_path, pell_run):
    os.environ.update(HF_HUB_OFFLINE="1", HF_DATASETS_OFFLINE="1", HF_HOME=str(tmp_path / "cache"))
    import datasets

    folder = tmp_path / "published"
    pell_run.publish(folder, licence="CC-BY-4.0")
    for table, rows in pell_run.rows.items():
        loaded = datasets.load_dataset(str(folder), table, split="train")
        assert loaded.num_rows == rows
        assert loaded[0] == pell_run.table(table).head(1).to_pylist()[0]


def test_a_subset_keeps_the_digest_and_credits_its_authors(tmp_path, soma):
    folder = tmp_path / "published"
    title = 'A "title": #1 <b>'
    digest = soma.publish(folder, tables=["catalogue"], title=title, authors=["Family, Given"])
    verdict = pc.verify(folder)
    assert verdict and verdict.unchecked
    assert digest == verdict.digest == soma.verify().digest

    citation = yaml.safe_load((folder / "CITATION.cff").read_text())
    assert citation["title"] == title
    assert citation["authors"] == [{"family-names": "Family", "given-names": "Given"}]
    card = yaml.safe_load((folder / "README.md").read_text().split("---\n")[1])
    assert [config["config_name"] for config in card["configs"]] == ["catalogue"]

    sums = []
    for path in folder.rglob("*"):
        if path.is_file() and path.name != "SHA256SUMS":
            checksum = hashlib.sha256(path.read_bytes()).hexdigest()
            sums.append(f"{checksum}  {path.relative_to(folder)}")
    listed = (folder / "SHA256SUMS").read_text().splitlines()
    assert sorted(listed) == sorted(sums)
