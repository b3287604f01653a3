"""The errors that a user can act on."""


class PpattachError(Exception):
    """A mistake in the input or the settings. The message names the cause and the remedy."""


class ServiceError(PpattachError):
    """A count service failed, so the count is unknown."""


def missing_extra(extra: str, purpose: str) -> PpattachError:
    return PpattachError(
        f"{purpose} needs the '{extra}' extra; in the checkout, run: pip install '.[{extra}]'"
    )
