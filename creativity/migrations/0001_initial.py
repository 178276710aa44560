import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("brain", "0003_mind_entropy"),
        ("profiles", "0003_teams_and_own_memory"),
        ("tenants", "0002_key_avatar"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Collision",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("key", models.CharField(max_length=64)),
                ("structural", models.FloatField()),
                ("functional", models.FloatField()),
                ("abstract", models.FloatField()),
                ("score", models.FloatField()),
                ("pairs", models.JSONField()),
                (
                    "source",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="brain.domain"),
                ),
                (
                    "target",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="brain.domain"),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        default=brainhub.tenants.scope.scoped_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tenants.tenant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("collided", "Collided"),
                            ("too_near", "Too near"),
                            ("too_far", "Too far"),
                            ("cancelled", "Cancelled"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=16,
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="brain.domain"),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        default=brainhub.tenants.scope.scoped_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tenants.tenant",
                    ),
                ),
                (
                    "collision",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="creativity.collision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("add", "Add a relation"),
                            ("remove", "Remove a relation"),
                            ("drop", "Remove a concept"),
                            ("rename", "Rename or merge a concept"),
                            ("purpose", "Say what a concept is for"),
                            ("level", "Set a concept's level, from 1 to 5"),
                        ],
                        max_length=8,
                    ),
                ),
                ("concept", models.CharField(max_length=100)),
                ("kind", models.CharField(blank=True, max_length=16)),
                ("value", models.CharField(blank=True, max_length=100)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="map_corrections", to="brain.domain"
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        default=brainhub.tenants.scope.scoped_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tenants.tenant",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DomainMap",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("inputs", models.CharField(max_length=64)),
                ("content", models.JSONField()),
                ("size", models.PositiveIntegerField(default=0)),
                ("signature", models.BinaryField()),
                ("encoder", models.CharField(max_length=200)),
                ("texts", models.JSONField(default=list)),
                ("vectors", models.BinaryField(default=b"")),
                ("built_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "domain",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="map", to="brain.domain"
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        default=brainhub.tenants.scope.scoped_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tenants.tenant",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Idea",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "method",
                    models.CharField(
                        choices=[("collision", "Collision"), ("single", "One domain"), ("random", "Random pair")],
                        default="collision",
                        max_length=16,
                    ),
                ),
                ("text", models.TextField()),
                ("claim", models.TextField()),
                ("experiment", models.TextField(blank=True)),
                ("worded_by", models.CharField(blank=True, max_length=200)),
                ("domains", models.JSONField()),
                ("mechanism", models.JSONField()),
                ("pairs", models.JSONField()),
                ("citations", models.JSONField()),
                ("level", models.PositiveSmallIntegerField()),
                ("relevance", models.FloatField()),
                ("encoder", models.CharField(max_length=200)),
                ("vector", models.BinaryField()),
                (
                    "flaw",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("known", "Known already"),
                            ("repeated", "Like an earlier idea"),
                            ("against_belief", "Against a held belief"),
                            ("against_boundary", "Against a boundary"),
                            ("ungrounded", "Not grounded in both domains"),
                        ],
                        max_length=16,
                    ),
                ),
                ("flaw_detail", models.TextField(blank=True)),
                (
                    "attempt",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ideas",
                        to="creativity.attempt",
                    ),
                ),
                (
                    "insight",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="ideas",
                        to="brain.insight",
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        default=brainhub.tenants.scope.scoped_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tenants.tenant",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("model", models.CharField(blank=True, max_length=200)),
                ("novelty", models.PositiveSmallIntegerField()),
                ("usefulness", models.PositiveSmallIntegerField()),
                ("feasibility", models.PositiveSmallIntegerField()),
                (
                    "idea",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="ratings", to="creativity.idea"
                    ),
                ),
                (
                    "rater",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tenants.enduser"
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        default=brainhub.tenants.scope.scoped_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tenants.tenant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("problem", models.TextField()),
                ("problem_key", models.CharField(default="", max_length=32)),
                ("grounds", models.CharField(blank=True, max_length=64)),
                (
                    "origin",
                    models.CharField(
                        choices=[("asked", "Asked for"), ("chat", "From a conversation"), ("dream", "Dreamed")],
                        default="asked",
                        max_length=8,
                    ),
                ),
                ("public", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                            ("failed", "Failed"),
                        ],
                        default="running",
                        max_length=16,
                    ),
                ),
                ("entropy", models.FloatField()),
                ("job_id", models.UUIDField(null=True)),
                ("note", models.TextField(blank=True)),
                (
                    "avatar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="idea_runs", to="profiles.avatar"
                    ),
                ),
                (
                    "end_user",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tenants.enduser"
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        default=brainhub.tenants.scope.scoped_tenant_id,
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tenants.tenant",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="idea",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="ideas", to="creativity.run"
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="attempts", to="creativity.run"
            ),
        ),
        migrations.AddConstraint(
            model_name="collision",
            constraint=models.UniqueConstraint(fields=("tenant", "key"), name="one_collision"),
        ),
        migrations.AddConstraint(
            model_name="collision",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="creativity_collision_policy"),
        ),
        migrations.AddConstraint(
            model_name="correction",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="creativity_correction_policy"),
        ),
        migrations.AddConstraint(
            model_name="domainmap",
            constraint=brainhub.tenants.isolation.TenantPolicy(directory=True, name="creativity_domainmap_policy"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                fields=("idea", "rater", "model"), name="one_rating_a_rater", nulls_distinct=False
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="creativity_rating_policy"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="creativity_run_policy"),
        ),
        migrations.AddConstraint(
            model_name="idea",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="creativity_idea_policy"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("run", "source"), name="one_attempt_a_domain"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="creativity_attempt_policy"),
        ),
    ]
