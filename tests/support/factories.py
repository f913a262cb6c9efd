import factory
from django.contrib.auth.models import User


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"gm{number}")
    password = factory.django.Password("correct horse battery")


class HostFactory(UserFactory):
    is_staff = is_superuser = True
