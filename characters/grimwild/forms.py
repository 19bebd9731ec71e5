from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields
from characters.grimwild.building import homebrew
from characters.grimwild.sheets import ForSheet, settings_of
from characters.models import PackItem
from characters.party import shown
from rules.grimwild import oaths, talents
from rules.grimwild.books import FIRST, Book
from rules.grimwild.catalogue import WORDS, TalentRule
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import ArcanaKind, PoolType, Reset, Severity, Stat, TrackerKind
from rules.limits import MAX_SENTENCE
from rules.schema import find

STATS = [(stat.value, stat.label) for stat in Stat]


class PickTalent(ForSheet):
    template = "characters/grimwild/talent_picker.html"
    title = _("A talent for %(name)s")
    talent = fields.Text(_("Talent"), required=True)
    learned = fields.Text(_("How was it learned?"), MAX_SENTENCE)

    def offered(self) -> list[tuple[str, TalentRule]]:
        settings, sheet = settings_of(self.campaign), self.sheet
        rules = talents.takeable(sheet, settings, leave=self.viewer.is_gm)
        return _by_path(rules, sheet.path, sheet.book)


def _by_path(
    rules: list[TalentRule], first: str, book: Book = FIRST
) -> list[tuple[str, TalentRule]]:
    """Each with the name of its path or list, those of the `first` path before the rest."""
    keys = {rule.key for rule in rules}
    paths = sorted(book.paths.values(), key=lambda path: path.key != first)
    lists = [
        *((path.name, path.talents) for path in paths),
        (gettext("Background"), book.printed.background_talents),
        (gettext("Legacy"), book.printed.legacy_talents),
    ]
    return [(name, rule) for name, listed in lists for rule in listed if rule.key in keys]


class Forswear(ForSheet):
    template = "characters/grimwild/forswear_tray.html"
    title = _("%(name)s’s oath is broken")
    intro = _("Oathsworn gives way to Pact, or to any talent that isn’t core.")
    talent = fields.Text(_("Talent"), required=True)

    def prepare(self) -> None:
        if oaths.TALENTED in self.sheet.book.talents:
            self.intro = _("Oathsworn gives way to the Adventurer’s Talented.")

    def offered(self) -> list[tuple[str, TalentRule]]:
        return _by_path(oaths.replacements(self.sheet, settings_of(self.campaign)), "warlock")


class Redeem(ForSheet):
    title = _("Is %(name)s redeemed?")
    intro = _(
        "It takes an epic ritual or a mythic deed, and happens only once. "
        "Oathsworn returns, and the talent that replaced it stays."
    )
    submit = _("Restore Oathsworn")
    keep = fields.one(_("The talent that stays"), required=True)

    def prepare(self) -> None:
        gained = oaths.gained_meanwhile(self.sheet, self.character.level)
        self.offer("keep", ((talent.id, talent.name) for talent in gained), or_drop=True)
        if self.sheet.talent(oaths.TALENTED):
            self.intro = _(
                "It takes a ritual or a mythic deed, and happens only once. Oathsworn returns in "
                "place of Talented, and one of the talents gained meanwhile stays."
            )


class NameHerbs(ForSheet):
    title = _("%(name)s’s herbs")
    intro = _("Each name is its potion’s touchstone. Leave one empty to roll it.")
    edits = ("minor", "major")
    minor = fields.Text(_("Minor potion"))
    major = fields.Text(_("Major potion"))

    def prepare(self) -> None:
        talent = self.sheet.talent("herbalism")
        if self.sheet.book.expendables:
            self.fields["minor"].label, self.fields["major"].label = _("One herb"), _("The other")
        if names := talent and talent.tracker("herb-names"):
            self.initial.update(zip(self.fields, (line.text for line in names.lines), strict=False))


class Homebrew(ForSheet):
    title = _("A homebrew talent for %(name)s")
    intro = _("Add its counters and pools on the sheet afterwards.")
    name = fields.Text(_("Name"), required=True)
    summary = fields.note(_("What it does"))
    pushes = fields.flag(_("It takes a push, with one free each session"))
    interrupts = fields.flag(_("It grants an interrupt"))

    def prepare(self) -> None:
        if not self.sheet.book.free_pushes:
            self.fields["pushes"].label = _("It takes a push")

    def arguments(self) -> dict[str, Any]:
        return {"talent": homebrew(**self.cleaned_data, book=self.sheet.book)}


class BuyStats(ForSheet):
    template = ""
    brawn, agility, wits, presence = (fields.Number(label, 1, 3, 1) for _key, label in STATS)


class AddTracker(ForSheet):
    title = _("A new tracker")
    label = fields.Text(_("Name"), required=True)
    kind = fields.one(
        _("Kind"),
        [
            (TrackerKind.POINTS, _("Counter")),
            (PoolType.POWER, _("Power pool")),
            (PoolType.RESOURCE, _("Resource pool")),
            (PoolType.BONUS, _("Bonus dice")),
            (TrackerKind.TOGGLE, _("Toggle")),
            (TrackerKind.TEXT, _("Choices")),
        ],
        required=True,
        initial=TrackerKind.POINTS,
    )
    size = fields.Number(_("Size"), 1, initial=1)
    reset = fields.one(
        _("Refills"),
        [
            (Reset.SESSION, _("Each session")),
            (Reset.SCENE, _("Each scene")),
            (Reset.REST, _("At a rest")),
            (Reset.ON_DEPLETION, _("When empty")),
            (Reset.MANUAL, _("By hand")),
        ],
        required=True,
        initial=Reset.SESSION,
    )


class GainArcana(ForSheet):
    title = _("An item for %(name)s")
    topic = "magic"
    tucked = ("notes", "limitations", "expendable", "dice")
    from_pack = fields.one(_("From the content pack"), coerce=int, widget=forms.Select)
    name = fields.Text(_("Name"))
    kind = fields.one(_("Kind"), fields.words(ArcanaKind), initial="arcana", empty="arcana")
    tier = fields.one(_("Tier"), fields.words(FIRST.tiers), initial="minor", empty="minor")
    function = fields.one(_("Function"), widget=forms.Select, empty="")
    touchstones = fields.Text(_("Touchstones"), MAX_SENTENCE)
    powered = fields.flag(_("If it lasts, it has a power pool: 2d minor, 4d major, 6d mythic"))
    notes = fields.note(_("What it does"))
    limitations = fields.Text(_("Limitations"), MAX_SENTENCE)
    expendable = fields.flag(_("It is used up, as a potion or a scroll is"))
    dice = fields.Number(_("Power pool"), help_text=_("A wand has 4d unless you say otherwise."))

    def prepare(self) -> None:
        book = self.sheet.book
        self.offer("tier", fields.words(book.tiers))
        functions = [("", "—"), *((word, word) for word in book.words.arcana_functions)]
        self.offer("function", functions, or_drop=True)
        if book.expendables:
            self.fields["tier"].help_text = _(
                "For a potion or a scroll, trivial is a spell, minor a potent spell, major a "
                "ritual and mythic a plot device."
            )
        else:
            self.drop("expendable")
        if book.power_by_tier:
            self.initial["powered"] = True
            self.fields["dice"].help_text = _("Only if it differs from the tier’s.")
        else:
            self.drop("powered")
        items = PackItem.of(self.campaign).filter(kind=PackItem.Kind.ARCANA).order_by("name")
        self.offer("from_pack", [("", "—"), *items.values_list("pk", "name")], or_drop=True)

    def clean(self) -> None:
        if not self.errors and not (
            self.cleaned_data["name"] or self.cleaned_data.get("from_pack")
        ):
            self.add_error("name", _("Give the item a name."))


class Tangle(ForSheet):
    title = _("%(name)s gets in a tangle")
    intro = _("Bring in trouble of your own that bites at once.")
    submit = _("Take spark")
    topic = "story"
    text = fields.Text(_("The trouble"), MAX_SENTENCE)


class SpendStory(ForSheet):
    title = _("%(name)s adds to the story")
    topic = "story"
    text = fields.Text(_("The detail"), MAX_SENTENCE)
    with_momentum = fields.flag(_("Pay with Momentum instead (house rule)"))

    def prepare(self) -> None:
        self.submit = _("Spend %(story)s") % {"story": self.sheet.book.story}
        self.initial["with_momentum"] = not self.sheet.story
        if not self.momentum:
            self.drop("with_momentum")


class SetBond(ForSheet):
    topic = "story"
    intensity = fields.one(
        _("Intensity"), [(word, word) for word in WORDS.bond_intensities], empty=""
    )
    nature = fields.one(_("Nature"), [(word, word) for word in WORDS.bond_natures], empty="")
    other_nature = fields.one(_("Or another nature"), widget=forms.Select, empty="")
    text = fields.Text(_("Or in your own words"), help_text=_("Leave it all empty to roll a bond."))
    vignette = fields.Text(_("Vignette"), MAX_SENTENCE)

    def prepare(self) -> None:
        more = [(word, word) for word in self.sheet.book.words.more_bond_natures]
        self.offer("other_nature", [("", "—"), *more], or_drop=True)
        other = shown(self.table, self.route["toward"])
        self.title = _("%(pc)s’s bond toward %(name)s") % {"pc": self.character, "name": other}
        bond = next((bond for bond in self.sheet.bonds if bond.character == other.pk), None)
        if bond and bond.text and not self.sheet.builder_step:
            self.intro = _("It is “%(bond)s” now. Changing it gives %(name)s spark.") % {
                "bond": bond.text,
                "name": other,
            }
            self.initial.update(dict(zip(("intensity", "nature"), bond.text.split(), strict=False)))
        else:
            self.drop("vignette")

    def arguments(self) -> dict[str, Any]:
        words = self.cleaned_data
        nature = words.get("other_nature") or words["nature"]
        text = words["text"] or f"{words['intensity']} {nature}".strip()
        return {"text": text, "vignette": words.get("vignette", "")}


class GiveBuff(ForSheet):
    title = _("%(name)s gives a buff")
    intro = _("While it lasts, you can assist related rolls from afar, without risk.")
    topic = "helping"
    to = fields.one(_("To"), coerce=int, required=True)
    text = fields.Text(_("What it does"), MAX_SENTENCE, required=True)
    duration = fields.Text(_("How long it lasts"))

    def prepare(self) -> None:
        self.offer("to", [*self.allies, (self.character.pk, self.character.name)])


class AddCondition(ForSheet):
    template = "characters/grimwild/damage_tray.html"
    title = _("Damage to %(name)s")
    submit = _("Add the condition")
    topic = "damage"
    name = fields.Text(_("Condition"), required=True, hint=_("Broken arm"))
    severity = fields.one(
        _("Severity"),
        fields.words(Severity),
        Severity,
        initial="short-term",
        empty=Severity.SHORT_TERM,
    )
    pool = fields.Number(_("Its pool, if any"))


class Dire(Tray):
    template = ""
    dire = fields.flag("")


class Push(ForSheet):
    submit = _("Push")
    topic = "push"
    stat = fields.one(_("Mark"), coerce=Stat)

    def prepare(self) -> None:
        self.title = _("Push for %(talent)s") % {
            "talent": find(self.sheet.talents, self.route["talent"]).name
        }
        self.offer("stat", mark_choices(self.sheet))


def mark_choices(sheet: Sheet) -> fields.Choices:
    """The stats, each with what marking it would lead to."""
    again = _("%(stat)s (marked, so %(harm)s)")
    return [
        (
            stat.value,
            again % {"stat": stat.label, "harm": stat.harm} if sheet.marks[stat] else stat.label,
        )
        for stat in Stat
    ]
