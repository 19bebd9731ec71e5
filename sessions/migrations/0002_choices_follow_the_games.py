from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('game_sessions', '0001_initial'),
    ]

    operations = [
        migrations.AlterField(
            model_name='roll',
            name='card',
            field=models.CharField(max_length=10),
        ),
    ]
