def reset(label, store):
    really_reset(store)


def really_reset(target):
    target.wipe()


def retry(*, action):
    action()


def never_called(store):
    store.wipe()


class Service:
    def __init__(self, store, hook=None):
        self.store = store
        self.hook = hook

    def clear(self):
        self.store.wipe()
        self.hook()


class Cached(Service):
    def __init__(self, cache):
        Service.__init__(self, cache)
