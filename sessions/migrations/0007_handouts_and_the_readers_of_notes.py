import campaigns.models.tracked
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0008_pictures'),
        ('game_sessions', '0006_the_week_between'),
    ]

    operations = [
        migrations.AddField(
            model_name='note',
            name='data',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='note',
            name='gm_text',
            field=models.CharField(blank=True, max_length=50000, verbose_name='GM’s half'),
        ),
        migrations.CreateModel(
            name='Handout',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('data', models.JSONField(default=dict)),
                ('removed', models.BooleanField(default=False)),
                ('on_screens', models.BooleanField(default=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('note', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='game_sessions.note')),
                ('picture', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture', verbose_name='picture')),
            ],
            options={
                'abstract': False,
            },
            bases=(campaigns.models.tracked.Labelled, models.Model),
        ),
    ]
