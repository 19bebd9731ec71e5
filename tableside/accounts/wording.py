from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS

from campaigns.refusals import explain, sentence


class OurLimits(forms.ModelForm[Any]):
    """A model form that refuses long text as our trays do: on the server, and by name."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs.pop("maxlength", None)  # a browser would cut pasted text

    def full_clean(self) -> None:
        super().full_clean()
        for name, errors in self.errors.items():
            too_long = [each for each in errors.as_data() if each.code == "max_length"]
            if too_long and name != NON_FIELD_ERRORS:
                errors.clear()
                errors.append(sentence(explain(too_long[0], str(self[name].label))))
