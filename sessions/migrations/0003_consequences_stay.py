from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('game_sessions', '0002_choices_follow_the_games'),
    ]

    operations = [
        migrations.AddField(
            model_name='roll',
            name='half_moves',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name='roll',
            name='stage',
            field=models.CharField(choices=[('open', 'Open'), ('locked', 'Locked'), ('owed', 'Owed'), ('past', 'Past'), ('closed', 'Closed')], default='closed', max_length=8),
        ),
    ]
