from functools import partial

import hooks
from hooks import RETRIES, Failure, Router, traced

router = Router()
Routers = list[Router]


class Plugin(metaclass=hooks.Registry):
    def by_name(self, item): ...

    def bound(self):
        return partial(self.by_name, 1)


@router.route("/")
@traced
def index(routers: Routers, retries=RETRIES):
    routers[0].route(f"/{hooks.RETRIES}")
    try:
        return list(map(hooks.by_name, routers))
    except (Failure, KeyError):
        raise Failure from None


HANDLERS = {"index": index, "traced": Plugin.by_name}
