from jobs import Job


class Mailer:
    def send(self): ...
    def run(self): ...


def reassigned():
    worker = Mailer()
    worker.run()
    worker = Job()
    worker.run()
    alias = worker
    alias.send()
    first, second = Mailer(), Job()
    first.send()
    second.send()
