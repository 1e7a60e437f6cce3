import json
from dataclasses import replace

import pyarrow.compute as pc
import pytest

from geocordon.classifier.levels.examples import Components
from geocordon.classifier.levels.inference import level_probabilities
from geocordon.classifier.tagger.inference import Tagger
from geocordon.classifier.tokens import tokenize
from geocordon.classifier.training.recipe import Job, Recipe, Settings, Trained
from geocordon.classifier.training.tuning import Search, tune
from geocordon.classifier.weights import SHIPPED, model_version, read_card
from geocordon.data.folding import fold
from geocordon.data.pack import read_catalogue


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("GEOCORDON_HOME", str(tmp_path))
    return tmp_path


def toy_recipe(runs):
    """A model that scores best with a warm-up of a half, and notes what it is run with."""

    def train(settings, job):
        score = 1 - abs(settings.warmup - 0.5)
        runs.append((settings, job.fold))
        job.watch(0, score)
        return Trained(score, print)

    def search(trial):
        return {"warmup": trial.suggest_float("warmup", 0, 0.9), "epochs": trial.suggest_int("epochs", 1, 9)}

    return Recipe("toy", Settings(), search, train)


def test_tuning_finds_good_settings_prunes_bad_ones_and_leaves_fixed_ones_alone(tmp_path):
    runs = []
    findings = tune(toy_recipe(runs), Settings(epochs=4), ["epochs"], Job(), Search(tmp_path / "study", 20))
    assert findings.best == {"warmup": pytest.approx(0.5, abs=0.06)}
    assert findings.pruned > 0 and findings.pruned + findings.complete == 20
    assert {settings.epochs for settings, _ in runs} == {4}


def test_a_study_resumes_with_new_trials_and_validates_on_each_fold(tmp_path):
    runs, search = [], Search(tmp_path / "study", trials=2, folds=3)
    tune(toy_recipe(runs), Settings(), [], Job(), search)
    findings = tune(toy_recipe(runs), Settings(), [], Job(), search._replace(trials=3))
    assert findings.complete == 3
    assert [fold.held_out for _, fold in runs] == [0, 1, 2] * 3
    assert len({settings.warmup for settings, _ in runs}) == 3


def test_another_country_does_not_inherit_a_study(tmp_path):
    runs = []
    for country in ("JP", "KR"):
        tune(
            replace(toy_recipe(runs), by_country=True),
            Settings(),
            [],
            Job(country=country),
            Search(tmp_path / "study", 2),
        )
    assert len(runs) == 4


def test_the_unseen_protocol_shares_no_name_and_the_papers_shares_nearly_all():
    components = Components(Job(country="KH"))

    def shared(unseen):
        training, test = (
            {fold(area.name) for _, area in rows} for rows in components.split(1, unseen=unseen)
        )
        return len(test & training) / len(test)

    assert shared(unseen=True) == 0
    assert shared(unseen=False) > 0.95


def test_a_country_gets_a_classifier_of_its_own_that_is_then_used(cli, own_home):
    before = model_version()
    small = ("--set", "examples=4000", "--set", "units=16", "--set", "epochs=3", "--set", "batch_size=32")
    outcome = cli("train", "--country", "Luxembourg", *small)
    assert outcome.exit_code == 0, outcome.stderr
    assert read_card(own_home / "weights" / "levels-LU")["settings"]["units"] == 16
    assert level_probabilities(["Wiltz Canton", "Garnich"], ["LU", "LU"]).argmax(axis=1).tolist() == [1, 2]
    assert model_version() != before


def test_the_tagger_learns_from_generated_addresses_and_a_ban_file(run_command, own_home, monkeypatch):
    monkeypatch.setattr(
        "geocordon.classifier.tagger.examples.read_catalogue",
        lambda: read_catalogue().filter(pc.field("country") == "FR"),
    )
    ban = own_home / "ban.csv"
    ban.write_text("numero;rep;nom_voie;code_postal;nom_commune\n3;;Venelle Zyxwy;01800;Pérouges\n")
    small = ("--set", "addresses=3000", "--set", "units=16", "--set", "batch_size=32", "--set", "cell=gru")
    outcome = run_command("train", *small, "--addresses", ban, "--output", own_home / "trial")
    assert outcome.exit_code == 0, outcome.stderr
    card = read_card(own_home / "trial" / "tagger")
    assert card["score"] > 0.7 and "zyxwy" in card["vocabulary"]
    assert (
        Tagger(own_home / "trial" / "tagger").probabilities([tokenize("3 Rue Haute")], ["FR"]).shape[0] == 3
    )
    assert not (own_home / "weights").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--set", "cell=transformer"), "cell=transformer"),
        (("--set", "epochs=0"), "epochs=0"),
        (("--set", "colour=red"), "no setting 'colour'"),
        (("--set", "epochs"), "NAME=VALUE"),
        (("--country", "Atlantis"), "Atlantis"),
        (("tagger", "--country", "JP"), "takes no --country"),
        (("--trials", "3"), "--tune"),
    ],
)
def test_bad_training_options_get_one_line(cli, arguments, cause):
    outcome = cli("train", *arguments)
    assert outcome.exit_code and cause in outcome.stderr and outcome.stderr.count("\n") == 1


def test_chinas_classifier_reaches_its_target_under_the_papers_protocol(cli, tmp_path):
    outcome = cli("evaluate", "--country", "CN", "--json", "--plot", tmp_path / "roc.svg")
    paper, misspelt = json.loads(outcome.stdout)
    assert paper["accuracy"] >= 0.985
    assert sum(paper["confusion"][level][level] for level in range(4)) == round(
        paper["accuracy"] * sum(map(sum, paper["confusion"]))
    )
    assert misspelt["accuracy"] > misspelt["look_up"] + 0.3
    assert "AUC" in (tmp_path / "roc.svg").read_text()


def test_evaluate_prints_the_papers_tables(cli):
    stdout = cli("evaluate", "--country", "Japan").stdout
    assert all(
        heading in stdout for heading in ("as level3", "Precision", "Recall", "F1", "ROC AUC", "misspelt")
    )


def test_the_shipped_tagger_was_trained_with_the_settings_that_train_shows(run_command):
    shown = run_command("train", "--settings").stdout.split()
    assert shown == [f"{key}={value}" for key, value in read_card(SHIPPED / "tagger")["settings"].items()]
