from collections import namedtuple

Route = namedtuple("Route", "path guide")


def user(): ...


easy = Route("/users/hill", user)
