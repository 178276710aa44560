import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0003_consultations"),
        ("tenants", "0002_key_avatar"),
    ]

    operations = [
        migrations.CreateModel(
            name="Handoff",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("requested", "Asked for a person"),
                            ("red_flag", "Red flag"),
                            ("unknown", "Did not know, again and again"),
                            ("unhelpful", "Not helpful, again and again"),
                            ("unclaimed", "No member of the team would take it"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("joined", "With a person"), ("done", "Done")],
                        default="waiting",
                        max_length=16,
                    ),
                ),
                ("language", models.CharField(max_length=16)),
                ("key_id", models.UUIDField(null=True)),
                ("person", models.CharField(blank=True, max_length=100)),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Relevance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.UUIDField()),
                ("topic", models.CharField(max_length=32)),
                ("tellers", models.PositiveIntegerField(default=0)),
                ("askers", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("asked", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="message",
            name="author",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
        migrations.AddField(
            model_name="message",
            name="hands_off",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="message",
            name="role",
            field=models.CharField(
                choices=[
                    ("user", "User"),
                    ("avatar", "Avatar"),
                    ("retraction", "Retraction"),
                    ("expert", "Expert"),
                    ("person", "Person"),
                    ("follow_up", "Follow Up"),
                    ("notice", "Notice"),
                    ("receipt", "Receipt"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="FollowUp",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("plan", "Ask how a plan went"),
                            ("answer", "Come back with an answer"),
                            ("scheduled", "Scheduled message"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "urgency",
                    models.CharField(
                        choices=[
                            ("now", "Interrupt now"),
                            ("pause", "At the next pause"),
                            ("visit", "At the next visit"),
                            ("subject", "Only if the subject comes up"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("delivered", "Delivered"), ("dropped", "Dropped")],
                        default="waiting",
                        max_length=16,
                    ),
                ),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("checked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("delivered_at", models.DateTimeField(null=True)),
                ("text", models.TextField(blank=True)),
                ("subject", models.CharField(blank=True, max_length=200)),
                ("revision", models.UUIDField(null=True)),
                ("public", models.BooleanField(default=True)),
                (
                    "visibility",
                    models.CharField(
                        blank=True,
                        choices=[("draft", "Draft"), ("members", "Open to members"), ("public", "Public by link")],
                        max_length=16,
                    ),
                ),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="follow_ups", to="chat.conversation"
                    ),
                ),
                (
                    "end_user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tenants.enduser"
                    ),
                ),
            ],
        ),
    ]
