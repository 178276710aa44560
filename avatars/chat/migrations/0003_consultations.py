from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0002_lessons"),
    ]

    operations = [
        migrations.AddField(
            model_name="message",
            name="findings",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="message",
            name="interview",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="message",
            name="role",
            field=models.CharField(
                choices=[("user", "User"), ("avatar", "Avatar"), ("retraction", "Retraction"), ("expert", "Expert")],
                max_length=16,
            ),
        ),
    ]
