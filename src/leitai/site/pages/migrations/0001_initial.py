from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Options",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="Leitai", max_length=40, verbose_name="Name of the site")),
                ("welcome", models.TextField(blank=True, max_length=5000, verbose_name="Welcome text")),
                (
                    "registration",
                    models.CharField(
                        choices=[
                            ("open", "Open to all"),
                            ("invitation", "By invitation"),
                            ("closed", "Closed: organisers add every user"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="Registration",
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=60, verbose_name="Time zone")),
                (
                    "uploads_per_minute",
                    models.PositiveIntegerField(default=60, verbose_name="Uploads per user and minute"),
                ),
                (
                    "posts_per_minute",
                    models.PositiveIntegerField(default=6, verbose_name="Posts per user and minute"),
                ),
            ],
        ),
    ]
