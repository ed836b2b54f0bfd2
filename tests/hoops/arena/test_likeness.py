from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import ks_2samp

from leitai.errors import LeitaiError
from leitai.hoops.agents import load_agent, load_policy
from leitai.hoops.game import Basketball, keys_of
from leitai.hoops.kit.fields import BallStatus
from leitai.hoops.likeness import habits
from leitai.hoops.likeness.comparison import chance_distance, compare, distance
from leitai.hoops.likeness.measures import DIMENSIONS, MEASURES
from leitai.hoops.likeness.reference import build_reference, load_reference
from leitai.hoops.likeness.sources import tally_policy, tally_recordings
from leitai.hoops.likeness.tally import PLAYER_NAMES, Tally
from leitai.hoops.likeness.track import Track, from_record
from leitai.hoops.recordings import RecordingWriter

BY_NAME = {measure.name: measure for measure in MEASURES}
GAMES = 8


@pytest.fixture(scope="module")
def tallies():
    return {name: tally_policy(load_policy(name), GAMES, seed=1) for name in ("random", "bc", "ppo")}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """One game's record, and a folder of recordings of the same game's home players."""
    folder = tmp_path_factory.mktemp("recordings")
    play, agent = Basketball(seconds=90).start(5, 1), load_agent("scripted")
    writers = [RecordingWriter(folder) for _ in keys_of(0)]
    while not play.over:
        rows, chosen = play.match.observations.tolist(), agent.act(play.match.items())
        play.step([[chosen.get(key) for key in keys_of(side)] for side in range(2)])
        for key, writer in enumerate(writers):
            writer.add(play.match.actions[key], rows[key])
    for writer in writers:
        writer.end_round()
    return play.record(), folder


def track_of(xs, status, holding, actions):
    """A player who runs along a line 8 m in front of the basket."""
    me = np.array(xs) - 8j
    flags = np.array(holding, bool)
    others = np.zeros((len(me), 3), complex)
    ball = np.where(flags, me, 5 - 8j)
    return Track(
        2, me, others[:, :2], others, ball, np.array(status), flags, flags, ~flags, np.array(actions)
    )


def test_habits_are_read_off_a_track_as_their_names_say():
    held, flying, shot = BallStatus.HELD, BallStatus.PASS, BallStatus.SHOT
    track = track_of(
        xs=[0, 0.3, 0.6, 0.6, 0.6, 0.6, 0, 6],
        status=[held, held, held, flying, held, held, held, shot],
        holding=[1, 1, 1, 0, 0, 0, 1, 0],
        actions=[4, 4, 10, 0, 1, 7, 32, 0],
    )
    assert habits.speeds(track) == pytest.approx([2, 2, 0, 0, 0, 4])  # the last step is a teleport
    assert habits.pauses(track).tolist() == [3]
    assert habits.turns(track).tolist() == [135]
    assert habits.directions_held(track).tolist() == [2, 1, 1]
    assert habits.touch_seconds(track) == pytest.approx([0.45, 0.15])
    assert habits.touch_endings(track).tolist() == [habits.PASSED, habits.SHOT]
    assert habits.buttons(track).tolist() == [habits.PASS, habits.SHOOT]
    assert habits.pass_lengths(track) == pytest.approx([4.4])
    assert (habits.shot_distances(track).tolist(), habits.threes(track).tolist()) == ([8], [True])


@pytest.mark.parametrize("ticks", [1, 2, 7, 8])
def test_a_track_of_a_few_ticks_can_be_tallied(ticks):
    track = track_of([0] * ticks, [BallStatus.HELD] * ticks, [1] * ticks, [0] * ticks)
    assert Tally().add([track]).frames == ticks


def test_the_distance_between_quantities_is_kolmogorovs():
    first, second = np.random.default_rng(0).integers(0, [[6], [4]], (2, 500))
    shares = [np.bincount(values, minlength=6) / 500 for values in (first, second)]
    assert distance(BY_NAME["speed"], *shares) == pytest.approx(ks_2samp(first, second).statistic)


@pytest.mark.parametrize("name", ["speed", "button"])
def test_the_allowance_for_chance_is_near_what_sampling_gives(name):
    random, measure = np.random.default_rng(0), BY_NAME[name]
    shares = random.dirichlet([4] * len(measure.labels))
    gaps = [
        distance(measure, *(random.multinomial(size, shares) / size for size in (40, 200)))
        for _ in range(500)
    ]
    assert chance_distance(measure, shares, 1 / 40 + 1 / 200) == pytest.approx(np.mean(gaps), rel=0.2)


def test_a_replay_and_recordings_of_one_game_are_measured_alike(game):
    record, folder = game
    replayed, recorded = Tally().add(from_record(record, 0)), tally_recordings(folder)
    assert replayed.frames == recorded.frames
    for measure in MEASURES:
        first, second = (tally.tables[measure.name][:, :-1].sum(axis=0) for tally in (replayed, recorded))
        assert distance(measure, first / first.sum(), second / second.sum()) < 0.1, measure.name


def test_bc_outscores_ppo_and_random(tallies):
    scores = {name: compare(tally, load_reference()).score for name, tally in tallies.items()}
    assert scores["bc"] > max(scores["ppo"], scores["random"])
    assert scores["random"] < 35


def test_peoples_action_frequencies_without_the_game_score_low():
    random = np.random.default_rng(0)

    def blind(rows, masks, previous):
        # As people do: idle one tick in six, repeat three in five, and press a button one in fourteen.
        steering = np.where(random.random(len(rows)) < 0.17, 0, random.integers(1, 9, len(rows)))
        actions = np.where((random.random(len(rows)) < 0.6) & (previous < 9), previous, steering)
        buttons = 9 + (random.random(masks.shape) * masks)[:, 9:].argmax(axis=1)
        return np.where(random.random(len(rows)) < 0.07, buttons, actions)

    result = compare(tally_policy(blind, GAMES, seed=1), load_reference())
    assert min(result.dimensions["action_mix"], result.dimensions["idling"]) > 50
    assert result.score < 35


def test_unseen_play_of_the_references_own_kind_scores_near_100(tallies):
    reference = build_reference(tallies["bc"])
    assert compare(tally_policy(load_policy("bc", 9), GAMES, seed=9), reference).score > 95
    assert compare(tallies["random"], reference).score < 35


def test_a_player_is_held_to_his_own_figures(tallies):
    def threes_scored(zion, curry):
        table = np.zeros_like(tallies["bc"].tables["three"])
        table[[PLAYER_NAMES.index("Zion"), PLAYER_NAMES.index("Curry")], :2] = zion, curry
        result = compare(
            replace(tallies["bc"], tables=tallies["bc"].tables | {"three": table}), load_reference()
        )
        return next(each.score for each in result.measures if each.measure.name == "three")

    assert threes_scored(zion=(980, 20), curry=(410, 590)) == 100
    assert threes_scored(zion=(410, 590), curry=(980, 20)) < 5


def test_an_agent_that_never_shoots_is_not_let_off_shot_selection():
    idle = tally_policy(lambda rows, masks, previous: 0 * previous, GAMES, seed=1)
    assert compare(idle, load_reference()).dimensions["shot_selection"] == pytest.approx(1)


def test_a_short_recording_leaves_out_what_it_cannot_show(hoops, game, tmp_path):
    lines = next(game[1].rglob("*.json")).read_text().splitlines(keepends=True)
    (tmp_path / "short.json").write_text("".join(lines[:100]))
    result = hoops("likeness", tmp_path, "--json", "--charts", "charts/short.html").json
    assert {"movement", "spacing"} <= result["dimensions"].keys() <= DIMENSIONS.keys() - {"shot_selection"}
    assert 0 < result["score"] <= 100
    assert (tmp_path / "charts/short.html").read_text().count("<section>") == len(DIMENSIONS)


def test_an_organiser_builds_a_reference_from_recordings(hoops, game):
    assert (
        "in 3 recordings. Our club."
        in hoops("reference", game[1], "-o", "club.json", "--source", "Our club.").stdout
    )
    assert hoops("likeness", game[1], "--reference", "club.json", "--json").json["score"] == pytest.approx(
        100
    )


@pytest.mark.parametrize(
    "text", ["", "[]", '{"sources": [], "measures": {"speed": {"bins": ["a"], "players": {}}}}']
)
def test_a_file_that_is_no_reference_is_refused(tmp_path, text):
    (tmp_path / "people.json").write_text(text)
    with pytest.raises(LeitaiError, match="is not a reference"):
        load_reference(tmp_path / "people.json")
