from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('characters', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='character',
            name='secret',
            field=models.CharField(blank=True, max_length=50000, verbose_name='secret'),
        ),
    ]
