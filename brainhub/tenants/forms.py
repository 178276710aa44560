from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from brainhub.tenants.actors import Ability, Actor, Role
from brainhub.tenants.selectors import bindable_avatars
from brainhub.tenants.services.grants import grantable_roles
from brainhub.tenants.services.invitations import DEFAULT_DAYS, MAX_DAYS
from brainhub.web.forms import described

ROLE_HELP = {
    Role.OWNER: _("Everything, and appoints other owners."),
    Role.ADMIN: _("Builds avatars, and manages members and keys."),
    Role.EXPERT: _("Reads conversations and corrects answers."),
    Role.OPERATOR: _("Watches activity and undoes changes."),
    Role.MEMBER: _("Chats with avatars that are open to members."),
}


class SignInForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("E-mail address")
        self.fields["login"].widget = forms.EmailInput({"autocomplete": "username", "autofocus": True})


class NewAccountForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"), max_length=150, required=False, widget=forms.TextInput({"autocomplete": "name"})
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters, and not a common one."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SignUpForm(NewAccountForm):
    email = forms.EmailField(
        label=_("E-mail address"), max_length=254, widget=forms.EmailInput({"autocomplete": "username"})
    )
    workspace = forms.CharField(
        label=_("Workspace name"), max_length=200, help_text=_("Your company or team. You can change it later.")
    )

    field_order = ["name", "email", "password", "workspace"]


class WorkspaceForm(forms.Form):
    name = forms.CharField(label=_("Workspace name"), max_length=200)


class WorkspaceSettingsForm(WorkspaceForm):
    visitor_rate = forms.IntegerField(
        label=_("Questions a minute for each visitor"),
        min_value=1,
        required=False,
        help_text=_("Holds on public links and in widgets. Left empty, only the plan's limit holds, if it has one."),
    )


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), widget=forms.RadioSelect, initial=Role.MEMBER)

    def __init__(self, *args: Any, actor: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["role"]
        field.choices = [(role.value, described(role.label, ROLE_HELP[role])) for role in grantable_roles(actor)]


class InvitationForm(RoleForm):
    email = forms.EmailField(label=_("E-mail address"), max_length=254, widget=forms.EmailInput({"autofocus": True}))
    days = forms.TypedChoiceField(
        label=_("The link works for"),
        choices=[(1, _("One day")), (DEFAULT_DAYS, _("One week")), (MAX_DAYS, _("One month"))],
        initial=DEFAULT_DAYS,
        coerce=int,
    )

    field_order = ["email", "role", "days"]


class KeyForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=100,
        help_text=_("Where the key will be used, so that you know it later."),
        widget=forms.TextInput({"autofocus": True}),
    )
    scopes = forms.MultipleChoiceField(
        label=_("Permissions"),
        choices=[(ability.value, described(ability.label, ability.value)) for ability in Ability],
        initial=[Ability.CHAT],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one permission.")},
    )
    avatar = forms.ModelChoiceField(
        label=_("Limit to one avatar"),
        queryset=bindable_avatars(),
        required=False,
        empty_label=_("All avatars"),
        help_text=_("A limited key sees no other avatar, and cannot manage members or keys."),
    )
    rate = forms.IntegerField(
        label=_("Requests a minute"),
        min_value=1,
        required=False,
        help_text=_("Left empty, only the plan's limit holds, if it has one."),
    )
