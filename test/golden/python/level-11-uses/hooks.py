RETRIES = 3


class Failure(Exception):
    pass


class Registry(type):
    pass


class Router:
    def route(self, path):
        return lambda handler: handler


def traced(function):
    return function


def by_name(item): ...
