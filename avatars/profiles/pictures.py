"""An avatar's picture is drawn anew from the upload, so what is served is a small image and nothing else."""

import io
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from avatars.profiles.models import Avatar
from brainhub.events.files import file_discard
from brainhub.tenants.actors import Ability, Actor
from brainhub.tenants.journal import emit

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 64
SIDE = 256
FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "BMP"]


@transaction.atomic
def avatar_set_picture(*, actor: Actor, avatar: Avatar, upload: UploadedFile | None) -> Avatar:
    """Replaces the picture, or with None removes it."""
    actor.require(Ability.BUILD)
    old = avatar.picture.name
    if upload is None:
        avatar.picture = ""
    elif (upload.size or 0) > MAX_MEGABYTES * 2**20:
        raise _refusal()
    else:
        avatar.picture.save("picture", ContentFile(_thumbnail(upload)), save=False)
    avatar.save(update_fields=["picture"])
    if old:
        file_discard(old)
    emit("avatar.updated", subject=avatar, actor=actor, name=avatar.name, fields=["picture"])
    return avatar


def _thumbnail(file: IO[bytes]) -> bytes:
    try:
        image = Image.open(file, formats=FORMATS)
        if image.width * image.height > MAX_MEGAPIXELS * 10**6:
            raise _refusal()
        square = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), (SIDE, SIDE))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise _refusal() from None
    drawn = io.BytesIO()
    square.save(drawn, "WEBP", quality=88)
    return drawn.getvalue()


def _refusal() -> ValidationError:
    advice = _("Choose a PNG, JPEG, WebP or GIF picture of up to %(size)d MB and %(pixels)d megapixels.")
    return ValidationError({"picture": advice % {"size": MAX_MEGABYTES, "pixels": MAX_MEGAPIXELS}})
