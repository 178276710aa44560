import django.db.models.deletion
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("brain", "0003_mind_entropy"),
        ("character", "0001_initial"),
        ("memory", "0001_initial"),
        ("tenants", "0002_key_avatar"),
    ]

    operations = [
        migrations.AddField(
            model_name="inkling",
            name="episode",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="memory.episode"),
        ),
        migrations.AddField(
            model_name="inkling",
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
            model_name="proposal",
            name="mind",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="brain.mind"),
        ),
        migrations.AddField(
            model_name="proposal",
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
            model_name="tenet",
            name="mind",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="tenets", to="brain.mind"
            ),
        ),
        migrations.AddField(
            model_name="tenet",
            name="tenant",
            field=models.ForeignKey(
                default=brainhub.tenants.scope.scoped_tenant_id,
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.tenant",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="character_character_policy"),
        ),
        migrations.AddConstraint(
            model_name="inkling",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="character_inkling_policy"),
        ),
        migrations.AddConstraint(
            model_name="proposal",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "waiting")), fields=("mind", "setting"), name="one_proposal_a_setting"
            ),
        ),
        migrations.AddConstraint(
            model_name="proposal",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="character_proposal_policy"),
        ),
        migrations.AddConstraint(
            model_name="tenet",
            constraint=models.UniqueConstraint(fields=("mind", "key"), name="one_tenet"),
        ),
        migrations.AddConstraint(
            model_name="tenet",
            constraint=brainhub.tenants.isolation.TenantPolicy(name="character_tenet_policy"),
        ),
    ]
