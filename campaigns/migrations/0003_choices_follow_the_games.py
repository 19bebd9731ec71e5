import campaigns.games
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0002_initial'),
    ]

    operations = [
        migrations.AlterField(
            model_name='campaign',
            name='edition',
            field=models.CharField(choices=campaigns.games.editions, default='grimwild-1.4', max_length=40, verbose_name='game'),
        ),
    ]
