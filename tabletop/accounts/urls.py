from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy

from tabletop.accounts import views

sign_in = auth.LoginView.as_view(
    template_name="accounts/form.html", extra_context={"title": "Sign in", "button": "Sign in"}
)
password = auth.PasswordChangeView.as_view(
    template_name="accounts/form.html",
    extra_context={"title": "Change your password", "button": "Change password"},
    success_url=reverse_lazy("home"),
)

urlpatterns = [
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("password/", password, name="password"),
    path("welcome/<slug:secret>/", views.ticket, name="ticket"),
    path("invite-gm/", views.invite_gm, name="invite-gm"),
]
