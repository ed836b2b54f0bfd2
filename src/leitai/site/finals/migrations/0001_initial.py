import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contests", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Finals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("top", models.PositiveIntegerField(default=20, verbose_name="Teams invited to the review")),
                ("finalists", models.PositiveIntegerField(default=10, verbose_name="Finalists")),
                ("deadline", models.DateTimeField(verbose_name="Code and slides are due by")),
                ("board_weight", models.FloatField(default=50, verbose_name="Weight of the leaderboard")),
                ("review_weight", models.FloatField(default=20, verbose_name="Weight of the review")),
                ("defence_weight", models.FloatField(default=30, verbose_name="Weight of the defence")),
                ("rubrics", models.JSONField(default=dict)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("waiting", "Not begun"),
                            ("review", "Review"),
                            ("defence", "Defence"),
                            ("done", "Decided"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                (
                    "contest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finals",
                        to="contests.contest",
                    ),
                ),
                (
                    "phase",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="contests.phase",
                        verbose_name="Leaderboard",
                    ),
                ),
                ("reviewers", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name="Candidate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("active", models.BooleanField(default=True)),
                ("finalist", models.BooleanField(default=False)),
                ("own_deadline", models.DateTimeField(null=True)),
                ("files", models.JSONField(default=dict)),
                (
                    "team",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidate",
                        to="contests.team",
                    ),
                ),
                (
                    "finals",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="finals.finals",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("waiting", "Not begun"),
                            ("review", "Review"),
                            ("defence", "Defence"),
                            ("done", "Decided"),
                        ],
                        max_length=8,
                    ),
                ),
                ("points", models.JSONField()),
                ("comment", models.TextField(blank=True)),
                (
                    "candidate",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="finals.candidate",
                    ),
                ),
                (
                    "reviewer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("candidate"),
                        models.F("reviewer"),
                        models.F("stage"),
                        name="one_mark_per_stage",
                    )
                ],
            },
        ),
    ]
