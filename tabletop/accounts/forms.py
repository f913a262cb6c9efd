from typing import Any

from django.contrib.auth import forms
from django.contrib.auth.models import User

PASSWORD_HELP = "At least 8 characters, and not a common password."


class SignUpForm(forms.UserCreationForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Letters and digits, with no spaces. Your players will see it."
        self.fields["password1"].help_text = PASSWORD_HELP
        # One field is enough where a mistyped password is put right with `tabletop login-link`.
        del self.fields["password2"]

    def validate_password_for_user(self, user: User, password_field_name: str = "") -> None:
        super().validate_password_for_user(user, "password1")  # type: ignore[misc]
