from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reviews", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="watch_seconds",
            field=models.PositiveIntegerField(default=20, verbose_name="Seconds to watch before choosing"),
        ),
    ]
