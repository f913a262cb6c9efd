import django.db.models.deletion
import tabletop.campaigns.models
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0003_design'),
    ]

    operations = [
        migrations.CreateModel(
            name='Backdrop',
            fields=[
                ('id', models.CharField(default=tabletop.campaigns.models.new_id, editable=False, max_length=16, primary_key=True, serialize=False)),
                ('order', models.BigIntegerField(default=tabletop.campaigns.models.next_order)),
                ('mood', models.CharField(blank=True, max_length=20)),
                ('picture', models.CharField(blank=True, max_length=16)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'abstract': False,
            },
        ),
    ]
