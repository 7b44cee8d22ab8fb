import base
from base import Audited, Plain, Repository, Sink, build


class User(Plain, Audited):
    def key(self):
        return "user"


class Admin(User):
    def key(self):
        return super(Admin, self).key()


class Users(base.Repository[User]):
    def touch(self):
        self.first().key()
        self.item.key()


def main(admins: Repository[Admin], sink: Sink):
    User().save()
    admins.first().key()
    Repository(User()).first().key()
    build(Admin).key()
    sink.save()
