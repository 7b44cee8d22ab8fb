from starlette.applications import Starlette
from starlette.routing import Mount, Route, WebSocketRoute


async def home(request):
    return request.url_for("member", name="ada")


async def user(request): ...


async def feed(socket): ...


routes = [
    Route("/", home),
    Mount("/users", routes=[Route("/{name}", user, methods=["GET", "POST"], name="member")]),
    WebSocketRoute("/feed", feed),
]
app = Starlette(routes=routes)
