"""Examples for Grimwild's own routes."""

from rules.grimwild.sheet import Arc, Condition
from rules.grimwild.trackers import Arcana
from sessions.models import Pool, Prep, Roll
from tests.cast import newest
from tests.examples.example import GM, OWNER, PLAYERS, Examples, Send
from tests.sessions.samples import PACK, zipped

example = Examples()


def a_pool(cast, text="4d Lock", **fields):
    cast.gm.does("add-pool", text=text, **fields)
    return newest(Pool).pk


def a_challenge_with(cast, items, text):
    """A challenge, and the id of its one move or fail state."""
    cast.gm.does("add", "pool", pool := a_pool(cast, "6d | Troll"), items)
    [item] = getattr(newest(Pool).record, items)
    cast.gm.edits(f"{items}/{item.id}/text", text, "pool", pool)
    return pool, item.id


def a_prep(cast, kind, **fields):
    cast.gm.does("prepare", kind=kind, name="Ogre", **fields)
    return newest(Prep).pk


def a_quarrel(cast, *, agreed=False):
    cast.ada.does("start-quarrel", cast.ada.pc, rival=cast.ben.pc, stakes="The map")
    if agreed:
        cast.ben.does("answer-quarrel", newest(Roll).pk, cast.ben.pc, "agree")
    return newest(Roll).pk


def a_recap(cast):
    cast.play_session()
    cast.gm.does("start-session", present=[cast.ada.pc, cast.ben.pc])


@example(OWNER, route="more")
def count_spark_up(cast):
    return Send("character", cast.ada.pc, "spark")


@example(OWNER, route="less")
def count_story_down(cast):
    cast.ada.given(story=2)
    return Send("character", cast.ada.pc, "story")


@example(GM, route="hide", undoable=False)
def hide_a_pool(cast):
    return Send("pool", a_pool(cast))


@example(GM, route="reveal", undoable=False)
def reveal_a_pool(cast):
    cast.gm.does("roll-pool", pool := a_pool(cast, hidden=True), rolls=(1, 4, 5, 6))
    return Send("pool", pool)


@example(GM, route="scrap")
def scrap_a_pool(cast):
    cast.ada.rolls(4, 1)  # whose card offers the GM a pool to roll
    return Send("pool", a_pool(cast, kind="timer"))


@example(PLAYERS)
def surprise_me(cast):
    return Send()


@example(OWNER)
def choose_path(cast):
    return Send(cast.ada.pc, "bard")


@example(OWNER)
def pick_stats(cast):
    return Send(cast.ada.pc, brawn=3, agility=3, wits=2, presence=2)


@example(OWNER)
def shift(cast):
    cast.ada.given("wild-shape")
    stats = {"brawn": 3, "agility": 3, "wits": 1, "presence": 1}
    return Send(cast.ada.pc, beast="Wolf", rolls=(6, 6, 1, 1), **stats)


@example(OWNER)
def shift_back(cast):
    cast.ada.given("wild-shape", shape={"brawn": 3, "agility": 1})
    return Send(cast.ada.pc)


@example(OWNER)
def name_herbs(cast):
    cast.ada.given("herbalism")
    return Send(cast.ada.pc, minor="Mothwort", rolls=(1, 2))


@example(OWNER)
def forswear(cast):
    broken = {f"talents__oathsworn__trackers__tenet-{at}-state__value": 3 for at in (1, 2)}
    cast.ada.given("oathsworn", path="paladin", **broken)
    return Send(cast.ada.pc, talent="mighty")


@example(OWNER)
def redeem(cast):
    forswear(cast)
    cast.ada.does("forswear", cast.ada.pc, talent="mighty")
    return Send(cast.ada.pc)


@example(OWNER)
def buy_stats(cast):
    return Send(cast.ada.pc, brawn=3, agility=3, wits=1, presence=1)


@example(OWNER)
def raise_stat(cast):
    cast.ada.given("jack-of-all-trades", stats__wits=1)
    return Send(cast.ada.pc, "wits")


@example(OWNER)
def take_talent(cast):
    return Send(cast.ada.pc, talent="healer")


@example(OWNER)
def homebrew(cast):
    return Send(cast.ada.pc, name="Stormcall", pushes=True)


@example(OWNER)
def drop_talent(cast):
    cast.ada.given("mighty")
    return Send(cast.ada.pc, "mighty")


@example(OWNER)
def push(cast):
    cast.ada.given("weasel")
    return Send(cast.ada.pc, "weasel")


@example(OWNER)
def add_tracker(cast):
    cast.ada.given("mighty")
    return Send(cast.ada.pc, "talents/mighty", label="Feats", kind="power", size=3, reset="session")


@example(OWNER)
def refill(cast):
    cast.ada.given("bulwark", talents__bulwark__trackers__bulwark__value=1)
    return Send(cast.ada.pc, "talents/bulwark/trackers/bulwark")


@example(OWNER)
def use_with_momentum(cast):
    cast.ada.given("wordplay")
    return Send(cast.ada.pc, "talents/wordplay/trackers/goad")


@example(OWNER)
def gain_arcana(cast):
    return Send(cast.ada.pc, name="Ember wand", kind="wand")


@example(OWNER)
def use_up(cast):
    cast.ada.given(arcana=[Arcana(id="tonic", name="Tonic", kind="potion")])
    return Send(cast.ada.pc, "tonic")


@example(OWNER)
def take_spark(cast):
    return Send(cast.ada.pc)


@example(OWNER)
def tangle(cast):
    return Send(cast.ada.pc, text="She owes the ferryman.")


@example(OWNER)
def spend_story(cast):
    cast.ada.given(story=2)
    return Send(cast.ada.pc, text="I know the cook.")


@example(OWNER)
def set_bond(cast):
    cast.ada.does("set-bond", cast.ada.pc, cast.ben.pc, text="Tense doubts")
    return Send(cast.ada.pc, cast.ben.pc, text="Hard-won trust")


@example(OWNER)
def close_arc(cast):
    cast.ada.given(arcs=[Arc(id="debts", text="Settle Debts")])
    return Send(cast.ada.pc, "debts")


@example(PLAYERS)
def close_group_arc(cast):
    cast.ada.does("add", "campaign", cast.campaign.pk, "arcs")
    [arc] = cast.campaign.shared.arcs
    cast.ada.edits(f"arcs/{arc.id}/text", "Finish the Mission", "campaign", cast.campaign.pk)
    return Send(arc.id)


@example(OWNER)
def give_buff(cast):
    return Send(cast.ada.pc, to=cast.ben.pc, text="Blessing of speed")


@example(OWNER)
def mark(cast):
    return Send(cast.ada.pc, "wits")


@example(OWNER)
def harm(cast):
    return Send(cast.ada.pc, "bloodied")


@example(OWNER)
def damage(cast):
    return Send(cast.ada.pc, name="Broken arm")


@example(OWNER)
def vex(cast):
    return Send(cast.ada.pc)


@example(OWNER)
def answer_vex(cast):
    cast.gm.does("vex", cast.ada.pc)
    return Send(cast.ada.pc, "flight")


@example(OWNER)
def roll_stat(cast):
    return Send(cast.ada.pc, "brawn", rolls=(4, 2))


@example(OWNER)
def roll(cast):
    cast.ada.given(spark=1)
    return Send(cast.ada.pc, stat="wits", spark=1, difficulty=1, rolls=(6, 2, 1, 7))


@example(OWNER, route="roll")
def roll_at_a_pool(cast):
    cast.ada.given(momentum=0)  # so that the roll is final, and the pool is rolled
    return Send(cast.ada.pc, stat="wits", pool=a_pool(cast))


def a_blow(cast):
    cast.ada.given("bulwark")
    cast.gm.does("harm", cast.ada.pc, "bloodied")
    return cast.ada.sheet.blows[0].id


@example(OWNER)
def ward(cast):
    return Send(cast.ada.pc, a_blow(cast), "bulwark", rolls=(1, 4, 5))


@example(OWNER)
def take_blow(cast):
    return Send(cast.ada.pc, a_blow(cast))


@example(OWNER)
def withdraw_assist(cast):
    cast.ada.does("assist", cast.ada.pc, to=cast.ben.pc)
    return Send(cast.ada.pc, cast.ben.pc)


@example(OWNER)
def roll_surge(cast):
    cast.ada.given("sorcery")
    return Send(cast.ada.rolls(1, 1, options="sorcery.cast").pk, rolls=(4, 2))


@example(OWNER)
def frenzy(cast):
    cast.ada.given("frenzy")
    return Send(cast.ada.pc)


@example(OWNER)
def provoked_frenzy(cast):
    cast.ada.given("frenzy", bloodied=True)
    return Send(cast.ada.pc)


@example(OWNER)
def declare_weakness(cast):
    cast.ada.given("hunters-mark")
    return Send(cast.ada.pc)


@example(OWNER)
def use_talent(cast):
    cast.ada.given("wordplay")
    return Send(cast.ada.pc, "talents/wordplay/trackers/goad")


@example(OWNER, acts=False)
def roll_tray(cast):
    cast.ada.rolls(2, 1)
    return Send(cast.ada.pc)


@example(OWNER)
def assist(cast):
    return Send(cast.ada.pc, to=cast.ben.pc)


@example(GM)
def call_roll(cast):
    return Send(cast.ada.pc, stat="agility", kind="defense")


@example(OWNER)
def roll_tracker(cast):
    cast.ada.given(conditions=[Condition(id="dying", name="Dying", pool=4)])
    return Send(cast.ada.pc, "conditions/dying", rolls=(1, 2, 5, 6))


@example(OWNER)
def ward_off(cast):
    cast.ada.given("bulwark", talents__bulwark__trackers__bulwark__value=1)
    return Send(cast.ada.pc, "bulwark", "bloodied", rolls=[2])


@example(OWNER)
def spend_token(cast):
    cast.configure(token_initiative=True)
    return Send(cast.ada.pc)


@example(OWNER)
def share_moment(cast):
    a_recap(cast)
    return Send(cast.ada.pc, moment="The leap")


@example(GM)
def finish_recap(cast):
    a_recap(cast)
    return Send(previously="The bridge fell.")


@example(OWNER)
def take_offer(cast):
    return Send(cast.ada.rolls(5, 1).pk, "tension")


@example(OWNER)
def reroll(cast):
    return Send(cast.ada.rolls(2, 1).pk, index=1, aspect="traits/first", rolls=[6])


@example(OWNER)
def use_late(cast):
    cast.ada.given("influence")
    return Send(cast.ben.rolls(5, 1).pk, cast.ada.pc, key="influence.raise", index=0)


@example(OWNER)
def settle_pool(cast):
    roll = cast.ada.rolls(6, 1, pool=a_pool(cast, "1d Lock"))
    cast.ada.does("keep", roll.pk, rolls=[5])
    return Send(newest(Roll).pk, "push", stat="wits")


@example(GM)
def bank_suspense(cast):
    return Send(cast.ada.rolls(4, 1).pk)


@example(GM)
def answer_damage(cast):
    return Send(cast.ada.rolls(4, 1).pk, to=cast.ada.pc, hit="bloodied")


@example(GM)
def answer_pool(cast):
    timer = a_pool(cast, "4d Guards", kind="timer")
    return Send(cast.ada.rolls(4, 1).pk, pool=timer, rolls=(1, 4, 4, 4))


@example(OWNER)
def start_quarrel(cast):
    return Send(cast.ada.pc, rival=cast.ben.pc, stakes="The map")


@example(OWNER)
def call_off(cast):
    cleo = cast.player("Cleo", "Tam")
    cleo.does("start-quarrel", cleo.pc, rival=cast.ada.pc, stakes="The map")
    return Send(newest(Roll).pk)


@example(OWNER)
def answer_quarrel(cast):
    cast.ben.does("start-quarrel", cast.ben.pc, rival=cast.ada.pc, stakes="The map")
    return Send(newest(Roll).pk, cast.ada.pc, "agree")


@example(OWNER)
def join_quarrel(cast):
    cleo = cast.player("Cleo", "Tam")
    cleo.does("start-quarrel", cleo.pc, rival=cast.ben.pc, stakes="The map")
    cast.ben.does("answer-quarrel", newest(Roll).pk, cast.ben.pc, "agree")
    return Send(newest(Roll).pk, cast.ada.pc, agenda="Burn it")


@example(OWNER)
def roll_quarrel(cast):
    quarrel = a_quarrel(cast, agreed=True)
    cast.ben.does("roll-quarrel", quarrel, cast.ben.pc, rolls=(4, 4))
    return Send(quarrel, cast.ada.pc, rolls=(5, 1))


@example(OWNER)
def narrate(cast):
    quarrel = a_quarrel(cast, agreed=True)
    cast.ben.does("roll-quarrel", quarrel, cast.ben.pc, rolls=(4, 4))
    cast.ada.does("roll-quarrel", quarrel, cast.ada.pc, rolls=(5, 1))
    return Send(quarrel, cast.ada.pc, telling="I just take it.")


@example(GM)
def story_roll(cast):
    return Send(note="Is the gate shut?")


@example(PLAYERS)
def group_montage(cast):
    return Send(characters=[cast.ada.pc, cast.ben.pc])


@example(PLAYERS)
def carouse(cast):
    cast.ada.does("add", "campaign", cast.campaign.pk, "treasure")
    return Send(cast.campaign.shared.treasure[0].id)


@example(GM)
def end_scene(cast):
    cast.ada.does("assist", cast.ada.pc, to=cast.ben.pc)
    return Send()


@example(GM)
def rest(cast):
    cast.ada.given(bloodied=True)
    return Send()


@example(GM)
def downtime(cast):
    goal = a_pool(cast, "4d Bribe the watch", faction=a_prep(cast, "faction"))
    return Send(goal=goal)


@example(GM)
def roll_factions(cast):
    a_pool(cast, "4d Bribe the watch", faction=a_prep(cast, "faction"))
    return Send(rolls=(1, 4, 5, 6))


@example(GM)
def make_move(cast):
    return Send("entangle", character=cast.ada.pc)


@example(GM)
def add_pool(cast):
    cast.ada.rolls(4, 1)  # whose card offers the GM a pool to roll
    return Send(text="4d Guards", kind="timer")


@example(GM)
def ritual(cast):
    return Send(name="Still the bell", source="Osk’s god", anchors="Low tide\nThe clapper")


@example(GM)
def roll_pool(cast):
    return Send(a_pool(cast), rolls=(1, 4, 5, 6))


@example(GM)
def use_move(cast):
    return Send(*a_challenge_with(cast, "moves", "Smash"))


@example(GM)
def fail_state(cast):
    return Send(*a_challenge_with(cast, "fail_states", "It flees"))


@example(GM)
def fail_timer(cast):
    return Send(*a_challenge_with(cast, "fail_states", "4d Moonset"))


@example(GM)
def prepare(cast):
    return Send(kind="monster", name="Ogre")


@example(GM)
def roll_tables(cast):
    return Send(a_prep(cast, "crucible", tables="glad\nsad"))


@example(GM)
def import_pack(cast):
    return Send(file=zipped(PACK))


@example(GM)
def ready_party(cast):
    return Send()
