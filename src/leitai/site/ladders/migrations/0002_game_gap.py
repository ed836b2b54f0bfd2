from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ladders", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="gap",
            field=models.FloatField(default=0),
        ),
    ]
