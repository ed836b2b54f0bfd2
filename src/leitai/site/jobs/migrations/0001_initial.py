import uuid

import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("host", models.CharField(max_length=255)),
                ("pid", models.PositiveIntegerField()),
                ("gpu", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("seen_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("identity", models.UUIDField(default=uuid.uuid4)),
                ("function", models.CharField(max_length=200)),
                ("arguments", models.JSONField(default=list)),
                ("subject", models.CharField(blank=True, db_index=True, max_length=100)),
                ("owner", models.CharField(blank=True, max_length=100)),
                ("turn", models.PositiveIntegerField()),
                ("gpu", models.BooleanField(default=False)),
                ("worker", models.CharField(blank=True, max_length=100)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("due_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
            ],
            options={
                "indexes": [
                    models.Index(fields=["worker", "turn", "id"], name="jobs_job_worker_e0059d_idx"),
                    models.Index(fields=["gpu", "worker", "turn", "id"], name="jobs_job_gpu_6758d9_idx"),
                    models.Index(fields=["owner", "turn"], name="jobs_job_owner_8e978b_idx"),
                ],
            },
        ),
    ]
