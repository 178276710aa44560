import uuid

import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("brain", "0002_lessons"),
        ("profiles", "0001_initial"),
        ("tenants", "0002_key_avatar"),
    ]

    operations = [
        migrations.CreateModel(
            name="Training",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("number", models.PositiveIntegerField()),
                ("changes", models.PositiveIntegerField()),
                ("rules", models.TextField(blank=True)),
                (
                    "shared_rules",
                    django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), default=list, size=None),
                ),
                ("terms", models.JSONField()),
                ("expert", models.CharField(blank=True, max_length=200)),
                ("pooled", models.BooleanField()),
                ("case_ids", django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), size=None)),
                ("rule_count", models.PositiveIntegerField()),
                ("case_count", models.PositiveIntegerField()),
                ("parameters", models.BinaryField()),
                ("measures", models.JSONField(null=True)),
                (
                    "avatar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="trainings", to="profiles.avatar"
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
            name="Expertise",
            fields=[
                (
                    "avatar",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="expertise",
                        serialize=False,
                        to="profiles.avatar",
                    ),
                ),
                ("rules", models.TextField(blank=True)),
                ("terms", models.JSONField(default=list)),
                ("expert", models.CharField(blank=True, max_length=200)),
                ("pooled", models.BooleanField(default=False)),
                (
                    "dismissed",
                    django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), default=list, size=None),
                ),
                ("changes", models.PositiveIntegerField(default=0)),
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
                    "training",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="expertise.training",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("filename", models.CharField(max_length=500)),
                ("digest", models.CharField(max_length=64)),
                ("content", models.BinaryField()),
                (
                    "status",
                    models.CharField(
                        choices=[("queued", "Queued"), ("done", "Read"), ("failed", "Failed")],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("report", models.JSONField(default=dict)),
                (
                    "avatar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="case_uploads", to="profiles.avatar"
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
            name="Case",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[("active", "In use"), ("draft", "Waiting for review"), ("set_aside", "Set aside")],
                        default="active",
                        max_length=16,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("sheet", "Sheet"),
                            ("form", "Form"),
                            ("record", "Written record"),
                            ("consultation", "Consultation"),
                        ],
                        max_length=16,
                    ),
                ),
                ("findings", models.JSONField()),
                ("outcomes", models.JSONField()),
                ("author", models.CharField(blank=True, max_length=200)),
                ("reference", models.CharField(blank=True, max_length=200)),
                ("record", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "avatar",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cases",
                        to="profiles.avatar",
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
                (
                    "upload",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="cases",
                        to="expertise.upload",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Consultation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("key_id", models.UUIDField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("held", "Waiting for sign-off"),
                            ("given", "Not reviewed"),
                            ("confirmed", "Confirmed"),
                            ("rejected", "Rejected"),
                        ],
                        max_length=16,
                    ),
                ),
                ("findings", models.JSONField()),
                ("outcomes", models.JSONField()),
                (
                    "held",
                    django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), default=list, size=None),
                ),
                ("note", models.TextField(blank=True)),
                ("decided_at", models.DateTimeField(null=True)),
                (
                    "avatar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="consultations", to="profiles.avatar"
                    ),
                ),
                (
                    "case",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="expertise.case"
                    ),
                ),
                (
                    "end_user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tenants.enduser"
                    ),
                ),
                (
                    "experience",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="consultation",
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
                "constraints": [brainhub.tenants.isolation.TenantPolicy(name="expertise_consultation_policy")],
            },
        ),
        migrations.AddConstraint(
            model_name="training",
            constraint=models.UniqueConstraint(fields=("avatar", "number"), name="one_training_a_number"),
        ),
        migrations.AddConstraint(
            model_name="training",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="expertise_training_policy"),
        ),
        migrations.AddConstraint(
            model_name="expertise",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="expertise_expertise_policy"),
        ),
        migrations.AddConstraint(
            model_name="upload",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="expertise_upload_policy"),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(fields=["avatar", "status", "id"], name="cases_in_order"),
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="expertise_case_policy"),
        ),
    ]
