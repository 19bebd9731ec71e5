from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Case, OuterRef, Q, Subquery, When


def find_beats(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each round reaches one cause further from the card."""
    entries = apps.get_model("campaigns", "Entry").objects.using(schema_editor.connection.alias)
    on_a_card = entries.filter(
        Q(beat__isnull=False) | Q(has_card=True),
        campaign=OuterRef("campaign"),
        seq=OuterRef("cause"),
    )
    found = Subquery(on_a_card.values(root=Case(When(beat=None, then="seq"), default="beat"))[:1])
    caused = entries.filter(cause__isnull=False).alias(found=found).filter(found__isnull=False)
    while caused.filter(Q(beat=None) | ~Q(beat=models.F("found"))).update(beat=found):
        pass


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_entries_name_their_action"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="beat",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "beat"], name="entry_by_beat"),
        ),
        migrations.RunPython(find_beats, migrations.RunPython.noop),
    ]
