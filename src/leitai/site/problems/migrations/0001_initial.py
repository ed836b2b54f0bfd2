import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="LoadedExample",
            fields=[
                ("name", models.CharField(max_length=80, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Problem",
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
                ("tag_text", models.TextField(blank=True)),
                ("published", models.BooleanField(default=False)),
                ("demonstration", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("excellent", models.FloatField(default=95, verbose_name="Excellent from")),
                ("expected", models.FloatField(default=80, verbose_name="Expected from")),
                ("passing", models.FloatField(default=60, verbose_name="Pass from")),
                ("pool_a", models.PositiveIntegerField(default=300, verbose_name="Pool A")),
                ("pool_b", models.PositiveIntegerField(default=200, verbose_name="Pool B")),
                ("pool_c", models.PositiveIntegerField(default=100, verbose_name="Pool C")),
                ("rules", models.JSONField(default=dict)),
                ("metric", models.CharField(blank=True, max_length=100)),
                ("higher_is_better", models.BooleanField(default=True)),
                ("percentage", models.BooleanField(default=True)),
                ("has_samples", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="problems",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("rules", models.JSONField()),
                ("data", models.CharField(max_length=100)),
                ("digest", models.CharField(max_length=64)),
                ("size", models.PositiveBigIntegerField()),
                ("pins", models.TextField(blank=True)),
                ("seed", models.CharField(max_length=40)),
                ("higher_is_better", models.BooleanField()),
                ("percentage", models.BooleanField()),
                ("has_samples", models.BooleanField()),
                ("files", models.JSONField(default=dict)),
                ("remarks", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="problems.problem",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="problem",
            name="version",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="problems.version",
            ),
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=300)),
                ("stored", models.CharField(max_length=100)),
                ("size", models.PositiveBigIntegerField()),
                ("is_folder", models.BooleanField(default=False)),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attachments",
                        to="problems.problem",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("problem"), models.F("name"), name="one_attachment_per_name"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Statement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(blank=True, max_length=20)),
                ("text", models.TextField()),
                (
                    "problem",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="statements",
                        to="problems.problem",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("problem"), models.F("language"), name="one_statement_per_language"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(
                models.F("problem"), models.F("number"), name="one_version_per_number"
            ),
        ),
    ]
