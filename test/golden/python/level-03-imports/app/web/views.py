import json

from .. import text as shared
from ..text import dumps as encode
from . import mount, text
from .text import slug


def show(title):
    slug(title)
    text.slug(title)
    shared.slug(title)
    mount()
    json.dumps(title)
    return encode(title)


def lazy(title):
    from ..text import slug

    return slug(title)
