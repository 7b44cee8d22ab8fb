from typing import TYPE_CHECKING, Optional

if TYPE_CHECKING:
    from mail import Mailer


class Job:
    def run(self):
        self.__prepare()

        def later():
            self.send()

        return later

    def __prepare(self): ...
    def send(self): ...

    @classmethod
    def create(cls):
        cls.check(None)
        job = cls()
        job.run()
        return job

    @staticmethod
    def check(mailer: Optional["Mailer"]):
        if mailer:
            mailer.send()

    def again(this):
        type(this).create()
        this.__class__.create()
        Job.run(this)


def notify(mailer: "Mailer", job: Job | None, kind: type[Job]):
    mailer.send()
    if job is not None:
        job.send()
    kind.create().send()
