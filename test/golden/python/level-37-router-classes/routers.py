from fastapi import APIRouter, Depends


def is_admin(): ...


class AdminRouter(APIRouter):
    def __init__(self, prefix):
        super().__init__(prefix=prefix, dependencies=[Depends(is_admin)])


def add_page(router, path, page):
    @router.get(path)
    def show():
        return page
