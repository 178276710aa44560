"""Weighs claims by who makes them. Plain numpy and scipy, with no Django."""

from knowledge.beliefs.sieve.ballots import Ballots, Prior, Profile, Settlement, Status
from knowledge.beliefs.sieve.learning import settle
from knowledge.beliefs.sieve.records import profile_from
from knowledge.beliefs.sieve.verdicts import judge

__all__ = ["Ballots", "Prior", "Profile", "Settlement", "Status", "judge", "profile_from", "settle"]
