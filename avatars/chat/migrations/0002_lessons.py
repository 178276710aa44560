import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0001_initial"),
        ("tenants", "0002_key_avatar"),
    ]

    operations = [
        migrations.AddField(
            model_name="message",
            name="options",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="message",
            name="role",
            field=models.CharField(
                choices=[("user", "User"), ("avatar", "Avatar"), ("retraction", "Retraction")], max_length=16
            ),
        ),
        migrations.CreateModel(
            name="Retraction",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("text", models.TextField()),
                (
                    "answer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="retraction", to="chat.message"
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
                "constraints": [brainhub.tenants.isolation.TenantPolicy(name="chat_retraction_policy")],
            },
        ),
    ]
