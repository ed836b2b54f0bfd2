from collections import Counter

import pytest

from leitai.errors import LeitaiError
from leitai.webnav.sites import find_site, load_sites
from leitai.webnav.sites.model import Field, FieldKind
from leitai.webnav.sites.nodes import form_nodes

SITES = load_sites()
each_site = pytest.mark.parametrize("site", SITES.values(), ids=SITES)


def test_twenty_sites_cover_twelve_domains_and_every_way_of_building_a_form():
    assert len({site.name for site in SITES.values()}) == 20
    assert len({site.domain for site in SITES.values()}) == 12
    kits = Counter(site.look.kit for site in SITES.values())
    assert len(kits) == 5
    assert min(kits.values()) >= 3
    assert {field.kind for site in SITES.values() for field in site.fields} == set(FieldKind)


def test_a_site_is_found_by_slug_or_name():
    assert find_site("qiju") is find_site("栖居找房")
    with pytest.raises(LeitaiError, match="Choose one of: anlan"):
        find_site("nowhere")


def test_nodes_that_share_a_caption_are_numbered_and_named_for_the_b_board():
    nodes = form_nodes(SITES["feiyuan"], "收寄标准")
    assert [(node.key, node.board_name) for node in nodes["receiver"]] == [
        ("个人_2", "收件人个人"),
        ("公司_2", "收件人公司"),
    ]


@each_site
def test_a_b_board_name_means_one_key_under_every_tab(site):
    pairs = {
        (node.board_name, node.key)
        for tab in site.views
        for nodes in form_nodes(site, tab).values()
        for node in nodes
    }
    assert len(dict(pairs)) == len(pairs)


@each_site
def test_a_sites_fields_refer_to_things_that_it_has(site):
    ids = [field.id for field in site.fields]
    assert len(set(ids)) == len(ids)
    for field in site.fields:
        assert set(field.tabs) <= set(site.views)
        assert set(field.excludes) <= set(ids)
        assert field.default in ("", *(option.text for option in field.options))
        assert site.buttons.unfold or not field.folded
        if field.parent:
            assert all(field.offered(option.text) for option in site.field(field.parent).options)


@each_site
def test_no_rewording_could_mean_two_options_of_a_field(site):
    for field in site.fields:
        words = [word.lstrip("=*") for option in field.options for word in (option.text, *option.rewordings)]
        assert [word for word, count in Counter(words).items() if count > 1] == []


def test_a_tree_of_several_choices_is_refused():
    with pytest.raises(ValueError, match="only one choice"):
        Field(id="area", kind="tree", multiple=True)
