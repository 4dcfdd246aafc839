"""The secrets by which the host and the guests are known. Only their digests are kept."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(16)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()
