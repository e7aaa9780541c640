"""Failures that a user can understand and act on."""


class PipelineError(Exception):
    """The job cannot be done. The message names the file and the cause."""


class AlreadyReportedError(PipelineError):
    """The job cannot be done, for a reason that an earlier run gave."""


class FeedError(Exception):
    """One feed failed. The message holds no address, because the report shows it."""
