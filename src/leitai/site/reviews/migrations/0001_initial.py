import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import leitai.site.accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contests", "0001_initial"),
        ("ladders", "0001_initial"),
        ("prizes", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Jury",
            fields=[
                (
                    "prize",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="jury",
                        serialize=False,
                        to="prizes.prize",
                    ),
                ),
                ("closed", models.BooleanField(default=False)),
                ("jurors", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "track",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="contests.track",
                    ),
                ),
                ("top", models.PositiveIntegerField(default=10, verbose_name="Teams that reach it")),
                (
                    "question",
                    models.CharField(blank=True, max_length=200, verbose_name="Question for reviewers"),
                ),
                (
                    "question_zh",
                    models.CharField(blank=True, max_length=200, verbose_name="Question in Chinese"),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("waiting", "Not started"),
                            ("running", "Under review"),
                            ("published", "Result published"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("secret", models.CharField(default=leitai.site.accounts.models.new_code, max_length=32)),
                (
                    "house",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="ladders.contender",
                    ),
                ),
                (
                    "prize",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="prizes.prize",
                    ),
                ),
                ("reviewers", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name="Choice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("for_home", models.BooleanField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="choices", to="ladders.game"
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
                        models.F("game"), models.F("reviewer"), name="one_choice_per_game_and_reviewer"
                    )
                ],
            },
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
                ("place", models.PositiveIntegerField()),
                ("points", models.FloatField(default=0)),
                ("low", models.FloatField(default=0)),
                ("high", models.FloatField(default=0)),
                (
                    "contender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="ladders.contender"
                    ),
                ),
                (
                    "review",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="reviews.review",
                    ),
                ),
            ],
            options={
                "ordering": ["place"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("review"), models.F("contender"), name="one_candidate_per_contender"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "juror",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "jury",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="votes", to="reviews.jury"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="contests.team"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(models.F("jury"), models.F("juror"), name="one_vote_per_juror")
                ],
            },
        ),
    ]
