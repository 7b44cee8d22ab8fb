from functools import cached_property

import store


class Service:
    spare: store.Cursor

    def __init__(self, db: store.Connection, backup=None):
        self.db = db
        self.backup = backup or store.Connection()
        self.last = None

    @cached_property
    def cursor(self):
        return self.db.cursor()

    def open(self):
        self.last = store.Cursor()

    def close(self):
        self.db.close()
        self.backup.close()
        self.spare.close()
        self.cursor.where().where().close()
        if self.last:
            self.last.close()


async def main():
    db = await store.connect()
    Service(db).db.cursor().close()
    with db as cursor:
        cursor.close()
    with store.transaction() as connection:
        connection.close()
    store.default.close()
