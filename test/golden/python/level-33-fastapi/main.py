from fastapi import Depends, FastAPI

import items
from access import check_key
from config import settings

app = FastAPI()
app.include_router(items.router, prefix=settings.API, dependencies=[Depends(check_key)])


@app.get("/items/mine")
def moved(): ...
