from creativity.models.ideas import Attempt, Collision, Idea, Run
from creativity.models.maps import Correction, DomainMap
from creativity.models.ratings import Rating

__all__ = ["Attempt", "Collision", "Correction", "DomainMap", "Idea", "Rating", "Run"]
