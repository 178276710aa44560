import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0005_follow_ups"),
        ("teams", "0001_initial"),
        ("tenants", "0003_plans_and_receipts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Agent",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("url", models.CharField(max_length=500)),
                ("sealed_key", models.TextField(blank=True)),
                ("name", models.CharField(max_length=100)),
                ("description", models.TextField(blank=True)),
                ("skills", models.JSONField(default=list)),
                ("endpoint", models.CharField(max_length=2000)),
                ("binding", models.CharField(max_length=16)),
                ("protocol_version", models.CharField(blank=True, max_length=16)),
                ("remote_tenant", models.CharField(blank=True, max_length=200)),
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
            name="AgentSeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "agent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="teams.agent"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="agent_seats", to="teams.team"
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
        migrations.AddField(
            model_name="agent",
            name="teams",
            field=models.ManyToManyField(related_name="agents", through="teams.AgentSeat", to="teams.team"),
        ),
        migrations.CreateModel(
            name="AgentThread",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("context_id", models.TextField(blank=True)),
                ("task_id", models.TextField(blank=True)),
                (
                    "agent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="threads", to="teams.agent"
                    ),
                ),
                (
                    "asked_in",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="chat.message"
                    ),
                ),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="chat.conversation"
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
        migrations.AddConstraint(
            model_name="agentseat",
            constraint=models.UniqueConstraint(fields=("team", "agent"), name="one_agent_seat"),
        ),
        migrations.AddConstraint(
            model_name="agentseat",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="teams_agentseat_policy"),
        ),
        migrations.AddConstraint(
            model_name="agent",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="teams_agent_policy"),
        ),
        migrations.AddConstraint(
            model_name="agentthread",
            constraint=models.UniqueConstraint(fields=("conversation", "agent"), name="one_agent_thread"),
        ),
        migrations.AddConstraint(
            model_name="agentthread",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="teams_agentthread_policy"),
        ),
    ]
