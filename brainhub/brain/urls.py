from django.urls import path

from brainhub.brain.api import brain as brain_api
from brainhub.brain.api import insights as insights_api
from brainhub.brain.api import transfers as transfers_api
from brainhub.brain.views import insights, overview, settings, transfers

app_name = "brain"

urlpatterns = [
    path("brain", overview.overview, name="overview"),
    path("brain/now", overview.now, name="now"),
    path("brain/figures", overview.figures, name="figures"),
    path("brain/flows", overview.run, name="run"),
    path("brain/pause", overview.pause, name="pause"),
    path("brain/settings", settings.policy, name="policy"),
    path("brain/trust", settings.trust, name="trust"),
    path("brain/trust/<uuid:avatar_id>/lift", settings.lift, name="lift"),
    path("brain/answers", insights.answers, name="answers"),
    path("brain/insights", insights.index, name="insights"),
    path("brain/rules/new", insights.rule, name="rule-new"),
    path("insights/<uuid:insight_id>", insights.detail, name="insight"),
    path("insights/<uuid:insight_id>/rule", insights.rule, name="rule"),
    path("insights/<uuid:insight_id>/send", insights.send, name="send"),
    path("insights/<uuid:insight_id>/important", insights.mark, name="mark"),
    path("insights/<uuid:insight_id>/recall", insights.recall, name="recall"),
    path("holdings/<uuid:holding_id>/archive", insights.archive, name="archive"),
    path("holdings/<uuid:holding_id>/restore", insights.restore, name="restore"),
    path("transfers", transfers.log, name="transfers"),
    path("transfers/export", transfers.download, name="transfers-csv"),
    path("transfers/undo", transfers.undo_since, name="undo-since"),
    path("transfers/<uuid:transfer_id>", transfers.detail, name="transfer"),
    path("transfers/<uuid:transfer_id>/approve", transfers.approve, name="transfer-approve"),
    path("transfers/<uuid:transfer_id>/decline", transfers.decline, name="transfer-decline"),
    path("transfers/<uuid:transfer_id>/undo", transfers.undo, name="transfer-undo"),
]

api_urlpatterns = [
    path("brain", brain_api.Brain.as_view()),
    path("brain/health", brain_api.BrainHealth.as_view()),
    path("brain/growth", brain_api.BrainGrowth.as_view()),
    path("brain/answers", brain_api.BrainAnswers.as_view()),
    path("brain/flows", brain_api.BrainFlows.as_view()),
    path("brain/policy", brain_api.BrainPolicy.as_view()),
    path("brain/avatars", brain_api.BrainAvatars.as_view()),
    path("brain/avatars/<uuid:avatar_id>/quarantine", brain_api.Quarantine.as_view()),
    path("brain/avatars/<uuid:avatar_id>/rollback", transfers_api.SenderRollback.as_view()),
    path("brain/insights", insights_api.BrainInsights.as_view()),
    path("brain/rules", insights_api.BrainRules.as_view()),
    path("insights/<uuid:insight_id>", insights_api.InsightDetail.as_view()),
    path("insights/<uuid:insight_id>/rule", insights_api.InsightRule.as_view()),
    path("insights/<uuid:insight_id>/tree", insights_api.InsightTree.as_view()),
    path("insights/<uuid:insight_id>/archive", insights_api.InsightArchive.as_view()),
    path("insights/<uuid:insight_id>/restore", insights_api.InsightRestoration.as_view()),
    path("insights/<uuid:insight_id>/recall", insights_api.InsightRecall.as_view()),
    path("transfers", transfers_api.Transfers.as_view()),
    path("transfers/export", transfers_api.TransferExport.as_view()),
    path("transfers/<uuid:transfer_id>", transfers_api.TransferDetail.as_view()),
    path("transfers/<uuid:transfer_id>/approve", transfers_api.TransferApproval.as_view()),
    path("transfers/<uuid:transfer_id>/decline", transfers_api.TransferRefusal.as_view()),
    path("transfers/<uuid:transfer_id>/rollback", transfers_api.TransferRollback.as_view()),
]
