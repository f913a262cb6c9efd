from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('maps', '0006_tokens_know_their_line'),
    ]

    operations = [
        migrations.AddField(
            model_name='token',
            name='emblem',
            field=models.CharField(blank=True, default='', max_length=40),
        ),
    ]
