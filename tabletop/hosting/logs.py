"""Logs that are safe to share."""

import logging
import re

# Whatever follows a secret link's prefix, and anything else in the shape of a secret, such as one in a
# database's error.
SECRETS = re.compile(
    r"(?:(?<=/join/)|(?<=/seat/)|(?<=/welcome/))[\w-]+|(?<![\w-])(?=[\w-]{0,31}[A-Z])[\w-]{32}(?![\w-])"
)


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub("[secret]", super().format(record))
