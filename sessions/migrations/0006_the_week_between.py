import campaigns.models.tracked
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0009_the_week_between'),
        ('game_sessions', '0005_pictures'),
    ]

    operations = [
        migrations.AddField(
            model_name='gamesession',
            name='on',
            field=models.DateField(blank=True, null=True, verbose_name='date'),
        ),
        migrations.AddField(
            model_name='gamesession',
            name='place',
            field=models.CharField(blank=True, max_length=500, verbose_name='place'),
        ),
        migrations.AddField(
            model_name='gamesession',
            name='published',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='gamesession',
            name='repeats',
            field=models.BooleanField(default=False, verbose_name='repeat'),
        ),
        migrations.AddField(
            model_name='gamesession',
            name='secret_title',
            field=models.CharField(blank=True, max_length=120, verbose_name='secret title'),
        ),
        migrations.AddField(
            model_name='gamesession',
            name='write_up',
            field=models.CharField(blank=True, max_length=50000, verbose_name='write-up'),
        ),
        migrations.AddField(
            model_name='roll',
            name='starred',
            field=models.BooleanField(default=False, verbose_name='star'),
        ),
        migrations.CreateModel(
            name='Answer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('removed', models.BooleanField(default=False)),
                ('says', models.CharField(choices=[('in', 'I’m in'), ('maybe', 'Maybe'), ('out', 'Can’t')], max_length=8, verbose_name='answer')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.seat')),
                ('session', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='game_sessions.gamesession')),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('removed', False)), fields=('session', 'seat'), name='one_answer')],
            },
            bases=(campaigns.models.tracked.Labelled, models.Model),
        ),
    ]
