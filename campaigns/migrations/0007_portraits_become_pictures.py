import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """The model moves here, and takes over the table that holds the portraits."""

    dependencies = [
        ("campaigns", "0006_changes_say_what_was_relied_on"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Picture",
                    fields=[
                        ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                        ("image", models.BinaryField()),
                        ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign")),
                    ],
                    options={"db_table": "characters_portrait"},
                    bases=(models.Model,),
                ),
            ]
        ),
    ]
