import json

from tabletop_aids.adapters.schemas import schema


def test_it_lists_the_names(cli):
    status, out, _ = cli("schema")
    assert status == 0
    assert {"berlin-cards", "berlin-view", "berlin-event", "save"} <= set(out.split())


def test_it_prints_a_schema(cli):
    assert json.loads(cli("schema", "berlin-cards")[1]) == schema("berlin-cards")


def test_a_near_miss_is_suggested(cli):
    status, out, err = cli("schema", "berlin-crads")
    assert (status, out, "did you mean 'berlin-cards'" in err) == (2, "", True)
