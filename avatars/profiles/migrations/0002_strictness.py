from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("profiles", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="avatar",
            name="strictness",
            field=models.CharField(
                choices=[("relaxed", "Relaxed"), ("balanced", "Balanced"), ("strict", "Strict")],
                default="balanced",
                max_length=16,
            ),
        ),
    ]
