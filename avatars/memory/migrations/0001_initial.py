import uuid

import django.contrib.postgres.indexes
import django.db.models.deletion
import django.db.models.functions.comparison
import django.utils.timezone
import pgvector.django.halfvec
import pgvector.django.indexes
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("profiles", "0003_teams_and_own_memory"),
        ("tenants", "0002_key_avatar"),
    ]

    operations = [
        migrations.CreateModel(
            name="Episode",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("conversation_id", models.UUIDField(db_index=True, null=True)),
                ("message_id", models.CharField(max_length=255)),
                ("speaker", models.CharField(max_length=255)),
                ("text", models.TextField()),
                ("at", models.DateTimeField()),
                ("utc_offset", models.SmallIntegerField(default=0)),
                ("memory", models.UUIDField(default=uuid.uuid4)),
                ("position", models.IntegerField(default=1)),
                ("opening", models.IntegerField(default=1)),
                ("follows_question", models.BooleanField(default=False)),
                ("tells_time", models.BooleanField(default=False)),
                ("encoder", models.CharField(default="", max_length=200)),
                ("dimensions", models.PositiveSmallIntegerField(default=0)),
                ("vector", pgvector.django.halfvec.HalfVectorField(null=True)),
                (
                    "avatar",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="profiles.avatar"
                    ),
                ),
                (
                    "end_user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tenants.enduser"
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
            name="EpisodeTerm",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "episode", "term", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("memory", models.UUIDField()),
                ("term", models.TextField(db_collation="C")),
                ("position", models.IntegerField()),
                (
                    "end_user",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tenants.enduser",
                    ),
                ),
                (
                    "episode",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="memory.episode",
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tenants.tenant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Fact",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("conversation_id", models.UUIDField(db_index=True, null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("profile", "About you"),
                            ("preference", "Preference"),
                            ("person", "Person"),
                            ("plan", "Plan"),
                            ("event", "Event"),
                            ("health", "Health"),
                        ],
                        max_length=16,
                    ),
                ),
                ("topic", models.CharField(max_length=200)),
                ("value", models.CharField(max_length=500)),
                ("text", models.TextField()),
                ("speaker", models.CharField(blank=True, max_length=255)),
                ("sole", models.BooleanField(default=False)),
                ("denied", models.BooleanField(default=False)),
                ("starts_on", models.DateField(null=True)),
                ("ends_on", models.DateField(null=True)),
                ("inferred", models.BooleanField(default=False)),
                ("lasting", models.BooleanField(default=False)),
                ("attention", models.FloatField(default=1)),
                ("attended_at", models.DateTimeField()),
                ("valid_from", models.DateTimeField()),
                ("valid_until", models.DateTimeField(null=True)),
                (
                    "avatar",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="profiles.avatar"
                    ),
                ),
                (
                    "end_user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tenants.enduser"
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
            name="Mention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "episode",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="mentions", to="memory.episode"
                    ),
                ),
                (
                    "fact",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="mentions", to="memory.fact"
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
            name="Preferences",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("direct", models.BooleanField(default=False)),
                ("follow_ups", models.BooleanField(default=False)),
                ("quiet_from", models.TimeField(blank=True, null=True)),
                ("quiet_until", models.TimeField(blank=True, null=True)),
                ("daily_cap", models.PositiveSmallIntegerField(default=3)),
                (
                    "end_user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="preferences", to="tenants.enduser"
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
            name="Arrival",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("conversation_id", models.UUIDField(db_index=True, null=True)),
                ("messages", models.JSONField()),
                (
                    "avatar",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="profiles.avatar"
                    ),
                ),
                (
                    "end_user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tenants.enduser"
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
                "constraints": [brainhub.tenants.isolation.TenantPolicy(name="memory_arrival_policy")],
            },
        ),
        migrations.AddIndex(
            model_name="episode",
            index=models.Index(fields=["memory", "position"], name="episodes_in_order"),
        ),
        migrations.AddIndex(
            model_name="episode",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "vector", pgvector.django.halfvec.HalfVectorField(dimensions=384)
                    ),
                    name="halfvec_ip_ops",
                ),
                condition=models.Q(("dimensions", 384), ("position__gt", 1500)),
                name="episodes_by_meaning_384",
            ),
        ),
        migrations.AddIndex(
            model_name="episode",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "vector", pgvector.django.halfvec.HalfVectorField(dimensions=768)
                    ),
                    name="halfvec_ip_ops",
                ),
                condition=models.Q(("dimensions", 768), ("position__gt", 1500)),
                name="episodes_by_meaning_768",
            ),
        ),
        migrations.AddIndex(
            model_name="episode",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "vector", pgvector.django.halfvec.HalfVectorField(dimensions=1024)
                    ),
                    name="halfvec_ip_ops",
                ),
                condition=models.Q(("dimensions", 1024), ("position__gt", 1500)),
                name="episodes_by_meaning_1024",
            ),
        ),
        migrations.AddConstraint(
            model_name="episode",
            constraint=models.UniqueConstraint(fields=("memory", "message_id"), name="one_episode_a_message"),
        ),
        migrations.AddConstraint(
            model_name="episode",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="memory_episode_policy"),
        ),
        migrations.AddIndex(
            model_name="episodeterm",
            index=models.Index(
                fields=["end_user", "memory", "term", "position"], include=("tenant",), name="episodes_by_term"
            ),
        ),
        migrations.AddConstraint(
            model_name="episodeterm",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="memory_episodeterm_policy"),
        ),
        migrations.AddConstraint(
            model_name="fact",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="memory_fact_policy"),
        ),
        migrations.AddConstraint(
            model_name="mention",
            constraint=models.UniqueConstraint(fields=("fact", "episode"), name="one_mention"),
        ),
        migrations.AddConstraint(
            model_name="mention",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="memory_mention_policy"),
        ),
        migrations.AddConstraint(
            model_name="preferences",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="memory_preferences_policy"),
        ),
    ]
