import campaigns.models.tracked
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0005_entries_know_their_beat'),
        ('game_sessions', '0003_consequences_stay'),
    ]

    operations = [
        migrations.AlterField(
            model_name='prep',
            name='kind',
            field=models.CharField(choices=[('monster', 'Monster'), ('battleground', 'Battleground'), ('faction', 'Faction'), ('crucible', 'Crucible'), ('threat', 'Threat')], max_length=12),
        ),
        migrations.CreateModel(
            name='Scene',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('data', models.JSONField(default=dict)),
                ('removed', models.BooleanField(default=False)),
                ('hidden', models.BooleanField(default=False)),
                ('title', models.CharField(max_length=120, verbose_name='title')),
                ('read_aloud', models.CharField(blank=True, max_length=50000, verbose_name='words to read aloud')),
                ('notes', models.CharField(blank=True, max_length=50000, verbose_name='notes')),
                ('position', models.IntegerField(default=0)),
                ('stage', models.CharField(choices=[('waiting', 'Waiting'), ('playing', 'Playing'), ('played', 'Played')], default='waiting', max_length=8)),
                ('began_in', models.PositiveIntegerField(blank=True, null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('session', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='game_sessions.gamesession')),
            ],
            options={
                'indexes': [models.Index(fields=['campaign', 'stage'], name='scene_by_stage')],
            },
            bases=(campaigns.models.tracked.Labelled, models.Model),
        ),
    ]
