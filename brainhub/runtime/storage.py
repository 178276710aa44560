"""Where uploaded files go: into the home, or into a bucket that several machines share."""

import os
import re
from collections.abc import Mapping
from typing import Any

from brainhub.runtime.errors import RuntimeProblem

NEEDED = ("URL", "BUCKET", "ACCESS_KEY", "SECRET_KEY")


def storage_settings(env: Mapping[str, str] = os.environ) -> dict[str, Any]:
    """Django's STORAGES["default"]."""
    given = {name: env.get(f"BRAINHUB_S3_{name}", "").strip() for name in NEEDED}
    if not any(given.values()):
        return {"BACKEND": "django.core.files.storage.FileSystemStorage"}
    if missing := [f"BRAINHUB_S3_{name}" for name, value in given.items() if not value]:
        raise RuntimeProblem(f"To keep files in a bucket, also set {', '.join(missing)}.")
    if not re.fullmatch(r"https?://[^\s/@]+(/\S*)?", given["URL"]):
        raise RuntimeProblem("BRAINHUB_S3_URL must be an address such as https://s3.example.com.")
    options = {
        "endpoint_url": given["URL"],
        "bucket_name": given["BUCKET"],
        "access_key": given["ACCESS_KEY"],
        "secret_key": given["SECRET_KEY"],
        "region_name": env.get("BRAINHUB_S3_REGION", "").strip() or "us-east-1",
    }
    return {"BACKEND": "brainhub.runtime.bucket.BucketStorage", "OPTIONS": options}
