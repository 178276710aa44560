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
        ("brain", "0002_lessons"),
        ("library", "0003_source_kinds"),
        ("tenants", "0002_key_avatar"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Authority",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("start", models.FloatField(null=True)),
                ("claims", models.PositiveIntegerField(default=0)),
                ("right", models.PositiveIntegerField(default=0)),
                ("wrong", models.PositiveIntegerField(default=0)),
                ("agreed", models.FloatField(default=0)),
                ("disagreed", models.FloatField(default=0)),
                ("value", models.FloatField(default=0.5)),
                ("spread", models.FloatField(default=0.5)),
                ("proven", models.BooleanField(default=False)),
                ("consulted", models.BooleanField(default=True)),
                ("memo", models.JSONField(default=dict)),
                (
                    "copies",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="library.source"
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="brain.domain"),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="authorities", to="library.source"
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
            name="AuthorityChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.FloatField()),
                ("spread", models.FloatField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "authority",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="beliefs.authority"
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
            name="Belief",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("question", models.TextField()),
                ("key", models.CharField(max_length=32)),
                ("several", models.BooleanField(default=False)),
                ("judgement", models.BooleanField(default=False)),
                ("truth", models.JSONField(null=True)),
                ("value", models.TextField(default="")),
                ("confidence", models.FloatField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("held", "Held"),
                            ("doubted", "Doubted"),
                            ("contested", "Contested"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="withdrawn",
                        max_length=16,
                    ),
                ),
                ("firm", models.BooleanField(default=False)),
                ("ranking", models.JSONField(default=list)),
                (
                    "collection",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="library.collection",
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="brain.domain",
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
            name="BeliefTerm",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "belief", "term", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("term", models.TextField(db_collation="C")),
                (
                    "belief",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="beliefs.belief",
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="brain.domain",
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
            name="Claim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.TextField()),
                ("value_key", models.TextField()),
                ("as_of", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Counted"),
                            ("challenge", "In review: against a firm belief"),
                            ("implausible", "In review: implausible"),
                            ("replaced", "Replaced by a newer statement"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="active",
                        max_length=16,
                    ),
                ),
                ("right", models.BooleanField(null=True)),
                ("evidence", models.TextField(blank=True)),
                ("start", models.PositiveIntegerField(null=True)),
                ("end", models.PositiveIntegerField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "belief",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="beliefs.belief"
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="claims",
                        to="library.document",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="library.source"
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        db_index=False,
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
            name="Ledger",
            fields=[
                (
                    "domain",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="brain.domain",
                    ),
                ),
                ("learned_from", models.PositiveIntegerField(default=0)),
                ("changed", models.PositiveIntegerField(default=0)),
                ("last_claim", models.BigIntegerField(default=0)),
                ("memo", models.JSONField(default=dict)),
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
            name="Review",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("challenge", "Against a firm belief"),
                            ("implausible", "Implausible"),
                            ("contested", "Sources disagree"),
                            ("skill", "A document contradicts a skill"),
                        ],
                        max_length=16,
                    ),
                ),
                ("about", models.JSONField(default=dict)),
                (
                    "decision",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("true", "Settled"),
                            ("changed", "It has changed"),
                            ("judgement", "A matter of judgement"),
                            ("skill", "The skill stands"),
                            ("document", "The document is right"),
                        ],
                        max_length=16,
                    ),
                ),
                ("decided_at", models.DateTimeField(null=True)),
                ("before", models.JSONField(default=dict)),
                (
                    "belief",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="beliefs.belief",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="library.document"
                    ),
                ),
                (
                    "skill",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="brain.insight"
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
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("held", "Held"),
                            ("doubted", "Doubted"),
                            ("contested", "Contested"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=16,
                    ),
                ),
                ("confidence", models.FloatField()),
                ("verified", models.BooleanField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "belief",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="turns", to="beliefs.belief"
                    ),
                ),
                (
                    "tenant",
                    models.ForeignKey(
                        db_index=False,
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
        migrations.AddConstraint(
            model_name="authority",
            constraint=models.UniqueConstraint(fields=("source", "domain"), name="one_authority_a_domain"),
        ),
        migrations.AddConstraint(
            model_name="authority",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="beliefs_authority_policy"),
        ),
        migrations.AddConstraint(
            model_name="authoritychange",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="beliefs_authoritychange_policy"),
        ),
        migrations.AddIndex(
            model_name="belief",
            index=models.Index(fields=["domain", "created_at"], name="beliefs_in_order"),
        ),
        migrations.AddConstraint(
            model_name="belief",
            constraint=models.UniqueConstraint(fields=("domain", "key"), name="one_belief_a_question"),
        ),
        migrations.AddConstraint(
            model_name="belief",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="beliefs_belief_policy"),
        ),
        migrations.AddIndex(
            model_name="beliefterm",
            index=models.Index(fields=["domain", "term"], include=("tenant", "belief"), name="beliefs_by_term"),
        ),
        migrations.AddConstraint(
            model_name="beliefterm",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="beliefs_beliefterm_policy"),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(
                condition=models.Q(("document", None), _negated=True), fields=["document"], name="claims_by_document"
            ),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="beliefs_claim_policy"),
        ),
        migrations.AddConstraint(
            model_name="ledger",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="beliefs_ledger_policy"),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(
                condition=models.Q(("decision", "")), fields=("belief",), name="one_open_review"
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="beliefs_review_policy"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="beliefs_turn_policy"),
        ),
    ]
