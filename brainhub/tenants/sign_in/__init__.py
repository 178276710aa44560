"""Single sign-on and two-factor codes, on top of allauth."""
