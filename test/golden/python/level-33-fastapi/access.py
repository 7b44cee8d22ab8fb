from typing import Annotated

from fastapi import Depends


def current_user(): ...


def check_key(): ...


class Paging: ...


User = Annotated[dict, Depends(current_user)]
