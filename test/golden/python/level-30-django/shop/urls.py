from django.urls import path

from . import views

app_name = "shop"
urlpatterns = [
    path("books/", views.books, name="list"),
    path("books/new/", views.NewBook.as_view(), name="new"),
    path("books/<slug:slug>/", views.book, name="detail"),
]
