from layoutsmith.training.evaluation import fid, generating, steering
from layoutsmith.training.evaluation.report import Section
from layoutsmith.training.screens.studies import studies


def test_generate_and_its_ablations_are_reported(engine, tmp_path, monkeypatch):
    monkeypatch.setattr(fid, "box_features", lambda layouts, _, train=fid.box_features: train(layouts, 2))
    logins = [screen for (screen, _), _ in zip(studies(), range(12))]
    generating.run(
        Section(tmp_path, "generate", "Generate"), engine.generators, {"own": (logins[4:], logins[:4])}, 2, []
    )
    steering.run(Section(tmp_path, "steering", "Steering"), engine.generators, logins[4:], logins[:4], 2, [])
    lines = (tmp_path / "report.md").read_text(encoding="utf-8").splitlines()
    rows = {cells[0]: cells[1:] for cells in (line.strip("| ").split(" | ") for line in lines if line.startswith("|"))}
    clean = {name: rows[name][5] for name in ("Raw drafts", "Composer alone", generating.FINISHED)}
    assert clean["Composer alone"] == clean[generating.FINISHED] == "100.0%" != clean["Raw drafts"]
    assert rows["One weight, 0"] != rows["One weight, 2"]
    assert 0 < float(rows["Finished"][1]) <= 1
