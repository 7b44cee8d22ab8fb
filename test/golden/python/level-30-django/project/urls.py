from django.urls import include, path, re_path

from shop import views

urlpatterns = [
    path("shop/", include("shop.urls")),
    path("staff/", include(([path("books/", views.stock, name="list")], "staff"))),
    re_path(r"^archive/(?P<year>[0-9]{4})/$", views.archive, name="archive"),
]
