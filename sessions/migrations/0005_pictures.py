import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0008_pictures'),
        ('game_sessions', '0004_scenes'),
    ]

    operations = [
        migrations.AddField(
            model_name='note',
            name='picture',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture', verbose_name='picture'),
        ),
        migrations.AddField(
            model_name='pool',
            name='picture',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture', verbose_name='picture'),
        ),
        migrations.AddField(
            model_name='prep',
            name='picture',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture', verbose_name='picture'),
        ),
        migrations.AddField(
            model_name='scene',
            name='picture',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture', verbose_name='picture'),
        ),
        migrations.AddField(
            model_name='threat',
            name='picture',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture', verbose_name='picture'),
        ),
    ]
