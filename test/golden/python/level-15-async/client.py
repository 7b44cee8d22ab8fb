class Reply:
    def close(self): ...


class Session:
    def close(self): ...


class Client:
    def __enter__(self) -> Reply: ...
    def __exit__(self, *details): ...
    async def __aenter__(self) -> Session: ...
    async def __aexit__(self, *details): ...
    def __aiter__(self):
        return self

    async def __anext__(self) -> Reply: ...


async def use(client: Client):
    async with client as session:
        session.close()
    with client as reply:
        reply.close()
    async for streamed in client:
        streamed.close()
