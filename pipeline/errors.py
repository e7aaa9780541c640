"""Failures that a user can understand and act on."""


class PipelineError(Exception):
    """The job cannot be done. The message names the file and the cause."""


class FeedError(Exception):
    """One feed failed. The message holds no address, because the report shows it."""

    status: int | None = None  # HTTP's, if that is the cause.


class GoneError(FeedError):
    """The server says that the feed will not come back."""


class UnreachableError(FeedError):
    """No server was reached, so the fault may be with our own network."""
