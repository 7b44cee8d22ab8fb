import tasks
from tasks import Timer, bill


def close(timer: Timer):
    bill.delay(1)
    tasks.bill.apply_async([1])
    bill.s(1).set(countdown=1)
    timer.delay()
    return bill.name
