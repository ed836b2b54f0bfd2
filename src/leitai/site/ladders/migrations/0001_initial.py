import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contests", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ladder",
            fields=[
                (
                    "track",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ladder",
                        serialize=False,
                        to="contests.track",
                    ),
                ),
                ("closed_days", models.FloatField(default=14.0, verbose_name="Days of the closed period")),
                ("keep", models.PositiveIntegerField(default=10, verbose_name="Models that a team keeps")),
                ("margin", models.FloatField(default=50.0, verbose_name="A rating has settled within")),
                (
                    "most_games",
                    models.PositiveIntegerField(default=300, verbose_name="Or after this many games"),
                ),
                ("replays", models.PositiveIntegerField(default=1000, verbose_name="Replays kept")),
                ("paused", models.BooleanField(default=False)),
                (
                    "planned_for",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("waiting", "Not open yet"),
                            ("open", "Open period"),
                            ("frozen", "Frozen"),
                            ("closed", "Closed period"),
                            ("over", "Last games"),
                        ],
                        max_length=10,
                    ),
                ),
                ("changes", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Contender",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60)),
                ("stored", models.CharField(blank=True, max_length=100)),
                ("retired", models.BooleanField(default=False)),
                ("rating", models.FloatField(default=1500.0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                ("timeouts", models.PositiveBigIntegerField(default=0)),
                ("final_rating", models.FloatField(null=True)),
                ("final_margin", models.FloatField(default=0)),
                ("final_games", models.PositiveIntegerField(default=0)),
                (
                    "entry",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contender",
                        to="contests.entry",
                    ),
                ),
                (
                    "track",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contenders",
                        to="contests.track",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[("live", "Live"), ("final", "Final"), ("review", "Review")], max_length=6
                    ),
                ),
                ("seed", models.BigIntegerField()),
                ("setup", models.PositiveIntegerField(null=True)),
                ("gpu", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("started", "Started"), ("done", "Done")],
                        default="waiting",
                        max_length=7,
                    ),
                ),
                ("starts", models.PositiveIntegerField(default=0)),
                ("trouble", models.TextField(blank=True)),
                ("retry_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("home_score", models.FloatField(null=True)),
                ("reports", models.JSONField(default=list)),
                ("game_name", models.CharField(blank=True, max_length=100)),
                ("setup_name", models.TextField(blank=True)),
                ("replay", models.CharField(blank=True, max_length=100)),
                (
                    "away",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="ladders.contender"
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="ladders.contender"
                    ),
                ),
                (
                    "track",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="contests.track",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="contender",
            constraint=models.UniqueConstraint(
                models.F("track"),
                models.F("name"),
                condition=models.Q(("entry", None)),
                name="one_house_agent_per_name",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["track", "purpose", "finished_at"], name="ladders_gam_track_i_34ba3a_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["state", "gpu", "id"], name="ladders_gam_state_73f73c_idx"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("replay__gt", "")), fields=["track", "purpose", "id"], name="kept_replays"
            ),
        ),
    ]
