from django.urls import path

from avatars.expertise.bone import api, views

urlpatterns = [
    path("avatars/<uuid:avatar_id>/rules", views.rules, name="rules"),
    path("avatars/<uuid:avatar_id>/rules/draft", views.draft, name="rules-draft"),
    path("avatars/<uuid:avatar_id>/rules/graph", views.graph, name="rules-graph"),
    path("avatars/<uuid:avatar_id>/rules/import", views.table, name="rules-import"),
    path("avatars/<uuid:avatar_id>/rules/checks", views.checks, name="rules-checks"),
    path("avatars/<uuid:avatar_id>/rules/proposals", views.proposals, name="rules-proposals"),
    path("avatars/<uuid:avatar_id>/rules/proposals/accept", views.accept, name="rules-accept"),
    path("avatars/<uuid:avatar_id>/rules/proposals/dismiss", views.dismiss, name="rules-dismiss"),
    path("avatars/<uuid:avatar_id>/rules/share", views.share, name="rules-share"),
]

api_urlpatterns = [
    path("avatars/<uuid:avatar_id>/rules", api.AvatarRules.as_view()),
    path("avatars/<uuid:avatar_id>/rules/draft", api.AvatarRuleDraft.as_view()),
    path("avatars/<uuid:avatar_id>/rules/graph", api.AvatarRuleGraph.as_view()),
    path("avatars/<uuid:avatar_id>/rules/import", api.AvatarRuleImport.as_view()),
    path("avatars/<uuid:avatar_id>/rules/checks", api.AvatarRuleChecks.as_view()),
    path("avatars/<uuid:avatar_id>/rules/proposals", api.AvatarRuleProposals.as_view()),
    path("avatars/<uuid:avatar_id>/rules/proposals/accept", api.AvatarRuleAccept.as_view()),
    path("avatars/<uuid:avatar_id>/rules/proposals/dismiss", api.AvatarRuleDismiss.as_view()),
    path("avatars/<uuid:avatar_id>/rules/share", api.AvatarRuleShare.as_view()),
]
