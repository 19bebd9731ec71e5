from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0008_pictures'),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='pitch',
            field=models.CharField(blank=True, max_length=500, verbose_name='pitch'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='repeat_at',
            field=models.DateTimeField(blank=True, null=True, verbose_name='next night to plan'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='repeat_place',
            field=models.CharField(blank=True, max_length=500, verbose_name='usual place'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='repeat_timed',
            field=models.BooleanField(default=True, verbose_name='time of day'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='repeat_weeks',
            field=models.PositiveSmallIntegerField(default=0, verbose_name='weeks between games'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='time_zone',
            field=models.CharField(blank=True, max_length=64, verbose_name='time zone'),
        ),
        migrations.AddField(
            model_name='seat',
            name='calendar_token',
            field=models.CharField(blank=True, db_index=True, max_length=40),
        ),
    ]
