import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("problems", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "problem",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="tally",
                        serialize=False,
                        to="problems.problem",
                    ),
                ),
                ("entrants", models.PositiveIntegerField(default=0)),
                ("winners", models.JSONField(default=list)),
                ("worth", models.JSONField(default=list)),
                ("revision", models.CharField(blank=True, max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="standing",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("units", models.BigIntegerField(default=0)),
            ],
            options={
                "indexes": [models.Index(fields=["-units", "user"], name="achievement_units_b23f91_idx")],
            },
        ),
        migrations.CreateModel(
            name="Best",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("submission_id", models.BigIntegerField()),
                ("uploaded_at", models.DateTimeField()),
                ("score", models.FloatField()),
                ("shortfall", models.FloatField()),
                ("level", models.PositiveSmallIntegerField()),
                ("reached", models.JSONField(default=list)),
                (
                    "problem",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bests",
                        to="problems.problem",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bests",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["problem", "shortfall", "uploaded_at", "submission_id"],
                        name="achievement_problem_0f4540_idx",
                    ),
                    models.Index(fields=["problem", "level", "user"], name="achievement_problem_0a9f41_idx"),
                    models.Index(fields=["user", "level", "problem"], name="achievement_user_id_80b63f_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "problem"), name="one_best_per_problem")
                ],
            },
        ),
    ]
