from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('evening', '0004_folders_and_attachments'),
    ]

    operations = [
        migrations.AddField(
            model_name='rollrequest',
            name='action',
            field=models.TextField(default='check'),
        ),
    ]
