from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import BasePermission


class IsOwner(BasePermission): ...


class Draft: ...


class BookViewSet(viewsets.ReadOnlyModelViewSet):
    permission_classes = [IsOwner]

    def list(self, request): ...

    @action(detail=True, methods=["post"])
    def mark_read(self, request, pk): ...


class TagViewSet(mixins.CreateModelMixin, viewsets.GenericViewSet): ...


class UnusedViewSet(viewsets.ViewSet):
    @action(detail=False)
    def recent(self, request): ...
