from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0015_what_refers_to_a_row_is_indexed'),
        ('characters', '0004_dated_awards_and_nominations'),
        ('game_sessions', '0011_luck_is_counted_from_an_index'),
    ]

    operations = [
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(condition=models.Q(('seat__isnull', False)), fields=['seat', 'stage'], name='roll_by_seat'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(condition=models.Q(('character__isnull', False)), fields=['character', 'seq'], name='roll_by_character'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(condition=models.Q(('threat__isnull', False)), fields=['threat', 'seq'], name='roll_by_threat'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(condition=models.Q(('pool__isnull', False)), fields=['pool', 'seq'], name='roll_by_pool'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(condition=models.Q(('target_character__isnull', False)), fields=['target_character', 'seq'], name='roll_by_target_character'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(condition=models.Q(('target_threat__isnull', False)), fields=['target_threat', 'seq'], name='roll_by_target_threat'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(condition=models.Q(('group__isnull', False)), fields=['group', 'seq'], name='roll_by_group'),
        ),
    ]
