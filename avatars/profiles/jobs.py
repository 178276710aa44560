"""Imported at start-up, which registers the jobs of this app's packages."""

import avatars.profiles.lessons.importing.services  # noqa: F401
