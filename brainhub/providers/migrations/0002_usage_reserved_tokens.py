from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("providers", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="usage",
            name="reserved_tokens",
            field=models.PositiveBigIntegerField(default=0),
        ),
    ]
