from brainhub.brain.models.experiences import Experience, Feedback
from brainhub.brain.models.minds import Domain, Mind

__all__ = ["Domain", "Experience", "Feedback", "Mind"]
