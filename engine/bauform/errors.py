"""The one error that users are meant to see."""


class BauformError(ValueError):
    """Bad input or options. The message is one sentence that names the cause."""
