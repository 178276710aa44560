import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0003_source_kinds"),
        ("tenants", "0002_key_avatar"),
    ]

    operations = [
        migrations.AddField(
            model_name="document",
            name="digest",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="document",
            name="downloadable",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="document",
            name="members_only",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="document",
            name="replaces",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="library.document",
            ),
        ),
        migrations.AddField(
            model_name="document",
            name="url",
            field=models.URLField(blank=True, max_length=2000),
        ),
        migrations.AddField(
            model_name="document",
            name="warnings",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("url", models.URLField(max_length=2000)),
                ("hours", models.PositiveIntegerField(default=0)),
                ("members_only", models.BooleanField(default=False)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("refreshed_at", models.DateTimeField(blank=True, null=True)),
                ("error", models.TextField(blank=True)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="feeds", to="library.collection"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="library.source",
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
            model_name="document",
            name="feed",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="documents",
                to="library.feed",
            ),
        ),
        migrations.AddConstraint(
            model_name="feed",
            constraint=brainhub.tenants.isolation.TenantPolicy(directory=True, name="library_feed_policy"),
        ),
    ]
