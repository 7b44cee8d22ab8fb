from django.contrib.auth.decorators import login_required
from django.contrib.auth.mixins import LoginRequiredMixin
from django.shortcuts import redirect
from django.views import View


def books(request): ...


def book(request, slug): ...


def archive(request, year): ...


@login_required
def stock(request): ...


class NewBook(LoginRequiredMixin, View):
    def post(self, request):
        return redirect("shop:list")
