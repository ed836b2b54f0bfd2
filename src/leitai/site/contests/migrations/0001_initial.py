import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("problems", "0001_initial"),
        ("submissions", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField(max_length=80, unique=True, verbose_name="Short name")),
                ("title", models.CharField(max_length=200, verbose_name="Title")),
                ("title_zh", models.CharField(blank=True, max_length=200, verbose_name="Title in Chinese")),
                ("description", models.TextField(blank=True, verbose_name="Description")),
                ("description_zh", models.TextField(blank=True, verbose_name="Description in Chinese")),
                ("rules", models.TextField(blank=True, verbose_name="Rules")),
                ("rules_zh", models.TextField(blank=True, verbose_name="Rules in Chinese")),
                ("timezone", models.CharField(default="UTC", max_length=60, verbose_name="Time zone")),
                ("published", models.BooleanField(default=False)),
                ("demonstration", models.BooleanField(default=False)),
                (
                    "counts",
                    models.CharField(
                        choices=[
                            ("best", "The one with the best public score"),
                            ("latest", "The latest one that has a score"),
                            ("chosen", "The one that the team chooses, or else its best"),
                        ],
                        default="best",
                        max_length=10,
                        verbose_name="Submission that counts",
                    ),
                ),
                ("team_size", models.PositiveIntegerField(default=1, verbose_name="Largest team")),
                (
                    "teams_until",
                    models.DateTimeField(blank=True, null=True, verbose_name="Teams can change until"),
                ),
                (
                    "approve_teams",
                    models.BooleanField(default=False, verbose_name="An organiser approves each team"),
                ),
                (
                    "approve_entrants",
                    models.BooleanField(default=False, verbose_name="An organiser admits each entrant"),
                ),
                (
                    "verify_identity",
                    models.BooleanField(default=False, verbose_name="Entrants must prove their identity"),
                ),
                ("questions", models.JSONField(blank=True, default=list)),
                (
                    "discussion",
                    models.BooleanField(
                        default=True, verbose_name="Its problems can be discussed while it runs"
                    ),
                ),
                (
                    "practice",
                    models.BooleanField(
                        default=False, verbose_name="Its problems open for practice when it ends"
                    ),
                ),
                (
                    "end",
                    models.DateTimeField(
                        blank=True, null=True, verbose_name="End, if later than the last phase"
                    ),
                ),
                ("starts_at", models.DateTimeField(null=True)),
                ("ends_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="LoadedContest",
            fields=[
                ("slug", models.CharField(max_length=80, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Row",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "view",
                    models.CharField(
                        choices=[
                            ("public", "Public scores"),
                            ("frozen", "Public scores at the freeze"),
                            ("private", "Final scores"),
                        ],
                        max_length=7,
                    ),
                ),
                ("key", models.CharField(max_length=80)),
                ("score", models.FloatField()),
                ("low", models.FloatField(null=True)),
                ("high", models.FloatField(null=True)),
                ("p_value", models.FloatField(null=True)),
                ("uploaded_at", models.DateTimeField()),
                ("scores", models.JSONField()),
                ("submissions", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Phase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="Name")),
                ("name_zh", models.CharField(blank=True, max_length=100, verbose_name="Name in Chinese")),
                ("start", models.DateTimeField(verbose_name="Start")),
                ("end", models.DateTimeField(blank=True, null=True, verbose_name="End")),
                (
                    "per_day",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="Attempts a day"),
                ),
                ("total", models.PositiveIntegerField(blank=True, null=True, verbose_name="Attempts in all")),
                (
                    "shared_limits",
                    models.BooleanField(default=False, verbose_name="Its problems share these attempts"),
                ),
                (
                    "requires_score",
                    models.FloatField(blank=True, null=True, verbose_name="Score needed there"),
                ),
                ("freeze", models.DateTimeField(blank=True, null=True, verbose_name="Freeze the board at")),
                (
                    "release",
                    models.DateTimeField(blank=True, null=True, verbose_name="Release the final scores at"),
                ),
                ("released", models.BooleanField(default=False)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="phases",
                        to="contests.contest",
                    ),
                ),
                (
                    "requires",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="contests.phase",
                        verbose_name="Needs a score in",
                    ),
                ),
            ],
            options={
                "ordering": ["start", "id"],
            },
        ),
        migrations.CreateModel(
            name="Download",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("stored", models.CharField(max_length=100)),
                ("size", models.PositiveBigIntegerField()),
                (
                    "phase",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="downloads",
                        to="contests.phase",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Replicates",
            fields=[
                (
                    "row",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="replicates",
                        serialize=False,
                        to="contests.row",
                    ),
                ),
                ("packed", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="row",
            name="phase",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rows",
                to="contests.phase",
            ),
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("folded_name", models.TextField()),
                ("founded", models.BooleanField(default=False)),
                ("proposed_name", models.CharField(blank=True, max_length=60)),
                ("withdrawn", models.BooleanField(default=False)),
                ("disqualification", models.CharField(blank=True, max_length=300)),
                (
                    "bar",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("disqualified", "Disqualified"),
                            ("withdrawn", "Withdrawn"),
                            ("staff", "No prizes"),
                            ("unverified", "Not verified"),
                            ("incomplete", "Details missing"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="teams",
                        to="contests.contest",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="row",
            name="team",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="rows", to="contests.team"
            ),
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                ("admitted", models.BooleanField(default=True)),
                ("staff", models.BooleanField(default=False)),
                ("details", models.JSONField(default=dict)),
                (
                    "identity",
                    models.CharField(
                        choices=[
                            ("missing", "No evidence yet"),
                            ("pending", "Waiting for an organiser"),
                            ("verified", "Verified"),
                            ("rejected", "Not accepted"),
                        ],
                        default="missing",
                        max_length=10,
                    ),
                ),
                ("identity_note", models.CharField(blank=True, max_length=300)),
                ("evidence", models.CharField(blank=True, max_length=100)),
                ("evidence_name", models.CharField(blank=True, max_length=200)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="contests.contest",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="contests.team",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Clarification",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.TextField(max_length=10000, verbose_name="Your question")),
                ("answer", models.TextField(blank=True, max_length=10000, verbose_name="Answer")),
                ("public", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "asker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clarifications",
                        to="contests.team",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Allowance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("minutes", models.PositiveIntegerField(default=0)),
                ("attempts", models.PositiveIntegerField(default=0)),
                (
                    "phase",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="allowances",
                        to="contests.phase",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="allowances",
                        to="contests.team",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TeamInvitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="contests.team",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Track",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("weight", models.FloatField(default=1, verbose_name="Weight")),
                (
                    "per_day",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="Attempts a day"),
                ),
                ("total", models.PositiveIntegerField(blank=True, null=True, verbose_name="Attempts in all")),
                ("ranking", models.CharField(default="score", max_length=40)),
                ("higher_is_better", models.BooleanField(default=True)),
                ("percentage", models.BooleanField(default=True)),
                (
                    "phase",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tracks",
                        to="contests.phase",
                    ),
                ),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tracks",
                        to="problems.problem",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "submission",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="entry",
                        serialize=False,
                        to="submissions.submission",
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("fingerprint", models.CharField(max_length=64)),
                ("chosen", models.BooleanField(default=False)),
                ("granted", models.BooleanField(default=False)),
                ("settled", models.BooleanField(default=False)),
                ("refunded", models.BooleanField(default=False)),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="contests.team",
                    ),
                ),
                (
                    "track",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="contests.track",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="phase",
            constraint=models.UniqueConstraint(
                models.F("contest"), models.F("name"), name="one_phase_per_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="download",
            constraint=models.UniqueConstraint(
                models.F("phase"), models.F("name"), name="one_download_per_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(
                models.F("contest"), models.F("folded_name"), name="one_team_per_name"
            ),
        ),
        migrations.AddIndex(
            model_name="row",
            index=models.Index(fields=["phase", "view", "key"], name="contests_ro_phase_i_692c20_idx"),
        ),
        migrations.AddConstraint(
            model_name="row",
            constraint=models.UniqueConstraint(
                models.F("team"), models.F("phase"), models.F("view"), name="one_row_per_team_and_board"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                models.F("contest"), models.F("user"), name="one_entrant_per_user"
            ),
        ),
        migrations.AddConstraint(
            model_name="allowance",
            constraint=models.UniqueConstraint(
                models.F("team"), models.F("phase"), name="one_allowance_per_team_and_phase"
            ),
        ),
        migrations.AddConstraint(
            model_name="teaminvitation",
            constraint=models.UniqueConstraint(
                models.F("team"), models.F("user"), name="one_invitation_per_team_and_user"
            ),
        ),
        migrations.AddConstraint(
            model_name="track",
            constraint=models.UniqueConstraint(
                models.F("phase"), models.F("problem"), name="one_track_per_phase_and_problem"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["track", "team", "created_at"], name="contests_en_track_i_fcf829_idx"),
        ),
    ]
