"""Learns a replica from an expert's rules and cases, and consults it. No Django. See docs/benchmarks/cases.md."""

from avatars.expertise.learning.fitting import fit
from avatars.expertise.learning.measuring import measure
from avatars.expertise.learning.opinion import Opinion, Reason, Verdict
from avatars.expertise.learning.replica import Replica
from avatars.expertise.learning.theory import derive

__all__ = ["Opinion", "Reason", "Replica", "Verdict", "derive", "fit", "measure"]
