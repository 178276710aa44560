import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import brainhub.tenants.isolation
import brainhub.tenants.scope


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("brain", "0003_entropy"),
        ("tenants", "0002_key_avatar"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "openness",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Openness",
                    ),
                ),
                (
                    "conscientiousness",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Conscientiousness",
                    ),
                ),
                (
                    "extraversion",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Extraversion",
                    ),
                ),
                (
                    "agreeableness",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Agreeableness",
                    ),
                ),
                (
                    "neuroticism",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Neuroticism",
                    ),
                ),
                (
                    "patience",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Patience",
                    ),
                ),
                (
                    "obedience",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Obedience",
                    ),
                ),
                (
                    "altruism",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Altruism",
                    ),
                ),
                (
                    "hostility",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Hostility",
                    ),
                ),
                (
                    "worry",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Worry",
                    ),
                ),
                (
                    "rumination",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="Rumination",
                    ),
                ),
                (
                    "mind",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="character", to="brain.mind"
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
                "constraints": [brainhub.tenants.isolation.TenantPolicy(name="character_character_policy")],
            },
        ),
    ]
