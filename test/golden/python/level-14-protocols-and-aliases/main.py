from collections.abc import Callable
from typing import Annotated

from model import Box, Context, Found, Row, Table, fetch

type Rows = list[Row]


async def operators(table: Table):
    table[0].save()
    for row in table:
        row.save()
    table().save()
    (table | table).save()
    async for streamed in table.stream():
        streamed.save()


def records(found: Found, context: Context):
    found.row.save()
    _, row = found
    row.save()
    context["table"].save()


def aliases(rows: Rows, make: Callable[[], Table], row: Annotated[Row, "doc"], box: Box[Row]):
    first, *_ = rows
    first.save()
    make().save()
    row.save()
    box.item.save()
    sorted(rows, key=lambda each: each.save() or 0)


def overloads():
    fetch(1).save()
    fetch("users").save()
