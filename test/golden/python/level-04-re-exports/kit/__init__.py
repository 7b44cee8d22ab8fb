from ._client import Client as Session
from .codecs import *
from .connect import connect
from .files import *
