class RuntimeProblem(Exception):
    """Something that the operator can put right. The message says what is wrong and what to do."""
