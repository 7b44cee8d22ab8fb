from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from rest_framework.routers import SimpleRouter

from views import BookViewSet, Draft, TagViewSet

router = SimpleRouter()
router.register("books", BookViewSet, basename="book")
router.register("tags", TagViewSet, basename="tag")
admin.site.register("drafts", Draft)

urlpatterns = [path("api/", include(router.urls))]

if settings.MOUNT_POINT:
    urlpatterns = [path(settings.MOUNT_POINT, include(urlpatterns))]
