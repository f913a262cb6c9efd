"""Commands that share a transaction are still each whole or absent, and unheard of until all are saved."""

import asyncio
from functools import partial

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import OperationalError

from rules.engine.refusal import Refusal
from tabletop.campaigns import snapshot
from tabletop.campaigns.commands import Order, carry_out, run_together
from tabletop.campaigns.models import Entry
from tabletop.live import group_commit, threads


def step(person, name, command_id="", /, **fields):
    return partial(carry_out, Order(person.table.id, person.seat, name, fields, command_id))


def full_disk():
    raise OperationalError("database or disk is full")


def test_a_refusal_among_them_takes_back_only_its_own_writes(fight):
    fight.gm.acts("end_fight")
    fight.owner.does("adjust_money", character=fight.ada, amount=5)
    fight.gm.does("adjust_money", character=fight.bo, amount=999_999_999 - fight.figure(fight.bo).money)
    purse = fight.figure(fight.ada).money

    spent, overflowing, spent_again = run_together(
        [
            step(fight.owner, "adjust_money", character=fight.ada, amount=-1),
            step(fight.owner, "give", character=fight.ada, to=fight.bo),  # refused once Ada has paid
            step(fight.owner, "adjust_money", character=fight.ada, amount=-2),
        ]
    )

    assert (spent, type(overflowing), spent_again) == ({}, Refusal, {})
    assert fight.figure(fight.ada).money == purse - 3
    snapshot.forget(fight.id)
    assert fight.figure(fight.ada).money == purse - 3


def test_a_retry_beside_its_original_rolls_once(table):
    roll = step(table.owner, "roll", "same", text="2d6")

    assert run_together([roll, roll]) == [{}, {}]
    assert Entry.objects.filter(kind="roll").count() == 1


def test_nobody_hears_of_any_if_the_database_fails(table):
    before = table.snapshot.seq

    with pytest.raises(OperationalError):
        run_together([step(table.owner, "say", text="Too soon"), full_disk])

    assert "Too soon" not in table.gm.everything
    assert table.snapshot.seq == before


def test_waiting_commands_go_in_together_and_then_alone_if_that_fails(table, monkeypatch):
    hops = []

    async def in_the_tests_transaction(function, *args):
        hops.append(function)
        return await sync_to_async(function)(*args)

    @async_to_sync
    async def all_at_once(*steps):
        return await asyncio.gather(*map(group_commit.write, steps), return_exceptions=True)

    monkeypatch.setattr(threads, "write", in_the_tests_transaction)
    monkeypatch.setattr(group_commit, "SHARING", True)
    one, two, three = (step(table.owner, "say", text=text) for text in ("One", "Two", "Three"))

    assert all_at_once(one, two) == [{}, {}]
    assert len(hops) == 1
    saved, failed = all_at_once(three, full_disk)
    assert (saved, type(failed)) == ({}, OperationalError)
    assert [card.split()[-1] for card in table.gm.log[-3:]] == ["One", "Two", "Three"]


def test_a_command_that_arrives_while_others_are_written_shares_their_sync(table, monkeypatch):
    hops, late = [], []

    async def arrive():
        late.append(asyncio.create_task(group_commit.write(step(table.owner, "say", text="Late"))))
        await asyncio.sleep(0)

    def slow():
        async_to_sync(arrive)()
        return step(table.owner, "say", text="Slow")()

    async def in_the_tests_transaction(function):
        hops.append(function)
        return await sync_to_async(function)()

    @async_to_sync
    async def play():
        await asyncio.gather(
            group_commit.write(step(table.owner, "say", text="One")), group_commit.write(slow)
        )
        await late[0]

    monkeypatch.setattr(threads, "write", in_the_tests_transaction)
    monkeypatch.setattr(group_commit, "SHARING", True)
    play()

    assert len(hops) == 1
    assert [card.split()[-1] for card in table.gm.log[-3:]] == ["One", "Slow", "Late"]
