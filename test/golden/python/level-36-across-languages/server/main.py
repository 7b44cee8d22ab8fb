from fastapi import FastAPI

app = FastAPI()


@app.get("/api/books")
def list_books(): ...


@app.post("/api/books")
def add_book(): ...


@app.get("/api/books/{id}")
def read_book(id: int): ...


@app.delete("/api/books/{id}")
def remove_book(id: int): ...
