import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("problems", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Rejudge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("whole_problem", models.BooleanField(default=True)),
                ("automatic", models.BooleanField(default=True)),
                ("finished", models.BooleanField(default=False)),
                (
                    "started_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rejudges",
                        to="problems.version",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Judgement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts", models.PositiveIntegerField(default=0)),
                ("verdict", models.CharField(blank=True, max_length=3)),
                ("reason_en", models.TextField(blank=True)),
                ("reason_zh", models.TextField(blank=True)),
                ("public_score", models.FloatField(null=True)),
                ("public_metrics", models.JSONField(default=dict)),
                ("charts", models.JSONField(default=list)),
                ("public_replicates", models.BinaryField(default=b"")),
                ("private_score", models.FloatField(null=True)),
                ("private_metrics", models.JSONField(default=dict)),
                ("private_replicates", models.BinaryField(default=b"")),
                ("seconds", models.FloatField(default=0)),
                ("memory_mb", models.FloatField(default=0)),
                ("detail", models.TextField(blank=True)),
                ("parts", models.JSONField(default=list)),
                ("log", models.TextField(blank=True)),
                (
                    "version",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="problems.version",
                    ),
                ),
                (
                    "rejudge",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="judgements",
                        to="submissions.rejudge",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("trial", models.BooleanField(default=False)),
                ("scope", models.CharField(blank=True, max_length=100)),
                ("listed", models.BooleanField(default=True)),
                ("released", models.BooleanField(default=False)),
                ("resamples", models.PositiveIntegerField(default=0)),
                ("upload", models.CharField(max_length=100)),
                ("filename", models.CharField(max_length=200)),
                ("size", models.PositiveBigIntegerField()),
                ("sha256", models.CharField(max_length=64)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("voided", models.BooleanField(default=False)),
                ("void_reason", models.CharField(blank=True, max_length=300)),
                ("verdict", models.CharField(blank=True, max_length=3)),
                ("public_score", models.FloatField(null=True)),
                ("private_score", models.FloatField(null=True)),
                (
                    "judgement",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="submissions.judgement",
                    ),
                ),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="problems.problem",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="judgement",
            name="submission",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="judgements",
                to="submissions.submission",
            ),
        ),
        migrations.CreateModel(
            name="Fault",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("count", models.PositiveIntegerField(default=0)),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="problems.problem"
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
                (
                    "latest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="submissions.submission",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(fields=["user", "problem", "id"], name="submissions_user_id_870da8_idx"),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(fields=["user", "created_at"], name="submissions_user_id_6a1f53_idx"),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(fields=["verdict", "id"], name="submissions_verdict_21d921_idx"),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(fields=["problem", "verdict", "id"], name="submissions_problem_4d6656_idx"),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                condition=models.Q(("listed", True)), fields=["id"], name="listed_submissions"
            ),
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                condition=models.Q(("listed", True)), fields=["problem", "id"], name="listed_by_problem"
            ),
        ),
        migrations.AddIndex(
            model_name="judgement",
            index=models.Index(fields=["rejudge", "verdict"], name="submissions_rejudge_3f8380_idx"),
        ),
        migrations.AddConstraint(
            model_name="fault",
            constraint=models.UniqueConstraint(
                models.F("user"), models.F("problem"), name="one_fault_per_user_and_problem"
            ),
        ),
    ]
