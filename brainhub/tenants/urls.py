from django.urls import include, path, re_path

from brainhub.tenants import api
from brainhub.tenants.views import accounts, keys, members, workspaces

pages = [
    # These stand in front of allauth's routes, and answer to its names.
    path("accounts/login/", accounts.SignIn.as_view()),
    path("accounts/signup/", accounts.sign_up),
    path("accounts/password/reset/", accounts.ResetPassword.as_view()),
    # Addresses are not verified, so nobody may swap theirs for one that an invitation names.
    re_path(r"^accounts/(?:email|confirm-email|password/set|login/code)/", accounts.not_offered),
    path("setup/<slug:token>", accounts.setup, name="setup"),
    path("join/<slug:token>", accounts.join, name="join"),
    path("workspaces/none", workspaces.none, name="none"),
    path("workspaces/new", workspaces.create, name="create"),
    path("workspaces/switch", workspaces.switch, name="switch"),
    path("workspace", workspaces.edit, name="settings"),
    path("workspace/leave", workspaces.leave, name="leave"),
    path("members", members.index, name="members"),
    path("members/<uuid:member_id>/role", members.change_role, name="member-role"),
    path("members/<uuid:member_id>/remove", members.remove, name="member-remove"),
    path("invitations/new", members.invite, name="invite"),
    path("invitations/<uuid:invitation_id>/revoke", members.revoke_invitation, name="invitation-revoke"),
    path("keys", keys.index, name="keys"),
    path("keys/new", keys.create, name="key-create"),
    path("keys/<uuid:key_id>/revoke", keys.revoke, name="key-revoke"),
]

urlpatterns = [path("", include((pages, "tenants"))), path("accounts/", include("brainhub.tenants.sign_in.urls"))]

api_urlpatterns = [
    path("tenant", api.CurrentTenant.as_view()),
    path("tenants", api.Tenants.as_view()),
    path("members", api.Members.as_view()),
    path("members/<uuid:member_id>", api.MemberDetail.as_view()),
    path("invitations", api.Invitations.as_view()),
    path("invitations/<uuid:invitation_id>", api.InvitationDetail.as_view()),
    path("keys", api.Keys.as_view()),
    path("keys/<uuid:key_id>", api.KeyDetail.as_view()),
]
