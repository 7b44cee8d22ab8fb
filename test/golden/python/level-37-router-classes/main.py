from fastapi import APIRouter, FastAPI

from routers import AdminRouter

users = AdminRouter(prefix="/users")
tags = AdminRouter(prefix="/tags")
about = APIRouter(prefix="/about")


@users.get("/")
def list_users(): ...


@tags.get("/")
def list_tags(): ...


@about.get("/")
def describe(): ...


app = FastAPI()
app.include_router(users, prefix="/admin")
app.include_router(tags)
app.include_router(about)
