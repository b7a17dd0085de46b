import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.play.registry import SHIPPED


def test_the_five_rulesets_are_listed():
    assert ta.rulesets()[:5] == (
        "ainsworth_ww2",
        "battle_of_berlin",
        "combat_cards_scenario",
        "meeting_engagement_builder",
        "surdu_skirmish",
    )


@pytest.mark.parametrize("name", ["berlin", "BERLIN", "battle_of_berlin", "Battle of Berlin"])
def test_a_ruleset_is_found_by_name_or_alias(name):
    assert ta.ruleset(name) is berlin.Rules


@pytest.mark.parametrize("name", SHIPPED)
def test_what_the_registry_knows_without_loading_a_ruleset_is_true(name):
    rules = ta.ruleset(name)()
    key = getattr(rules.roster_format(), "key", None)
    assert (SHIPPED[name].seats, SHIPPED[name].roster_key) == (rules.seats, key)


def test_a_near_miss_is_suggested():
    with pytest.raises(ta.OptionError, match="did you mean 'berlin'"):
        ta.ruleset("berln")
