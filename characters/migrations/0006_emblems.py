from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('characters', '0005_temper'),
    ]

    operations = [
        migrations.AddField(
            model_name='character',
            name='emblem',
            field=models.CharField(blank=True, default='', max_length=40),
        ),
        migrations.AddField(
            model_name='character',
            name='origin',
            field=models.CharField(blank=True, default='', max_length=16),
        ),
    ]
