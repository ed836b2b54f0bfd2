from datetime import date
from itertools import islice, product

import numpy as np
import pytest
import torch

from leitai.webnav.controls import Plan
from leitai.webnav.planner.encoder import word_ranks
from leitai.webnav.planner.explaining import steps_of
from leitai.webnav.planner.glyphs import Echoes, glyphs_of
from leitai.webnav.planner.habits.model import Model
from leitai.webnav.planner.knowledge import Knowledge
from leitai.webnav.planner.learned import LearnedPlanner
from leitai.webnav.planner.negation import is_near_a_negation, is_negated
from leitai.webnav.planner.network import Network
from leitai.webnav.planner.phrasebook import Phrasebook
from leitai.webnav.planner.proposals import Source
from leitai.webnav.planner.sentence import Sentence
from leitai.webnav.planner.tagger import Tagger
from leitai.webnav.planner.training import errors_of, path_through
from scripts.planner import practice
from scripts.planner.committee import save_committee
from scripts.planner.knowledge import learn_knowledge
from scripts.planner.lessons import invented, lessons, on_common_features
from scripts.planner.material import PRACTICE, forms
from scripts.planner.material.cases import read_cases, settings
from scripts.planner.network import fit_network
from scripts.planner.tagger import fit_tagger, save_tagger
from scripts.planner.train import make_missing


def test_errors_equal_a_sum_over_every_path():
    spans = [(0, 1), (1, 2), (2, 3), (0, 2), (1, 3), (0, 3), (1, 2)]
    scores = np.random.default_rng(0).normal(0, 2, len(spans)).astype(np.float32)
    paths = [
        np.array(used)
        for used in product((0, 1), repeat=len(spans))
        if sorted(token for on, span in zip(used, spans, strict=True) if on for token in range(*span))
        == [0, 1, 2]
    ]
    odds = np.exp([path @ scores for path in paths])
    right = path_through(np.array(spans).T, [4])
    expected = odds @ paths / odds.sum() - np.isin(range(len(spans)), right)
    assert right.tolist() == [0, 4]
    np.testing.assert_allclose(errors_of(np.array(spans).T, scores, right), expected, rtol=1e-4)


def test_errors_stay_finite_when_the_right_path_is_hopeless():
    spans = np.array([(at, at + 1) for at in range(60)] * 2).T
    errors = errors_of(spans, np.repeat(np.float32([0, 50]), 60), path_through(spans, []))
    np.testing.assert_allclose(errors, np.repeat([-1, 1], 60), atol=0.01)


def test_a_phrase_is_surer_the_more_groups_give_it_at_first_hand():
    book = Phrasebook(["停用\t禁用\t封了", "", "停用\t禁用", "启用\t正常"])
    assert 1 > book.others("停用")["禁用"] > book.others("停用")["封了"] > book.others("禁用")["封了"] > 0
    assert "正常" not in book.others("停用")


def test_phrases_are_apart_when_one_family_gives_them_different_meanings():
    book = Phrasebook(["氢气\t氢能", "天然气", "", "天然气\t燃气", "氢气", "", "燃气", "", "氢能"])
    pairs = [("氢气", "天然气"), ("氢能", "天然气"), ("氢气", "氢能"), ("氢能", "燃气"), ("氢气", "柴油")]
    assert [book.times_apart(*pair) for pair in pairs] == [2, 1, 0, 0, 0]


def test_knowledge_is_learned_from_forms_and_read_back(tmp_path):
    words = sorted(
        {character for form in forms()[:20] for character in repr(form) if not character.isascii()}
    )
    taught = np.random.default_rng(0).normal(0, 0.1, (len(words), 130)).astype(np.float32)
    learn_knowledge(forms()[:20], [[("帝都", "北京城")]], words, taught, tmp_path / "vectors.npz")
    knowledge = Knowledge.load(tmp_path / "vectors.npz")
    heads, said = zip(
        *(line.split("\t")[:2] for line in knowledge.options.lines if "\t" in line), strict=True
    )
    cosines = knowledge.meanings.embed(said) @ knowledge.meanings.embed(heads).T
    assert said[0] in knowledge.options.others(heads[0])
    assert "帝都" in knowledge.options.others("北京城").keys() & knowledge.captions.others("北京城").keys()
    assert cosines.diagonal().mean() > cosines.mean() + 0.3


@pytest.mark.filterwarnings("ignore")
def test_networks_that_took_two_short_courses_plan_a_plain_instruction(tmp_path, orders, filled):
    knowledge = Knowledge.load()
    features, made = on_common_features([lessons(invented(range(200), [Knowledge.load(tagger=None)]))])
    models = [fit_network(features, made, 2, seed) for seed in range(2)]
    practised = lessons(practice.on_sites(range(24), [knowledge] * 2))
    more, made = on_common_features([practised] * 8, features)
    save_committee(
        more, [fit_network(more, made, 1, 0, model) for model in models], tmp_path / "network.onnx"
    )
    planner = LearnedPlanner(Network(tmp_path / "network.onnx"), knowledge, Model(format=1))
    plan = planner.plan("查询订单状态为已完成的订单", orders, date(2023, 3, 15))
    assert more[: len(features)] == features
    assert any(name.startswith("tagged.") for name in more[len(features) :])
    assert filled(plan) == {"state": ["已完成"]}


def test_an_exercise_never_clears_or_withdraws_what_is_not_refused():
    for reading, candidates, right in practice.on_sites(range(90), [Knowledge.load()] * 2):
        values = (candidates[index] for index in right if candidates[index].source is not Source.STRAY)
        for start, end, _, own, _ in values:
            refused = is_negated(reading.sentence, start, end) or is_near_a_negation(
                reading.sentence, start, end, ()
            )
            assert refused or (own and own[0].on), reading.sentence.original


def test_a_spoken_case_is_taught_as_the_words_that_give_its_outcome():
    cases = read_cases(min(PRACTICE.glob("spoken/*.txt")))
    expected = {case.instruction: case.expected for case in islice(cases, 40)}
    for reading, candidates, right in islice(practice.on_spoken_cases(Network(), [Knowledge.load()]), 30):
        chosen = [candidates[index] for index in right]
        strays = any(one.source is Source.STRAY for one in chosen)
        outcome = None if strays else settings(Plan(steps_of(reading, chosen)))
        assert outcome == expected[reading.sentence.original]


@pytest.mark.filterwarnings("ignore")
def test_a_saved_tagger_gives_the_chances_that_it_was_trained_to(tmp_path):
    general, words = Knowledge.load().general, [*word_ranks()][:3000]
    taught = np.random.default_rng(0).normal(0, 0.1, (len(words), 100)).astype(np.float32)
    model = fit_tagger(words, taught, general, 21)
    save_tagger(model, tmp_path / "tagger.onnx")
    sentence, echoes = Sentence("查张三的订单", date(2023, 3, 15), ()), Echoes([])
    inputs = glyphs_of(sentence.text, echoes, model.alphabet, general)
    expected = model(*(torch.from_numpy(one)[None] for one in inputs))[0].exp().detach().numpy()
    saved = Tagger(general, tmp_path / "tagger.onnx").chances(sentence.text, echoes)
    np.testing.assert_allclose(saved, expected, atol=0.03)


def test_training_that_was_cut_off_makes_only_what_is_not_finished(tmp_path):
    def cut_off(path):
        path.write_text("half")
        raise KeyboardInterrupt

    first, second = tmp_path / "first.npz", tmp_path / "second.npz"
    with pytest.raises(KeyboardInterrupt):
        make_missing({first: lambda path: path.write_text("old"), second: cut_off}, jobs=1)
    make_missing(dict.fromkeys((first, second), lambda path: path.write_text("new")), jobs=1)
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == ["old", "new"]
