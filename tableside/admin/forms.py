"""What every form of the panel has in common."""

from functools import cached_property
from typing import Any

from django import forms

from tableside.accounts.wording import OurLimits


class PageForm(OurLimits):
    """Saves only what was changed on its page, however long that page has been open.

    The page carries what each field held when it was drawn. A field that comes back the same is
    cleaned as whatever is stored now. A sender that carries nothing is compared with that instead.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.untouched: set[str] = set()
        for name, field in self.fields.items():
            if self.instance.pk and not field.disabled:
                drawn = self.data.get(self.add_initial_prefix(name))
                field.show_hidden_initial = not self.is_bound or drawn is not None
                sent = field.widget.value_from_datadict(
                    self.data, self.files, self.add_prefix(name)
                )
                if drawn == ("" if sent is None else str(sent)):
                    self.untouched.add(name)

    @cached_property
    def changed_data(self) -> list[str]:
        return [name for name in super().changed_data if name not in self.untouched]

    def full_clean(self) -> None:
        # Django cleans a disabled field as its stored value. Drawn again, it must still be open.
        untouched: list[forms.Field] = [self.fields[name] for name in self.untouched]
        for field in untouched:
            field.disabled = True
        super().full_clean()
        for field in untouched:
            field.disabled = False
