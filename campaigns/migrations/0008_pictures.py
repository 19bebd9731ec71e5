import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0007_portraits_become_pictures'),
        ('characters', '0003_portraits_become_pictures'),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='picture',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture', verbose_name='picture'),
        ),
        migrations.AddField(
            model_name='picture',
            name='digest',
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name='picture',
            name='is_portrait',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='picture',
            name='thumbnail',
            field=models.BinaryField(default=b''),
        ),
    ]
