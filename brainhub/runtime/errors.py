class RuntimeProblem(Exception):
    """Something that the operator can put right. The message says what is wrong and what to do."""


class StorageUnavailable(Exception):
    """The bucket is away. Not an OSError, which readers of files take to mean a missing or damaged file."""
