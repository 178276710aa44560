import uuid

import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import avatars.profiles.models
import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("brain", "0001_initial"),
        ("library", "0001_initial"),
        ("tenants", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Avatar",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "picture",
                    models.ImageField(blank=True, max_length=200, upload_to=avatars.profiles.models.picture_path),
                ),
                ("greeting", models.TextField(blank=True, verbose_name="greeting")),
                (
                    "suggestions",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "visibility",
                    models.CharField(
                        choices=[("draft", "Draft"), ("members", "Open to members"), ("public", "Public by link")],
                        default="draft",
                        max_length=16,
                    ),
                ),
                (
                    "link_token",
                    models.CharField(default=avatars.profiles.models.new_link_token, max_length=32, unique=True),
                ),
                ("replica_of", models.CharField(blank=True, max_length=200)),
                ("consent_at", models.DateTimeField(blank=True, null=True)),
                ("consent_recorded_by", models.CharField(blank=True, max_length=254)),
                (
                    "collection",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="avatar", to="library.collection"
                    ),
                ),
                (
                    "mind",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="avatar", to="brain.mind"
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
            name="Borrowing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "avatar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="borrowings", to="profiles.avatar"
                    ),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="library.collection"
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
        migrations.AddField(
            model_name="avatar",
            name="borrowed",
            field=models.ManyToManyField(
                related_name="borrowers", through="profiles.Borrowing", to="library.collection"
            ),
        ),
        migrations.CreateModel(
            name="Respondent",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=100)),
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
            model_name="avatar",
            name="respondent",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="avatar", to="profiles.respondent"
            ),
        ),
        migrations.AddConstraint(
            model_name="borrowing",
            constraint=models.UniqueConstraint(fields=("avatar", "collection"), name="borrowed_once"),
        ),
        migrations.AddConstraint(
            model_name="borrowing",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="profiles_borrowing_policy"),
        ),
        migrations.AddConstraint(
            model_name="respondent",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="profiles_respondent_policy"),
        ),
        migrations.AddConstraint(
            model_name="avatar",
            constraint=brainhub.tenants.isolation.TenantPolicy(directory=True, name="profiles_avatar_policy"),
        ),
    ]
