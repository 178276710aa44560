#!/usr/bin/env python
"""Django's commands, run against the installation in BRAINHUB_HOME."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "brainhub.settings")
    execute_from_command_line(sys.argv)
