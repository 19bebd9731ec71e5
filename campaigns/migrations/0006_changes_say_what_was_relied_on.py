from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0005_entries_know_their_beat'),
    ]

    operations = [
        migrations.AlterField(
            model_name='change',
            name='op',
            field=models.CharField(choices=[('add', 'Add'), ('remove', 'Remove'), ('set', 'Set'), ('rely', 'Rely')], max_length=6),
        ),
    ]
