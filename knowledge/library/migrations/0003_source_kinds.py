import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0002_index"),
        ("tenants", "0002_key_avatar"),
    ]

    operations = [
        migrations.AddField(
            model_name="source",
            name="end_user",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tenants.enduser",
            ),
        ),
        migrations.AddField(
            model_name="source",
            name="kind",
            field=models.CharField(
                choices=[
                    ("publisher", "Publisher or feed"),
                    ("expert", "Expert"),
                    ("avatar", "Avatar"),
                    ("model", "Language model"),
                    ("user", "End user"),
                    ("document", "Document"),
                ],
                default="publisher",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="source",
            name="removed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
