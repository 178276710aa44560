"""The rule language: parse, evaluate, explain. See docs/rules.md."""

from brainhub.rules.errors import RuleError
from brainhub.rules.evaluation import Evaluation, Outcome, evaluate
from brainhub.rules.ordering import RuleSet
from brainhub.rules.parsing import parse
from brainhub.rules.printing import show
from brainhub.rules.syntax import Conclusion, Rule

__all__ = ["Conclusion", "Evaluation", "Outcome", "Rule", "RuleError", "RuleSet", "evaluate", "parse", "show"]
