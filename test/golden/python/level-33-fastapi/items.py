from typing import Annotated

from fastapi import APIRouter, Depends, Request

from access import Paging, User

router = APIRouter(prefix="/items")


@router.get("/")
def list_items(paging: Annotated[Paging, Depends()]): ...


@router.get("/mine")
def my_items(user: User): ...


@router.get("/{id}")
def read_item(id: int, request: Request):
    return request.url_for("my_items")
