import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("brain", "0001_initial"),
        ("profiles", "0001_initial"),
        ("tenants", "0002_key_avatar"),
    ]

    operations = [
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("key_id", models.UUIDField(null=True)),
                ("title", models.CharField(max_length=200)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "end_user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="conversations", to="tenants.enduser"
                    ),
                ),
                (
                    "respondent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conversations",
                        to="profiles.respondent",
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
            name="Message",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("role", models.CharField(choices=[("user", "User"), ("avatar", "Avatar")], max_length=16)),
                ("text", models.TextField()),
                ("citations", models.JSONField(default=list)),
                ("used", models.JSONField(default=list)),
                ("reason", models.TextField(blank=True)),
                ("trace", models.JSONField(default=list)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="messages", to="chat.conversation"
                    ),
                ),
                (
                    "experience",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="message",
                        to="brain.experience",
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
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(fields=["tenant", "updated_at"], name="recent_conversations"),
        ),
        migrations.AddConstraint(
            model_name="conversation",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="chat_conversation_policy"),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="chat_message_policy"),
        ),
    ]
