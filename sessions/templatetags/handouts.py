from collections.abc import Iterable

from django import template

from campaigns.table import Table

register = template.Library()


@register.filter
def names_at(seats: Iterable[int], table: Table) -> str:
    return ", ".join(table.seats[seat].name for seat in seats)
