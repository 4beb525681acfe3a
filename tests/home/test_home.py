import json
import logging
import socket
import subprocess
import sys

import pytest
from serving import HOME, TEMPLATES, TOKEN, home_assistant

from pyrnnlu import DataError, Engine
from pyrnnlu.home import add_home, add_home_data, read_home
from pyrnnlu.home import api as home_api

STATES = {
    "light.arc": {"friendly_name": "Arc Lamp"},
    "switch.waffle_iron": {"device_class": "outlet"},
    "light.globe": {"friendly_name": "Shelly 5F2A"},
    "lock.safe": {"friendly_name": "Safe"},
}


def entry(aliases, exposed=True):
    return {"aliases": aliases, "options": {"conversation": {"should_expose": exposed}}}


RESULTS = {
    "get_states": [{"entity_id": key, "state": "on", "attributes": value} for key, value in STATES.items()],
    "config/entity_registry/get_entries": {
        "light.arc": entry([None, "big light"]),
        "switch.waffle_iron": None,
        "light.globe": entry(["Globe"]),
        "lock.safe": entry([None], exposed=False),
    },
    "homeassistant/expose_entity/list": {
        "exposed_entities": {key: {"cloud.alexa" if key == "lock.safe" else "conversation": True} for key in STATES}
    },
    "config/area_registry/list": [{"area_id": "snug", "name": "Snug", "aliases": ["back room"]}],
    "config/floor_registry/list": [{"floor_id": "garden", "name": "Garden Level", "aliases": []}],
}


@pytest.fixture(autouse=True)
def token(monkeypatch):
    monkeypatch.setenv(home_api.TOKEN_VARIABLE, TOKEN)


@pytest.fixture
def home_model(trained):
    return trained("home", TEMPLATES)


@pytest.fixture
def engine(home_model):
    return Engine(home_model)


def device(engine, words):
    return engine.parse(f"turn on the {words}").values.get("name")


def test_names_aliases_and_domains(engine):
    add_home_data(engine, HOME)
    assert [device(engine, words) for words in ("arc lamp", "big light")] == ["Arc Lamp"] * 2
    assert engine.parse("lock the stable door").confidence == 1
    assert engine.parse("turn on the stable door").confidence < 1  # that template is not for locks
    assert engine.parse("turn off the lights in the back room").values == {"area": "Snug", "domain": "light"}


def test_a_home_replaces_the_one_before(engine):
    add_home_data(engine, HOME)
    add_home_data(engine, {"entities": [{"name": "Globe", "domain": "light"}, {"name": "Mist", "domain": "novel"}]})
    assert (device(engine, "globe"), device(engine, "arc lamp"), device(engine, "mist")) == ("Globe", None, None)
    assert not engine.parse("turn off the lights in the snug").values.get("area")


def test_the_name_sent_is_one_that_home_assistant_finds(engine):
    names = [("Lamp", "left one"), ("Lamp", "right one"), ("Theo's  Café-Light", "neon"), ("All", "starry sky")]
    add_home_data(engine, {"entities": [{"name": a, "aliases": [b], "domain": "light"} for a, b in names]})
    assert device(engine, "left one") == "left one"  # "Lamp" would be either
    assert device(engine, "theo's cafe light") == "Theo's  Café-Light"
    assert device(engine, "starry sky") == "starry sky"  # "All" would be every device


def test_a_model_with_no_use_for_a_home_says_so(assistant):
    with pytest.raises(DataError, match="none of a home's entities"):
        add_home_data(Engine(assistant), HOME)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"areas": [\n{"name": "Snug"},]}', "home.json:2: not valid JSON"),
        ("[1]", "expected 'key: value' pairs"),
        ('{"area": []}', "unknown key 'area'; did you mean 'areas'"),
        ('{"entities": [\n\n{"name": "Globe"}]}', r"home.json:3: entities\[0\]: 'domain' is missing"),
        ('{"areas": [{"name": "A"}, {"name": " "}]}', r"areas\[1\]: a name or an alias is empty"),
        ('{"floors": [{"name": "A", "alias": "B"}]}', r"floors\[0\]: unknown key 'alias'; did you mean 'aliases'"),
        ('{"areas": [{"name": {"a": 1}}]}', r"areas\[0\]: expected text"),
    ],
)
def test_a_bad_file_names_the_place_and_the_cause(tmp_path, content, message):
    (tmp_path / "home.json").write_text(content)
    with pytest.raises(DataError, match=message):
        read_home(tmp_path / "home.json")


def test_parse_takes_a_home_file_without_heavy_imports(home_model, tmp_path):
    (tmp_path / "home.json").write_text(json.dumps(HOME))
    arguments = ["parse", "-m", home_model, "--home", tmp_path / "home.json", "turn on the big light"]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "pyrnnlu", *arguments], capture_output=True, text=True
    )
    assert done.stdout == 'HassTurnOn(name="Arc Lamp")\n'
    assert not {"numpy", "yaml", "websockets", "asyncio"} & set(done.stderr.split())


@pytest.mark.parametrize("withheld", [None, "homeassistant/expose_entity/list"])
def test_a_running_home_assistant_gives_what_assist_may_use(withheld, caplog):
    caplog.set_level(logging.DEBUG)
    with home_assistant({key: value for key, value in RESULTS.items() if key != withheld}) as url:
        things = read_home(url + "/").things
    assert [thing[:2] for thing in things["name"]] == [
        (("Arc Lamp", "big light"), {"domain": "light"}),
        (("waffle iron",), {"domain": "switch", "device_class": "outlet"}),
        (("Globe",), {"domain": "light"}),
    ]
    assert things["area"] + things["floor"] == [
        (("Snug", "back room"), {}, "snug", None),
        (("Garden Level",), {}, "garden", None),
    ]
    assert TOKEN not in caplog.text


def test_an_older_home_assistant_has_aliases_beside_the_name(engine):
    older = RESULTS | {"config/entity_registry/get_entries": {"light.arc": entry(["big light"])}}
    del older["config/floor_registry/list"]
    with home_assistant(older) as url:
        add_home(engine, url)
    assert device(engine, "big light") == "Arc Lamp"


def test_the_token_goes_to_no_redirect_and_no_proxy(monkeypatch):
    heard = []
    with home_assistant(RESULTS, heard=heard) as other:

        def redirect(client, _):
            response = client.respond(302, "")
            response.headers["Location"] = other.replace("http", "ws") + "/api/websocket"
            return response

        with home_assistant(RESULTS, process_request=redirect) as url, pytest.raises(DataError, match="redirect|302"):
            read_home(url)
        for variable in "http_proxy", "https_proxy", "ws_proxy":
            monkeypatch.setenv(variable, other)
        monkeypatch.setenv("no_proxy", "")
        with home_assistant(RESULTS) as url:
            assert read_home(url).things["name"]
    assert not heard


def test_failures_are_named_and_keep_the_token_out(monkeypatch):
    def failure(url):
        with pytest.raises(DataError) as caught:
            read_home(url)
        assert "secret" not in str(caught.value) and TOKEN not in str(caught.value)
        return str(caught.value)

    with home_assistant(RESULTS | {"get_states": 7}) as url:
        assert "does not answer as Home Assistant" in failure(url)
        assert "takes no user" in failure(url.replace("//", "//me:secret@"))
        assert "expected a URL" in failure(url.replace("http", "ftp"))
        monkeypatch.setenv(home_api.TOKEN_VARIABLE, "secret")
        assert "refused the token" in failure(url)
    monkeypatch.setattr(home_api, "TIMEOUT", 0.2)
    with socket.socket() as mute:
        mute.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{mute.getsockname()[1]}"
        assert "cannot reach" in failure(url)
        mute.listen()
        assert "no answer within" in failure(url)
        monkeypatch.delenv(home_api.TOKEN_VARIABLE)
        assert "set HASS_TOKEN" in failure(url)
