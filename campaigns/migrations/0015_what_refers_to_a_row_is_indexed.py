from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0014_history_is_read_by_kind'),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name='entry',
            name='entry_by_cause',
        ),
        migrations.RemoveIndex(
            model_name='entry',
            name='entry_by_subject',
        ),
        migrations.RemoveIndex(
            model_name='entry',
            name='entry_by_beat',
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['campaign', 'cause', 'seq'], name='entry_by_cause'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['campaign', 'beat', 'seq'], name='entry_by_beat'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['campaign', 'subject', 'seq'], name='entry_by_subject'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(condition=models.Q(('seat__isnull', False)), fields=['seat', 'seq'], name='entry_by_seat'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(condition=models.Q(('for_seat__isnull', False)), fields=['for_seat', 'seq'], name='entry_by_for_seat'),
        ),
    ]
