import json

from pyrnnlu.data.dataset import Entity, EntityValue, SlotType


def test_rasa_yaml(read, rows):
    dataset = read(
        "nlu.yml",
        """
        version: "3.1"
        nlu:
        - intent: travel/fly
          examples: |
            - fly to [NYC]{"entity": "city", "role": "to", "value": "New York"} [today](day)

            - leave [Rome]{"entity": "city", "group": "1"}
        - intent: no
          examples:
          - text: no
        - synonym: New York
          examples: |
            - the big apple
        - synonym: credit
          examples: |
            - card
        - lookup: city
          examples: |
            - Oslo
        - regex: zip
          examples: |
            - [0-9]{5}
        responses: {}
        """,
    )
    assert rows(dataset) == [
        ("fly", "fly to NYC today", [("city.to", "NYC"), ("day", "today")]),
        ("fly", "leave Rome", [("city", "Rome")]),
        ("no", "no", []),
    ]
    fly = dataset.commands[0]
    assert (fly.categories, [example.line for example in fly.examples]) == (("travel",), [5, 7])
    assert (fly.slots["city.to"], fly.slots["day"]) == (SlotType(entity="city"), SlotType())
    new_york = EntityValue("New York", ["New York", "the big apple", "NYC"])
    values = [new_york, EntityValue("Rome", ["Rome"]), EntityValue("Oslo", ["Oslo"])]
    assert dataset.entities == {"city": Entity(values, open=True)}
    assert dataset.warnings == [
        "nlu.yml:23: 'responses' is not used",
        "nlu.yml:20: the regex 'zip' is not used",
        "nlu.yml:14: the synonyms of 'credit' are not used: no entity has that value",
        "nlu.yml:7: an entity's group is not used",
    ]


def test_rasa_intents_with_one_last_name_stay_apart(read):
    dataset = read("a.yml", "nlu: [{intent: faq/hours, examples: [a]}, {intent: shop/hours, examples: [b]}]")
    assert [(c.name, c.categories) for c in dataset.commands] == [("faq_hours", ("faq",)), ("shop_hours", ("shop",))]
    assert len(dataset.warnings) == 2


def test_rasa_mistakes(read, refusal):
    head = "nlu:\n- intent: a\n  examples: |\n    - fine\n"
    assert refusal("a.yml", head + "    no dash\n").startswith("a.yml:5: an example starts with '- '")
    assert read("a.yml", head + "    - to [Rome] (city)\n").warnings[0].startswith("a.yml:5: the '['")


def test_rasa_json(read, refusal, rows):
    entity = {"start": 3, "end": 6, "entity": "city", "value": "New York"}
    data = {
        "common_examples": [{"text": "to NYC", "intent": "fly", "entities": [entity]}, {"text": "hm"}],
        "entity_synonyms": [{"value": "New York", "synonyms": ["Gotham"]}],
        "lookup_tables": [{"name": "city", "elements": ["Oslo"]}, {"name": "city", "elements": "cities.txt"}],
        "regex_features": [{"name": "zip", "pattern": "[0-9]+"}],
    }
    dataset = read("a.json", json.dumps({"rasa_nlu_data": data}, indent=1))
    assert rows(dataset) == [("fly", "to NYC", [("city", "NYC")])]
    assert [value.spoken for value in dataset.entities["city"].values] == [["New York", "Gotham", "NYC"], ["Oslo"]]
    assert all(word in " ".join(dataset.warnings) for word in ("regex_features", "'hm'", "cities.txt"))
    entity["end"] = 9
    assert refusal("a.json", json.dumps({"rasa_nlu_data": data}, indent=1)).startswith("a.json:4: slot 'city' runs")


def test_snips_yaml(read, rows, draws):
    dataset = read(
        "a.yaml",
        """
        type: intent
        name: heat
        slots:
          - {name: level, entity: snips/number}
        utterances:
          - heat the [where](attic) to [level](20)
          - warm the [where:room]
          - heat at [when:snips/datetime](noon)
        ---
        type: entity
        name: room
        automatically_extensible: no
        values:
          - hall
          - [living room, lounge]
        """,
    )
    (command,) = dataset.commands
    assert rows(dataset)[0] == ("heat", "heat the attic to 20", [("where", "attic"), ("level", "20")])
    assert set(draws(command)) == {"warm the {where}"}
    assert command.slots == {"where": SlotType(entity="room"), "level": SlotType("number"), "when": SlotType()}
    room = dataset.entities["room"]
    assert ([value.spoken for value in room.values], room.open) == (
        [["hall"], ["living room", "lounge"], ["attic"]],
        False,
    )
    assert dataset.warnings == ["a.yaml:8: no type matches snips/datetime, so slot 'when' keeps its words"]


def test_snips_json(read, rows):
    chunks = [{"text": "brew "}, {"text": "chai", "entity": "drink", "slot_name": "what"}]
    drink = {"use_synonyms": False, "data": [{"value": "tea", "synonyms": ["chai"]}]}
    data = {"language": "en", "entities": {"drink": drink}, "intents": {"brew": {"utterances": [{"data": chunks}]}}}
    dataset = read("a.json", json.dumps(data))
    assert rows(dataset) == [("brew", "brew chai", [("what", "chai")])]
    assert dataset.entities["drink"] == Entity([EntityValue("tea", ["tea"]), EntityValue("chai", ["chai"])], open=True)
