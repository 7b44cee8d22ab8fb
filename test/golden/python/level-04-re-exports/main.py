def _reset(): ...


import kit
from kit import Session, connect
from kit.codecs import *

kit.read()
kit.write()
kit.decode()
encode()
_reset()
connect()
Session().close()
