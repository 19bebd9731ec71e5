import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_portraits_become_pictures"),
        ("characters", "0002_a_secret_with_the_gm"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="character",
                    name="portrait",
                    field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="campaigns.picture"),
                ),
                migrations.DeleteModel(name="Portrait"),
            ]
        ),
    ]
