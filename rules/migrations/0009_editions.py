from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('rules', '0008_freeform'),
    ]

    operations = [
        migrations.CreateModel(
            name='Edition',
            fields=[
                ('system', models.CharField(max_length=20, primary_key=True, serialize=False)),
                ('stamp', models.CharField(max_length=16)),
            ],
            options={
                'default_permissions': (),
            },
        ),
    ]
