from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0003_choices_follow_the_games'),
    ]

    operations = [
        migrations.RemoveField(
            model_name='campaign',
            name='allowances',
        ),
        migrations.AddField(
            model_name='change',
            name='version',
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name='entry',
            name='action',
            field=models.CharField(blank=True, max_length=60),
        ),
    ]
