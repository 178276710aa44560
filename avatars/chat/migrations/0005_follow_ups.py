import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    dependencies = [
        ("brain", "0003_mind_entropy"),
        ("chat", "0004_inbox"),
        ("memory", "0001_initial"),
        ("profiles", "0003_teams_and_own_memory"),
        ("tenants", "0002_key_avatar"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="followup",
            name="plan",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="memory.fact"
            ),
        ),
        migrations.AddField(
            model_name="followup",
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
            model_name="followup",
            name="unanswered",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="chat.message"
            ),
        ),
        migrations.AddField(
            model_name="handoff",
            name="answer",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="chat.message"
            ),
        ),
        migrations.AddField(
            model_name="handoff",
            name="conversation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="handoffs", to="chat.conversation"
            ),
        ),
        migrations.AddField(
            model_name="handoff",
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
            model_name="handoff",
            name="user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="relevance",
            name="respondent",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="profiles.respondent"
            ),
        ),
        migrations.AddField(
            model_name="relevance",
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
            model_name="reply",
            name="handoff",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="replies", to="chat.handoff"
            ),
        ),
        migrations.AddField(
            model_name="reply",
            name="message",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="reply", to="chat.message"
            ),
        ),
        migrations.AddField(
            model_name="reply",
            name="skill",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="brain.insight"
            ),
        ),
        migrations.AddField(
            model_name="reply",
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
            model_name="tally",
            name="end_user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tenants.enduser"
            ),
        ),
        migrations.AddField(
            model_name="tally",
            name="relevance",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="tallies", to="chat.relevance"
            ),
        ),
        migrations.AddField(
            model_name="tally",
            name="tenant",
            field=models.ForeignKey(
                default=brainhub.tenants.scope.scoped_tenant_id,
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.tenant",
            ),
        ),
        migrations.AddIndex(
            model_name="followup",
            index=models.Index(
                condition=models.Q(("state", "waiting")), fields=["tenant", "checked_at"], name="open_follow_ups"
            ),
        ),
        migrations.AddConstraint(
            model_name="followup",
            constraint=brainhub.tenants.isolation.TenantPolicy(directory=True, name="chat_followup_policy"),
        ),
        migrations.AddIndex(
            model_name="handoff",
            index=models.Index(fields=["tenant", "status", "active_at"], name="handoffs_by_status"),
        ),
        migrations.AddConstraint(
            model_name="handoff",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "done"), _negated=True), fields=("conversation",), name="one_handoff"
            ),
        ),
        migrations.AddConstraint(
            model_name="handoff",
            constraint=brainhub.tenants.isolation.TenantPolicy(directory=True, name="chat_handoff_policy"),
        ),
        migrations.AddConstraint(
            model_name="relevance",
            constraint=models.UniqueConstraint(fields=("respondent", "source", "topic"), name="one_relevance"),
        ),
        migrations.AddConstraint(
            model_name="relevance",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="chat_relevance_policy"),
        ),
        migrations.AddConstraint(
            model_name="reply",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="chat_reply_policy"),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(fields=("relevance", "end_user"), name="one_tally"),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="chat_tally_policy"),
        ),
    ]
