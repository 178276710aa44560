from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("brain", "0002_lessons"),
    ]

    operations = [
        migrations.AddField(
            model_name="mind",
            name="entropy",
            field=models.FloatField(db_default=0.5, default=0.5),
        ),
    ]
