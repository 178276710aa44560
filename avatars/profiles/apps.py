from django.apps import AppConfig


class ProfilesConfig(AppConfig):
    name = "avatars.profiles"

    def ready(self) -> None:
        from avatars.profiles.services import avatars_reread
        from knowledge.library.signals import collection_changed

        collection_changed.connect(avatars_reread)
