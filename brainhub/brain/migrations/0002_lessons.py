import uuid

import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    dependencies = [
        ("brain", "0001_initial"),
        ("tenants", "0002_key_avatar"),
    ]

    operations = [
        migrations.CreateModel(
            name="Example",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("text", models.TextField()),
                ("text_key", models.CharField(db_index=True, max_length=32)),
                ("positive", models.BooleanField(default=True)),
                ("overruled", models.TextField(blank=True)),
                ("encoder", models.CharField(max_length=200)),
                ("vector", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Holding",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("on_trial", "On trial"),
                            ("archived", "Archived"),
                            ("closed", "Closed"),
                        ],
                        default="active",
                        max_length=16,
                    ),
                ),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
                ("strength", models.FloatField(default=0.5)),
                ("strength_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("use_count", models.PositiveIntegerField(default=0)),
                ("is_reflex", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Input",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(choices=[("derived", "Derived"), ("needs", "Needs")], max_length=8)),
            ],
        ),
        migrations.CreateModel(
            name="Insight",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "layer",
                    models.CharField(
                        choices=[
                            ("L1", "Boundary"),
                            ("L2", "Skill"),
                            ("L3", "Thought"),
                            ("L4", "Rule"),
                            ("L5", "Principle"),
                            ("L6", "Intuition"),
                        ],
                        max_length=2,
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("avatar", "This avatar only"),
                            ("domain", "Its domain"),
                            ("tenant", "The whole workspace"),
                        ],
                        max_length=8,
                    ),
                ),
                ("scope_chosen", models.BooleanField(default=False)),
                ("number", models.PositiveIntegerField(default=1)),
                ("important", models.BooleanField(default=False)),
                ("vouched", models.BooleanField(default=False)),
                ("signature", models.CharField(blank=True, max_length=200)),
                ("expires_at", models.DateTimeField(null=True)),
                ("withdrawn_at", models.DateTimeField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("count", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("paused", models.BooleanField(default=False, verbose_name="Pause all flows")),
                ("needs_approval", models.BooleanField(default=False, verbose_name="Transfers wait for approval")),
                (
                    "upload_success",
                    models.FloatField(
                        default=0.6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Success rate to exceed before sharing",
                    ),
                ),
                (
                    "upload_verifications",
                    models.PositiveIntegerField(
                        default=5,
                        validators=[django.core.validators.MaxValueValidator(10000)],
                        verbose_name="Verifications to exceed before sharing",
                    ),
                ),
                (
                    "relevance",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Relevance to the receiver to exceed",
                    ),
                ),
                (
                    "proficiency",
                    models.FloatField(
                        default=0.7,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Proficiency to exceed",
                    ),
                ),
                (
                    "abstraction",
                    models.PositiveIntegerField(
                        default=3,
                        validators=[django.core.validators.MaxValueValidator(5)],
                        verbose_name="Least abstraction of a thought that travels",
                    ),
                ),
                (
                    "overlap",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Overlap of a thought with the receiver to exceed",
                    ),
                ),
                (
                    "conflict",
                    models.FloatField(
                        default=0.3,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Conflict to stay below",
                    ),
                ),
                (
                    "trial_uses",
                    models.PositiveIntegerField(
                        default=10,
                        validators=[django.core.validators.MaxValueValidator(10000)],
                        verbose_name="Verified uses that end a trial",
                    ),
                ),
                (
                    "trial_success",
                    models.FloatField(
                        default=0.6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Success rate to exceed on trial",
                    ),
                ),
                (
                    "rollback_failures",
                    models.PositiveIntegerField(
                        default=3,
                        validators=[django.core.validators.MaxValueValidator(10000)],
                        verbose_name="Failures before an automatic rollback",
                    ),
                ),
                (
                    "intuition_verifications",
                    models.PositiveIntegerField(
                        default=20,
                        validators=[django.core.validators.MaxValueValidator(10000)],
                        verbose_name="Verifications that make an intuition",
                    ),
                ),
                (
                    "intuition_success",
                    models.FloatField(
                        default=0.95,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Success rate that makes an intuition",
                    ),
                ),
                (
                    "quarantine_uploads",
                    models.PositiveIntegerField(
                        default=10,
                        validators=[django.core.validators.MaxValueValidator(10000)],
                        verbose_name="Uploads before a quarantine is possible",
                    ),
                ),
                (
                    "quarantine_rejected",
                    models.FloatField(
                        default=0.2,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Share of rejected uploads that quarantines",
                    ),
                ),
                (
                    "rollback_trust",
                    models.FloatField(
                        default=0.9,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="A rollback multiplies the sender's trust by",
                    ),
                ),
                (
                    "reflex_uses",
                    models.PositiveIntegerField(
                        default=5,
                        validators=[django.core.validators.MaxValueValidator(10000)],
                        verbose_name="Uses that make a reflex",
                    ),
                ),
                (
                    "reflex_strength",
                    models.FloatField(
                        default=0.7,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Strength to exceed for a reflex",
                    ),
                ),
                (
                    "strength_gain",
                    models.FloatField(
                        default=0.15,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Strength gained by a use",
                    ),
                ),
                (
                    "strength_loss",
                    models.FloatField(
                        default=0.3,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Strength lost by a rejected use",
                    ),
                ),
                (
                    "strength_decay",
                    models.FloatField(
                        default=0.05,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Strength lost in a day",
                    ),
                ),
                (
                    "archive_strength",
                    models.FloatField(
                        default=0.1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Strength below which an insight is archived",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "flow",
                    models.CharField(
                        choices=[("upload", "Upload"), ("transfer", "Transfer"), ("empower", "Empower")], max_length=8
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("applied", "Applied"),
                            ("on_trial", "On trial"),
                            ("pending", "Waiting for approval"),
                            ("refused", "Refused"),
                            ("rolled_back", "Undone"),
                        ],
                        max_length=16,
                    ),
                ),
                ("findings", models.JSONField(default=list)),
                ("before", models.TextField(blank=True)),
                ("requested", models.BooleanField(default=False)),
                ("decided_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("grounds", models.CharField(blank=True, max_length=32)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("undone", "Undone by hand"),
                            ("failing", "It kept failing"),
                            ("overruled", "An expert corrected it"),
                            ("recalled", "Recalled everywhere"),
                            ("outvoted", "Other avatars were taught another reply"),
                            ("declined", "Declined"),
                            ("withdrawn", "Its source was withdrawn, or its scope no longer reaches here"),
                        ],
                        max_length=16,
                    ),
                ),
                ("ending_note", models.TextField(blank=True)),
                ("ended_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Use",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("closeness", models.FloatField(null=True)),
                ("folded", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=200)),
                ("text", models.TextField(blank=True)),
                ("text_key", models.CharField(db_index=True, max_length=32)),
                ("body", models.JSONField(default=dict)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="mind",
            name="brain_mind_policy",
        ),
        migrations.AddField(
            model_name="experience",
            name="features",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=32), default=list, size=None
            ),
        ),
        migrations.AddField(
            model_name="experience",
            name="manners",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=32), default=list, size=None
            ),
        ),
        migrations.AddField(
            model_name="experience",
            name="previous",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="brain.experience"
            ),
        ),
        migrations.AddField(
            model_name="experience",
            name="reply",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="experience",
            name="request_key",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.AddField(
            model_name="experience",
            name="tier",
            field=models.CharField(
                choices=[("reflex", "Reflex"), ("cache", "Cache"), ("full", "Full path")], default="full", max_length=8
            ),
        ),
        migrations.AddField(
            model_name="feedback",
            name="review",
            field=models.CharField(
                blank=True,
                choices=[("waiting", "Waiting for an expert"), ("accepted", "Accepted"), ("dismissed", "Dismissed")],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="mind",
            name="pardoned_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="mind",
            name="quarantined_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="mind",
            name="revision",
            field=models.UUIDField(default=uuid.uuid4),
        ),
        migrations.AddField(
            model_name="mind",
            name="rollbacks",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="experience",
            index=models.Index(fields=["mind", "created_at"], name="experiences_in_order"),
        ),
        migrations.AddConstraint(
            model_name="mind",
            constraint=brainhub.tenants.isolation.TenantPolicy(directory=True, name="brain_mind_policy"),
        ),
        migrations.AddField(
            model_name="example",
            name="author",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tenants.enduser"
            ),
        ),
        migrations.AddField(
            model_name="example",
            name="end_user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tenants.enduser"
            ),
        ),
        migrations.AddField(
            model_name="example",
            name="experience",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="examples", to="brain.experience"
            ),
        ),
        migrations.AddField(
            model_name="example",
            name="tenant",
            field=models.ForeignKey(
                default=brainhub.tenants.scope.scoped_tenant_id,
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.tenant",
            ),
        ),
        migrations.AddField(
            model_name="holding",
            name="mind",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="holdings", to="brain.mind"
            ),
        ),
        migrations.AddField(
            model_name="holding",
            name="tenant",
            field=models.ForeignKey(
                default=brainhub.tenants.scope.scoped_tenant_id,
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.tenant",
            ),
        ),
        migrations.AddField(
            model_name="example",
            name="holding",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="examples", to="brain.holding"
            ),
        ),
        migrations.AddField(
            model_name="input",
            name="tenant",
            field=models.ForeignKey(
                default=brainhub.tenants.scope.scoped_tenant_id,
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.tenant",
            ),
        ),
        migrations.AddField(
            model_name="insight",
            name="domain",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="brain.domain"
            ),
        ),
        migrations.AddField(
            model_name="insight",
            name="merged_into",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="merged", to="brain.insight"
            ),
        ),
        migrations.AddField(
            model_name="insight",
            name="origin",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="insights", to="brain.mind"
            ),
        ),
        migrations.AddField(
            model_name="insight",
            name="tenant",
            field=models.ForeignKey(
                default=brainhub.tenants.scope.scoped_tenant_id,
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.tenant",
            ),
        ),
        migrations.AddField(
            model_name="input",
            name="insight",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="inputs", to="brain.insight"
            ),
        ),
        migrations.AddField(
            model_name="input",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="outputs", to="brain.insight"
            ),
        ),
        migrations.AddField(
            model_name="holding",
            name="insight",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="holdings", to="brain.insight"
            ),
        ),
        migrations.AddField(
            model_name="example",
            name="copied_from",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="brain.insight"
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="links", to="brain.holding"
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="target",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="brain.holding"),
        ),
        migrations.AddField(
            model_name="link",
            name="tenant",
            field=models.ForeignKey(
                default=brainhub.tenants.scope.scoped_tenant_id,
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.tenant",
            ),
        ),
        migrations.AddField(
            model_name="policy",
            name="tenant",
            field=models.ForeignKey(
                default=brainhub.tenants.scope.scoped_tenant_id,
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.tenant",
            ),
        ),
        migrations.AddField(
            model_name="transfer",
            name="holding",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="transfer", to="brain.holding"
            ),
        ),
        migrations.AddField(
            model_name="transfer",
            name="insight",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="transfers", to="brain.insight"
            ),
        ),
        migrations.AddField(
            model_name="transfer",
            name="receiver",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="transfers", to="brain.mind"
            ),
        ),
        migrations.AddField(
            model_name="transfer",
            name="rival",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="brain.insight"
            ),
        ),
        migrations.AddField(
            model_name="transfer",
            name="tenant",
            field=models.ForeignKey(
                default=brainhub.tenants.scope.scoped_tenant_id,
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.tenant",
            ),
        ),
        migrations.AddField(
            model_name="use",
            name="experience",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="uses", to="brain.experience"
            ),
        ),
        migrations.AddField(
            model_name="use",
            name="holding",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="uses", to="brain.holding"
            ),
        ),
        migrations.AddField(
            model_name="use",
            name="tenant",
            field=models.ForeignKey(
                default=brainhub.tenants.scope.scoped_tenant_id,
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.tenant",
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="author",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tenants.enduser"
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="insight",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="brain.insight"
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="named_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tenants.enduser"
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="tenant",
            field=models.ForeignKey(
                default=brainhub.tenants.scope.scoped_tenant_id,
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.tenant",
            ),
        ),
        migrations.AddField(
            model_name="use",
            name="version",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="brain.version"),
        ),
        migrations.AddField(
            model_name="transfer",
            name="version",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="brain.version"),
        ),
        migrations.AddField(
            model_name="holding",
            name="version",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="brain.version"),
        ),
        migrations.AddConstraint(
            model_name="insight",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="brain_insight_policy"),
        ),
        migrations.AddConstraint(
            model_name="input",
            constraint=models.UniqueConstraint(fields=("insight", "source"), name="one_input"),
        ),
        migrations.AddConstraint(
            model_name="input",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="brain_input_policy"),
        ),
        migrations.AddConstraint(
            model_name="example",
            constraint=models.UniqueConstraint(fields=("holding", "text_key"), name="one_example_a_request"),
        ),
        migrations.AddConstraint(
            model_name="example",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="brain_example_policy"),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(fields=("source", "target"), name="linked_once"),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="brain_link_policy"),
        ),
        migrations.AddConstraint(
            model_name="policy",
            constraint=models.UniqueConstraint(fields=("tenant",), name="one_policy"),
        ),
        migrations.AddConstraint(
            model_name="policy",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="brain_policy_policy"),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(fields=("insight", "number"), name="one_version_a_number"),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="brain_version_policy"),
        ),
        migrations.AddIndex(
            model_name="use",
            index=models.Index(condition=models.Q(("folded", False)), fields=["tenant"], name="unfolded_uses"),
        ),
        migrations.AddConstraint(
            model_name="use",
            constraint=brainhub.tenants.isolation.TenantPolicy(directory=True, name="brain_use_policy"),
        ),
        migrations.AddIndex(
            model_name="transfer",
            index=models.Index(fields=["tenant", "decided_at"], name="transfers_in_order"),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)), fields=("receiver", "insight"), name="one_offer"
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="brain_transfer_policy"),
        ),
        migrations.AddConstraint(
            model_name="holding",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("mind", "insight"), name="held_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="holding",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="brain_holding_policy"),
        ),
    ]
