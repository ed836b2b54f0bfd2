import django.db.models.deletion
from django.db import migrations, models

import leitai.site.accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contests", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Prize",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="Name")),
                ("name_zh", models.CharField(blank=True, max_length=100, verbose_name="Name in Chinese")),
                ("reward", models.CharField(blank=True, max_length=200, verbose_name="Reward")),
                ("first", models.PositiveIntegerField(blank=True, null=True, verbose_name="From place")),
                ("last", models.PositiveIntegerField(blank=True, null=True, verbose_name="To place")),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prizes",
                        to="contests.contest",
                    ),
                ),
                (
                    "phase",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contests.phase",
                        verbose_name="Decided by",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=leitai.site.accounts.models.new_code, max_length=32, unique=True
                    ),
                ),
                ("place", models.PositiveIntegerField(null=True)),
                ("wording", models.JSONField()),
                ("issued_at", models.DateTimeField(auto_now_add=True)),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="awards",
                        to="contests.contest",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="awards", to="contests.team"
                    ),
                ),
                (
                    "prize",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="awards",
                        to="prizes.prize",
                    ),
                ),
            ],
            options={
                "ordering": ["prize", "place", "id"],
            },
        ),
    ]
