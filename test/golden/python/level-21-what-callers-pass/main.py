import service
from service import Cached, retry
from stores import Cloud, Disk, Memory


def notify(): ...


def main():
    service.reset(Cloud(), Disk())
    retry(action=notify)
    service.Service(Disk(), hook=notify)
    Cached(Memory())
