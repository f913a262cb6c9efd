import subprocess

import orjson
import pytest
from selectolax.lexbor import LexborHTMLParser

from encounters.odds import simulator, simulator_runs
from rules.engine.refusal import Refusal
from tabletop import subprocesses
from tests.support.games import SIMULATED
from tests.support.table import Table, text_of


@pytest.fixture(autouse=True)
def fights(monkeypatch):
    """`fights(n)` sets the length of a run, which is short unless a test needs to interrupt it."""
    plan = simulator.Plan

    def set_length(number):
        monkeypatch.setattr(simulator, "Plan", lambda **fields: plan(number, **fields))

    set_length(40)
    yield set_length
    for ticket in list(simulator_runs._workers):
        simulator_runs.stop(ticket)


def worker_of(table):
    (worker,) = (each for ticket, each in simulator_runs._workers.items() if ticket.campaign == table.id)
    return worker


def result(table, **fields):
    table.gm.asks("simulation", run="a", **fields)
    worker_of(table).reader.join()
    news = table.gm.asks("simulation", run="a", **fields)
    table.gm.asks("stop_simulation", run="a")
    assert (news["status"], news["progress"], news["over"]) == ("Finished", 1, True)
    return news["html"]


def listed(html, label):
    items = LexborHTMLParser(html).css(f'[aria-label="{label}"] li')
    return {each.css_first("span").text(): each.css_first("b").text() for each in items}


def prepared(table, **counts):
    encounter = table.gm.does("prepare_encounter", name="Ambush")["encounter"]
    for name, count in counts.items():
        npc = table.named(name, library=True)
        table.gm.does("enlist", encounter=encounter, character=npc, count=count)
    return encounter


def duel():
    table = Table()
    table.add("Ada", table.owner)
    table.add("Brigand")
    table.gm.acts("join_fight")
    return table


@pytest.mark.parametrize("sample", SIMULATED, indirect=True)
def test_a_running_fight_is_simulated_without_changing_the_table(sample):
    seq, pushed = sample.snapshot.seq, sample.owner.everything

    html = result(sample)

    words = text_of(html)
    assert "The party wins" in words
    assert "at 95% confidence, from 40 fights" in words
    assert sample.figure(sample.hero).name in listed(html, "Chance of going down")
    assert "Lurker" in listed(html, "Each enemy’s chance of going down")
    assert list(listed(html, "Chance to win")) == ["One fewer", "As it is", "One more"]
    assert all(line in words for line in sample.snapshot.system.tactics.summary)
    assert "attacks" in LexborHTMLParser(html).css_first('[aria-label="One fight"]').text()
    assert (sample.snapshot.seq, sample.owner.everything) == (seq, pushed)


def test_a_prepared_encounter_meets_the_party_and_its_seed_repeats_it(table):
    table.add("Ada", table.owner, weapon="Longsword")
    table.add("Innkeeper")
    encounter = prepared(table, Brigand=6)

    html = result(table, encounter=encounter, seed=7)

    assert "The party wins <1%" in text_of(html)
    assert listed(html, "Chance of going down") == {"Ada": ">99%"}
    assert list(listed(html, "Each enemy’s chance of going down")) == [f"Brigand {n}" for n in range(1, 7)]
    assert html == result(table, encounter=encounter, seed=7) != result(table, encounter=encounter, seed=8)


def test_a_fight_that_cannot_be_simulated_is_refused_before_any_process_starts(table):
    def reason(**fields):
        with pytest.raises(Refusal) as refused:
            table.gm.asks("simulation", run="a", **fields)
        return refused.value.reason

    assert reason().startswith("There is no fight")
    assert reason(encounter=prepared(table)) == "Add an NPC to Ambush first."
    assert "each of two sides" in reason(encounter=prepared(table, Brigand=1))
    assert reason(encounter="gone") == "That prepared encounter is not here any more."
    assert reason(seed=-1).startswith("Seed")
    assert not simulator_runs._workers


def test_only_the_gm_is_offered_the_simulator_or_can_run_it(fight):
    assert "How deadly is this?" in fight.gm.reads("tracker")
    assert "deadly" not in fight.owner.everything
    for query in ("simulation", "stop_simulation"):
        with pytest.raises(Refusal, match="Only the GM"):
            fight.owner.asks(query, run="a")


def test_runs_wait_their_turn_and_cancelling_one_ends_its_process(db, fights):
    fights(100_000)
    first, second, third = duel(), duel(), duel()
    first.gm.asks("simulation", run="a")

    assert first.gm.asks("simulation", run="b")["status"].startswith("Waiting")
    assert second.gm.asks("simulation", run="a")["status"] == "Starting…"
    assert third.gm.asks("simulation", run="a")["status"].startswith("Waiting")

    process = worker_of(first).process
    assert first.gm.asks("stop_simulation", run="a")["status"].startswith("Cancelled")
    assert process.poll() is not None
    assert third.gm.asks("simulation", run="a")["status"] == "Starting…"


def test_a_run_that_nobody_asks_after_is_ended(fight, fights, monkeypatch):
    fights(100_000)
    monkeypatch.setattr(simulator_runs, "PATIENCE", 0)

    fight.gm.asks("simulation", run="a")

    assert worker_of(fight).process.wait(30) != 0


def test_a_worker_that_dies_is_reported_and_can_be_run_again(fight, fights):
    fights(100_000)
    fight.gm.asks("simulation", run="a")
    worker_of(fight).stop()

    with pytest.raises(Refusal, match="stopped short"):
        fight.gm.asks("simulation", run="a")
    assert fight.gm.asks("simulation", run="a")["status"] == "Starting…"


def test_a_worker_whose_server_has_gone_ends_quietly(fight, fights):
    fights(100_000)
    order = orjson.dumps(simulator._job(fight.snapshot, "", None, simulator.Plan()).order)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(simulator_runs.COMMAND, cwd=subprocesses.ROOT, **pipes) as worker:
        worker.stdin.write(order)
        worker.stdin.close()
        assert orjson.loads(worker.stdout.readline())["progress"] < 1

        worker.stdout.close()

        assert (worker.wait(30), worker.stderr.read()) == (1, b"")
