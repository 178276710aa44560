from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("profiles", "0002_strictness"),
    ]

    operations = [
        migrations.AddField(
            model_name="avatar",
            name="is_team",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="avatar",
            name="own_memory",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
