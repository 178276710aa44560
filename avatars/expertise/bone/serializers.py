from rest_framework import serializers

from avatars.expertise.bone.checks import Fault


class RuleTextField(serializers.CharField):
    """Taken as it is, so that the parser can name the line and column of any fault, a NUL included."""

    def __init__(self) -> None:
        super().__init__(allow_blank=True, trim_whitespace=False)
        self.validators = []


class RuleDraftInput(serializers.Serializer):
    text = RuleTextField()


class AvatarRulesInput(RuleDraftInput):
    revision = serializers.CharField(required=False, allow_blank=True, help_text="Gives 409 unless it is the latest.")


class HeldRuleSerializer(serializers.Serializer):
    id = serializers.UUIDField(source="insight_id")
    name = serializers.CharField()
    text = serializers.CharField()
    domain = serializers.CharField(source="path")


class AvatarRulesSerializer(serializers.Serializer):
    text = serializers.CharField()
    revision = serializers.CharField()
    shared = HeldRuleSerializer(many=True, help_text="The rules that it holds from the brain.")


class QuotedRuleSerializer(serializers.Serializer):
    text = serializers.CharField()
    line = serializers.IntegerField(allow_null=True, help_text="Null for a rule from the brain.")


class RuleRemarkSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text=", ".join(f"`{kind}`" for kind in Fault))
    message = serializers.CharField()
    rules = QuotedRuleSerializer(many=True)
    cases = serializers.ListField(child=serializers.CharField(), help_text="Ids of the first few that show it.")
    case_count = serializers.IntegerField()


class RuleDraftSerializer(serializers.Serializer):
    rule_count = serializers.IntegerField()
    warnings = RuleRemarkSerializer(many=True, help_text="The checks that need no cases.")


class SavedRulesSerializer(RuleDraftSerializer):
    text = serializers.CharField()
    revision = serializers.CharField()
    job = serializers.UUIDField(help_text="Trains the model again.")


class CaseReportSerializer(serializers.Serializer):
    cases = serializers.IntegerField(help_text="How many the avatar learns from.")
    cases_read = serializers.IntegerField()
    sampled = serializers.BooleanField()


class RuleChecksSerializer(CaseReportSerializer):
    results = RuleRemarkSerializer(many=True)
    complete = serializers.BooleanField(help_text="False where there are more of some kind.")


class ProposedRuleSerializer(serializers.Serializer):
    rule = serializers.CharField()
    matched = serializers.IntegerField(help_text="The cases that meet its conditions.")
    support = serializers.IntegerField(help_text="Those of them that have its conclusion.")
    precision = serializers.FloatField()
    lift = serializers.FloatField()
    p_value = serializers.FloatField(help_text="Corrected for all the rules that could have been proposed.")


class ProposedRulesSerializer(CaseReportSerializer):
    results = ProposedRuleSerializer(many=True)


class ProposedRuleInput(serializers.Serializer):
    rule = serializers.CharField(max_length=20_000)


class DecisionTableInput(serializers.Serializer):
    file = serializers.FileField()


class DecisionProblemSerializer(serializers.Serializer):
    sheet = serializers.CharField()
    row = serializers.IntegerField()
    message = serializers.CharField()


class AddedRulesSerializer(serializers.Serializer):
    text = serializers.CharField(help_text="The lines that were appended.")
    added = serializers.IntegerField()
    unchanged = serializers.IntegerField(help_text="Rules that were there already.")
    problems = DecisionProblemSerializer(many=True)
    revision = serializers.CharField()
    job = serializers.UUIDField(source="job.pk", allow_null=True)


class RuleLineInput(serializers.Serializer):
    line = serializers.IntegerField(min_value=1, help_text="On which the rule begins.")


class RuleShareInput(RuleLineInput):
    revision = serializers.CharField(required=False, allow_blank=True, help_text="Gives 409 unless it is the latest.")


class RuleSharingSerializer(serializers.Serializer):
    text = serializers.CharField()
    revision = serializers.CharField()


class SharedRuleSerializer(serializers.Serializer):
    id = serializers.UUIDField(source="insight_id", help_text="Of the brain's insight.")
    text = serializers.CharField(source="version.text")
    domain = serializers.CharField(source="insight.path")


class RuleGraphFilter(serializers.Serializer):
    focus = serializers.CharField(required=False, allow_blank=True, help_text="A name, a value, or `name = value`.")


class RuleGraphNodeSerializer(serializers.Serializer):
    kind = serializers.CharField()
    title = serializers.CharField()
    line = serializers.IntegerField(allow_null=True)


class RuleGraphEdgeSerializer(serializers.Serializer):
    start = serializers.IntegerField(help_text="An index in `nodes`.")
    end = serializers.IntegerField()
    negated = serializers.BooleanField()


class RuleGraphSerializer(serializers.Serializer):
    nodes = RuleGraphNodeSerializer(many=True)
    edges = RuleGraphEdgeSerializer(many=True)
    drawn = serializers.IntegerField(help_text="How many rules it shows.")
    total = serializers.IntegerField()
