import uuid

import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("brain", "0003_mind_entropy"),
        ("chat", "0005_follow_ups"),
        ("profiles", "0003_teams_and_own_memory"),
        ("tenants", "0002_key_avatar"),
    ]

    operations = [
        migrations.CreateModel(
            name="Goal",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("ask", "Answer"), ("study", "Study"), ("solve", "Solve"), ("write", "Write")],
                        max_length=8,
                    ),
                ),
                ("text", models.TextField()),
                ("options", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("paused", "Waiting for a person"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="running",
                        max_length=16,
                    ),
                ),
                (
                    "halt",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("budget", "It has used up its budget."),
                            ("stuck", "It is stuck: its latest steps have all found nothing."),
                        ],
                        max_length=8,
                    ),
                ),
                ("result", models.JSONField(default=dict)),
                ("max_steps", models.PositiveIntegerField(default=60)),
                ("max_tokens", models.PositiveIntegerField(default=50000)),
                ("max_seconds", models.PositiveIntegerField(default=600)),
                ("steps_taken", models.PositiveIntegerField(default=0)),
                ("tokens", models.PositiveIntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
                ("fruitless", models.PositiveIntegerField(default=0)),
                (
                    "answer",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="goal", to="chat.message"
                    ),
                ),
                (
                    "avatar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="goals", to="profiles.avatar"
                    ),
                ),
                (
                    "end_user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tenants.enduser"
                    ),
                ),
                (
                    "strategy",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="brain.insight"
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
            name="Note",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "area",
                    models.CharField(
                        choices=[
                            ("read_only", "Read-only"),
                            ("shared", "Shared"),
                            ("private", "Private"),
                            ("output", "Output"),
                        ],
                        max_length=16,
                    ),
                ),
                ("title", models.TextField()),
                ("key", models.CharField(max_length=32)),
                ("text", models.TextField()),
                ("citations", models.JSONField(default=list)),
                ("grounds", models.JSONField(default=dict)),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "avatar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="profiles.avatar"
                    ),
                ),
                (
                    "goal",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="teams.goal"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="profiles.avatar"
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
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "avatar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="profiles.avatar"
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
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("kind", models.CharField(max_length=32)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("ready", "Working"),
                            ("waiting", "Waiting for its parts"),
                            ("asking", "Waiting for a person"),
                            ("done", "Done"),
                            ("failed", "Found nothing"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="ready",
                        max_length=16,
                    ),
                ),
                ("who", models.CharField(blank=True, max_length=200)),
                ("task", models.TextField()),
                ("constraints", models.JSONField(default=dict)),
                ("evidence", models.JSONField(default=list)),
                ("result", models.TextField(blank=True)),
                ("state", models.JSONField(default=dict)),
                ("question", models.TextField(blank=True)),
                ("reply", models.TextField(null=True)),
                ("turn", models.PositiveIntegerField(default=0)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("tokens", models.PositiveIntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
                (
                    "goal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="teams.goal"
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="children", to="teams.step"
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
            name="Team",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "pattern",
                    models.CharField(
                        choices=[
                            ("route", "Route"),
                            ("panel", "Panel"),
                            ("debate", "Debate"),
                            ("review", "Review"),
                            ("manager", "Manager"),
                        ],
                        max_length=16,
                    ),
                ),
                ("budget", models.PositiveSmallIntegerField(default=4)),
                ("shares_context", models.BooleanField(default=False)),
                (
                    "front",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="team", to="profiles.avatar"
                    ),
                ),
                ("members", models.ManyToManyField(related_name="teams", through="teams.Seat", to="profiles.avatar")),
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
            model_name="seat",
            name="team",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="teams.team"),
        ),
        migrations.CreateModel(
            name="Tool",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=64)),
                ("description", models.CharField(blank=True, max_length=500)),
                (
                    "kind",
                    models.CharField(
                        choices=[("http", "HTTP endpoint"), ("mcp", "MCP server")], default="http", max_length=8
                    ),
                ),
                ("url", models.CharField(max_length=500)),
                ("remote_name", models.CharField(blank=True, max_length=128)),
                ("argument", models.CharField(default="input", max_length=64)),
                ("sealed_secret", models.TextField(blank=True)),
                ("has_effects", models.BooleanField(default=True)),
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
        migrations.AddIndex(
            model_name="goal",
            index=models.Index(fields=["avatar", "created_at"], name="goals_in_order"),
        ),
        migrations.AddConstraint(
            model_name="goal",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="teams_goal_policy"),
        ),
        migrations.AddIndex(
            model_name="note",
            index=models.Index(fields=["avatar", "key"], name="notes_by_question"),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="teams_note_policy"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="teams_step_policy"),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="teams_team_policy"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("team", "avatar"), name="one_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="teams_seat_policy"),
        ),
        migrations.AddConstraint(
            model_name="tool",
            constraint=models.UniqueConstraint(
                models.F("tenant"), django.db.models.functions.text.Lower("name"), name="one_tool_of_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="tool",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="teams_tool_policy"),
        ),
    ]
