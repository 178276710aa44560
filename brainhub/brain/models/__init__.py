from brainhub.brain.models.experiences import Experience, Feedback
from brainhub.brain.models.insights import Example, Holding, Input, Insight, Layer, Link, Scope, Use, Version
from brainhub.brain.models.minds import Domain, Mind, Policy
from brainhub.brain.models.transfers import Transfer

__all__ = [
    "Domain",
    "Example",
    "Experience",
    "Feedback",
    "Holding",
    "Input",
    "Insight",
    "Layer",
    "Link",
    "Mind",
    "Policy",
    "Scope",
    "Transfer",
    "Use",
    "Version",
]
